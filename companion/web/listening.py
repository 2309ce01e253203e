"""Opens the port that the server listens on."""

import errno
import socket

from companion.engine.errors import Refusal

EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8550


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=1024)
    except (OSError, TypeError, ValueError) as error:
        number, cannot = getattr(error, "errno", None), f"Cannot listen on port {port}:"
        if number == errno.EADDRINUSE:
            advice = "If Companion is already running, use that one; or choose another with --port"
            raise Refusal(f"{cannot} it is in use. {advice}.") from None
        if number == errno.EACCES:
            raise Refusal(f"{cannot} it needs more rights. Choose one above 1023 with --port.") from None
        advice = "Mend --host, or leave it out"
        raise Refusal(f"{cannot} {address!r} is not an address of this computer. {advice}.") from None
    # Inherited by each connection. Without it a small reply waits 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
