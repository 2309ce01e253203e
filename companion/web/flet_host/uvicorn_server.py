"""Uvicorn with our limits. The built apps use it too and have no flet_web, so it imports none."""

import asyncio
import signal
import socket
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.types import ASGIApp
from uvicorn.loops.auto import auto_loop_factory
from uvicorn.protocols.websockets.wsproto_impl import WSProtocol
from wsproto.events import BytesMessage, TextMessage

from companion.engine.errors import Refusal
from companion.web.flet_host.request_heads import LimitedHeads
from companion.web.listening import listen

# What is held for one connection, before any route can refuse it.
BUFFERED_BYTES = 256 * 1024
# A socket that has stopped reading is cut off, with all that waits for it. The answer may be behind an upload.
PING_SECONDS, PONG_SECONDS = 20, 60


class _Socket(WSProtocol):
    def handle_message(self, event: TextMessage | BytesMessage) -> None:
        # A route may allow its own socket more.
        self.buffer.max_length = self.scope["state"].get("most_bytes", int)() or BUFFERED_BYTES
        super().handle_message(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing would wait to send what it has stopped taking.
        self.transport.abort()


class Server(uvicorn.Server):
    """It needs only pure Python, since a phone has no other kind of uvicorn."""

    def __init__(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
            http=LimitedHeads,
            ws=_Socket,
            ws_max_size=BUFFERED_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PONG_SECONDS,
            # A compressed frame is unpacked whole before its size is known, and each socket would hold a compressor.
            ws_per_message_deflate=False,
            lifespan="off",
            proxy_headers=False,
            # Addresses carry keys and tokens.
            access_log=False,
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._listener: socket.socket | None = None
        self._address = ("", 0)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        (self._listener,) = sockets or []
        self._address = self._listener.getsockname()[:2]
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        # Windows' event loop closes the listener if one phone hangs up while it is being accepted (cpython#93821).
        # Its other loop does not, but that one fails beyond 512 sockets and cannot start the window.
        if self._listener and self._listener.fileno() == -1:
            with suppress(Refusal):  # The next tick tries again.
                await self.startup([listen(*self._address)])
        return await super().on_tick(counter)

    def take_signals(self) -> None:
        """Have Ctrl+C, `kill` and a terminal that is closed all stop the server, so that the database is closed."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            # `nohup` asks for the server to outlive its terminal.
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                signal.signal(number, self.handle_exit)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own raises the signal again, which would end the process with the database open."""
        self.should_exit = True


def event_loop() -> asyncio.Runner:
    """With the quickest loop that is installed."""
    return asyncio.Runner(loop_factory=auto_loop_factory())
