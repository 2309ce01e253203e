"""The addresses that the app shows to phones."""

from companion.app.host import Origin
from companion.web.addresses import addresses
from companion.web.listening import EVERYWHERE


def origins(address: str, port: int) -> list[Origin]:
    """Where phones might reach a server that listens here."""
    if address == EVERYWHERE:
        return [Origin(f"http://{found.ip}:{port}", found.adapter) for found in addresses()]
    return [Origin(f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}")]
