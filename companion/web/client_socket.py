"""Flet's socket, and how much the server takes from it. All of it is far above what a table needs."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import flet as ft
from fastapi import WebSocket, WebSocketDisconnect, status
from flet.messaging.session import Session
from flet_web.fastapi import FletApp, app_manager  # type: ignore[import-untyped, unused-ignore]
from starlette.types import Message

from companion.web.door import same_origin

# A file that the referee picks arrives as one frame. Other screens get no more than any socket does.
FILE_BYTES = 32 * 2**20
_WRAPPING_BYTES = 64 * 1024
SCREENS = 256
SCREENS_PER_ADDRESS = 64
SECONDS_TO_REGISTER = 20
# A screen that is gone for longer, or is the longest gone of more than these, starts afresh. No move is lost.
KEPT_SECONDS = 30 * 60
KEPT_SCREENS = 32

TOO_LARGE = (
    f"That is too large to send: a file has at most {FILE_BYTES // 2**20} MB. "
    "For a larger archive, run `companion import` on the hosting computer."
)
_GONE = {"type": "websocket.disconnect", "code": status.WS_1008_POLICY_VIOLATION}

# It would print a traceback, and the frame, for each one that it cannot read.
logging.getLogger("flet_web.fastapi").setLevel(logging.ERROR)


@dataclass
class Screens:
    main: Callable[[ft.Page], object]
    before_main: Callable[[ft.Page], object]
    is_referees: Callable[[ft.Page], bool]
    tell: Callable[[ft.Page, str], None]  # once the page has come back
    _open: Counter[str] = field(default_factory=Counter)
    _away: WeakKeyDictionary[Session, None] = field(default_factory=WeakKeyDictionary)

    async def serve(self, websocket: WebSocket) -> None:
        address = websocket.client.host if websocket.client else ""
        if not same_origin(websocket.headers):
            return await websocket.close(status.WS_1008_POLICY_VIOLATION)
        if self._open[address] >= SCREENS_PER_ADDRESS or self._open.total() >= SCREENS:
            await websocket.accept()
            return await websocket.close(status.WS_1013_TRY_AGAIN_LATER, "Too many screens are open.")
        line = _Line(self, websocket)
        self._open[address] += 1
        try:
            await line.run()
        finally:
            self._open -= Counter([address])
            for session in line.sessions:
                await self._keep(session, line)

    async def _keep(self, session: Session, line: _Line) -> None:
        # Flet forgets to do this when a socket ends in the middle of sending, and then keeps the session for ever.
        if session.connection is line.flet:
            await session.disconnect(KEPT_SECONDS)
        self._away.pop(session, None)
        self._away[session] = None
        away = [kept for kept in self._away if kept.connection is None]
        for oldest in away[:-KEPT_SCREENS]:
            self._away.pop(oldest, None)
            await oldest.disconnect(0)


class _Line:
    """Stands between one socket and Flet."""

    def __init__(self, screens: Screens, websocket: WebSocket) -> None:
        self._screens, self._websocket, self._loop = screens, websocket, asyncio.get_running_loop()
        self.flet = FletApp(self._loop, app_manager.executor, screens.main, screens.before_main, KEPT_SECONDS)
        self.sessions: list[Session] = []
        # Flet waits for ever on a socket that ends or talks nonsense before it has registered, and shutdown with it.
        self._deadline = asyncio.timeout(None)
        websocket.state.most_bytes = self._most_bytes

    async def run(self) -> None:
        with suppress(TimeoutError):
            async with self._deadline:
                await self.flet.handle(WebSocket(self._websocket.scope, self._receive, self._send))

    def _most_bytes(self) -> int:
        is_referee = self.sessions and self._screens.is_referees(self.sessions[0].page)
        return FILE_BYTES + _WRAPPING_BYTES if is_referee else 0

    def _note_session(self) -> None:
        """Flet tells which one the last frame has opened or resumed only by making its page the current one."""
        with suppress(RuntimeError):
            session = ft.context.page.session
            if session.connection is self.flet and session not in self.sessions:
                self.sessions.append(session)

    async def _receive(self) -> Message:
        self._note_session()
        self._deadline.reschedule(None)
        message: Message = _GONE
        # One socket is one screen.
        if len(self.sessions) <= 1:
            with suppress(TimeoutError):
                async with asyncio.timeout(None if self.sessions else SECONDS_TO_REGISTER):
                    message = await self._websocket.receive()
        if not self.sessions and message["type"] != "websocket.connect":
            # If it can make sense of this, it asks for the next at once.
            self._deadline.reschedule(self._loop.time() + 0.1)
        elif message.get("code") == status.WS_1009_MESSAGE_TOO_BIG:
            self._screens.tell(self.sessions[0].page, TOO_LARGE)
        return message

    async def _send(self, message: Message) -> None:
        # That the socket has ended is for `_receive` to find.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._websocket.send(message)
