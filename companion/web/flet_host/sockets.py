"""The sockets of Flet's pages, and how much the server takes from them. All of it is far above what a table needs."""

from __future__ import annotations

import asyncio
import inspect
import itertools
import logging
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import flet as ft
from fastapi import WebSocket, WebSocketDisconnect, status
from flet.controls.id_counter import ControlId

from companion.engine.messages import Text, message
from companion.engine.model import Json
from companion.web.access import same_origin
from companion.web.flet_host.connection import Nonsense, PageConnection, read_text

# A file that the referee picks arrives as one frame. Other screens get no more than any socket does.
FILE_BYTES = 32 * 2**20
_WRAPPING_BYTES = 64 * 1024
SCREENS = 256
SCREENS_PER_ADDRESS = 64
SECONDS_TO_REGISTER = 20
# A screen that is gone for longer, or is the longest gone of more than these, starts afresh. No move is lost.
KEPT_SECONDS = 30 * 60
KEPT_SCREENS = 32

TOO_LARGE = message(
    "That is too large to send: a file has at most {megabytes} MB. "
    "For a larger archive, run `companion import` on the hosting computer.",
    megabytes=FILE_BYTES // 2**20,
)

# It would print a traceback, and the frame, for each one that it cannot read.
logging.getLogger("flet_web.fastapi").setLevel(logging.ERROR)
# A page that stays open through a restart would take a new control for the old one of that number, and not draw it.
ControlId._counter = itertools.count(2**20 + secrets.randbelow(2**30))


@dataclass(eq=False)
class PageSockets:
    main: Callable[[ft.Page, PageConnection], object]
    version: str
    is_referees: Callable[[ft.Page], bool]
    tell: Callable[[ft.Page, Text], None]
    _sockets: Counter[str] = field(default_factory=Counter)
    _connections: dict[str, PageConnection] = field(default_factory=dict)
    # The tasks that work the socket of each connection that has one, and the timer that ends each of the others.
    _carriers: dict[PageConnection, tuple[asyncio.Task[None], ...]] = field(default_factory=dict)
    _away: dict[PageConnection, asyncio.TimerHandle] = field(default_factory=dict)

    async def serve(self, websocket: WebSocket) -> None:
        address = websocket.client.host if websocket.client else ""
        if not same_origin(websocket.headers):
            await websocket.close(status.WS_1008_POLICY_VIOLATION)
            return
        await websocket.accept()
        if self._sockets[address] >= SCREENS_PER_ADDRESS or self._sockets.total() >= SCREENS:
            await websocket.close(status.WS_1013_TRY_AGAIN_LATER, "Too many screens are open.")
            return
        self._sockets[address] += 1
        try:
            with suppress(Nonsense, TimeoutError, WebSocketDisconnect):
                await self._greet(websocket)
        finally:
            self._sockets -= Counter([address])
        # It may have ended already.
        with suppress(WebSocketDisconnect, RuntimeError):
            await websocket.close()

    async def _greet(self, websocket: WebSocket) -> None:
        first = await asyncio.wait_for(websocket.receive(), SECONDS_TO_REGISTER)
        if first.get("bytes"):
            # Flet's client by itself, without our script, cannot come back to its connection.
            connection = self._open(websocket, {})
            try:
                connection.take(first["bytes"])
                connection.resume_from(0)
                await self._carry(connection, websocket, None)
            finally:
                connection.end()
        elif first.get("text"):
            await self._welcome(websocket, read_text(first))

    async def _welcome(self, websocket: WebSocket, hello: Json) -> None:
        kept, received = self._connections.get(str(hello.get("id"))), hello.get("received", 0)
        if hello.get("version") != self.version:
            await websocket.send_json({"reload": True})
        elif kept and kept.can_resume(received):
            await self._carry(kept, websocket, kept.resume_from(received))
        else:
            if kept:
                kept.end()
            connection = self._open(websocket, hello)
            await self._carry(connection, websocket, connection.resume_from(0))

    def _open(self, websocket: WebSocket, hello: Json) -> PageConnection:
        connection = PageConnection(self._main, websocket.scope, hello)
        self._connections[connection.id] = connection
        connection.running.add_done_callback(lambda _: self._forget(connection))
        return connection

    async def _main(self, page: ft.Page) -> None:
        """The same function for every connection, since Flet keeps something for ever for each one that it is given."""
        connection = page.session.connection
        if isinstance(connection, PageConnection) and inspect.isawaitable(opening := self.main(page, connection)):
            await opening

    def _forget(self, connection: PageConnection) -> None:
        del self._connections[connection.id]
        if timer := self._away.pop(connection, None):
            timer.cancel()

    async def _carry(self, connection: PageConnection, websocket: WebSocket, welcome: Json | None) -> None:
        """Until the socket ends, the connection ends, or a newer socket of the same page takes over."""
        if timer := self._away.pop(connection, None):
            timer.cancel()
        for older in self._carriers.get(connection, ()):
            older.cancel()
        websocket.state.most_bytes = lambda: self._most_bytes(connection)
        tasks = self._carriers[connection] = (
            asyncio.create_task(connection.send_over(websocket, welcome)),
            asyncio.create_task(self._read(connection, websocket)),
        )
        reader = tasks[1]
        try:
            await asyncio.wait([reader, connection.running], return_when=asyncio.FIRST_COMPLETED)
            if reader.done() and not reader.cancelled():
                reader.result()
        finally:
            for task in tasks:
                task.cancel()
            if self._carriers.get(connection) is tasks:
                del self._carriers[connection]
                self._keep(connection)

    async def _read(self, connection: PageConnection, websocket: WebSocket) -> None:
        while (message := await websocket.receive())["type"] == "websocket.receive":
            if message.get("text") is None:
                connection.take(message["bytes"])
            elif (said := read_text(message)).get("closed"):
                connection.end()
            else:
                connection.confirm(said.get("received", 0))
                await websocket.send_json({"received": connection.received})
        if message["code"] == status.WS_1009_MESSAGE_TOO_BIG and connection.pages:
            # It counts as received, or the page would send it again on every new socket.
            connection.received += 1
            self.tell(connection.pages[0], TOO_LARGE)

    def _keep(self, connection: PageConnection) -> None:
        connection.pause()
        if not connection.running.done():
            self._away[connection] = asyncio.get_running_loop().call_later(KEPT_SECONDS, connection.end)
        for oldest in list(self._away)[:-KEPT_SCREENS]:
            oldest.end()

    def _most_bytes(self, connection: PageConnection) -> int:
        return FILE_BYTES + _WRAPPING_BYTES if connection.pages and self.is_referees(connection.pages[0]) else 0
