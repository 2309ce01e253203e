"""One open page's connection to Flet, which outlasts the sockets that carry it.

Flet's client does not survive a dropped socket: it stops drawing, or freezes. So neither Flet's client nor its server
is ever told of a drop. Both ends count the frames that they have received, and a new socket carries on from there.
connection.js is the other end.

Binary frames are Flet's. Text frames are JSON objects of our own:

| from | frame | says |
|---|---|---|
| the page | `{"id", "received", "version", "page", "device"}` | first on a socket: the connection that it wants |
| the server | `{"id", "received", "sent"}` | the connection that it got. Under another id, it starts afresh |
| the server | `{"reload": true}` | the page is from another version of the app |
| either | `{"received"}` | the page asks whether the socket still works, and the server answers |
| the server | `{"coming"}` | a frame of this many bytes is next, so silence is no sign of a dead socket |
| the server | `{"device"}` | something for device.js to do. It is counted like Flet's frames |
| the page | `{"closed": true}` | it will not come back |
"""

from __future__ import annotations

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import flet as ft
import msgpack  # type: ignore[import-untyped, unused-ignore]
from fastapi import WebSocket, WebSocketDisconnect, status
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import FletApp, app_manager  # type: ignore[import-untyped, unused-ignore]
from starlette.types import Message, Scope

from companion.engine.model import Json
from companion.web.flet_host.client_files import NAME

# A page that has missed more than this is quicker to draw afresh.
BACKLOG_BYTES = 2 * 2**20
_LARGE_BYTES = 100_000
_ENDED = {"type": "websocket.disconnect", "code": status.WS_1000_NORMAL_CLOSURE}


class Nonsense(Exception):
    """A socket has sent what no page of ours would."""


def read_text(message: Message) -> Json:
    try:
        said = json.loads(message["text"])
    except (ValueError, RecursionError):
        raise Nonsense from None
    if not isinstance(said, dict) or type(said.get("received", 0)) is not int:
        raise Nonsense
    return said


class Backlog:
    """The frames for the page, numbered from 0, which are kept until it confirms them."""

    def __init__(self) -> None:
        self.first = 0
        self._frames: deque[bytes | str] = deque()
        self._size = 0

    @property
    def end(self) -> int:
        return self.first + len(self._frames)

    def __getitem__(self, number: int) -> bytes | str:
        return self._frames[number - self.first]

    def append(self, frame: bytes | str) -> None:
        self._frames.append(frame)
        self._size += len(frame)

    def drop_before(self, number: int, down_to: int = -1) -> None:
        """Oldest first, and only while more than `down_to` bytes are kept."""
        while self.first < min(number, self.end) and self._size > down_to:
            self._size -= len(self._frames.popleft())
            self.first += 1


class PageConnection(FletApp):  # type: ignore[misc, unused-ignore]
    def __init__(self, main: Callable[[ft.Page], object], scope: Scope, hello: Json) -> None:
        super().__init__(asyncio.get_running_loop(), app_manager.executor, main, self._note_page, 0)
        self.id, self.received = secrets.token_urlsafe(16), 0
        # What device.js has found on the device.
        self.greeting: Json = hello["device"] if isinstance(hello.get("device"), dict) else {}
        self.pages: list[ft.Page] = []
        self._place = hello["page"] if isinstance(hello.get("page"), dict) else {}
        self._backlog, self._unsent = Backlog(), asyncio.Event()
        # The number of the next frame to send, or None while no socket carries it.
        self._next: int | None = None
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._inbox.put_nowait({"type": "websocket.connect"})
        self.running = asyncio.create_task(self._run(scope))

    def tell_device(self, message: Json) -> None:
        self._queue(json.dumps({"device": message}))

    def can_resume(self, received: int) -> bool:
        return not self.running.done() and self._backlog.first <= received <= self._backlog.end

    def end(self) -> None:
        if self.pages:
            self._inbox.put_nowait(_ENDED)
        else:
            # Flet would wait for ever for a page that never registered.
            self.running.cancel()

    def take(self, frame: bytes) -> None:
        self._inbox.put_nowait({"type": "websocket.receive", "bytes": frame if self.received else self._anew(frame)})
        self.received += 1

    def confirm(self, received: int) -> None:
        self._backlog.drop_before(min(received, self._next or 0))

    def resume_from(self, number: int) -> Json:
        """A new socket carries it from this frame on. It gives the first thing to say there."""
        self._next = number
        return {"id": self.id, "received": self.received, "sent": self._backlog.end}

    def pause(self) -> None:
        self._next = None

    async def send_over(self, websocket: WebSocket, welcome: Json | None) -> None:
        """Until it is cancelled or the socket ends."""
        with suppress(WebSocketDisconnect, RuntimeError):
            if welcome:
                await websocket.send_json(welcome)
            while self._next is not None:
                if self._next == self._backlog.end:
                    self._unsent.clear()
                    await self._unsent.wait()
                    continue
                frame = self._backlog[self._next]
                if len(frame) > _LARGE_BYTES:
                    await websocket.send_json({"coming": len(frame)})
                self._next += 1
                await (websocket.send_text(frame) if isinstance(frame, str) else websocket.send_bytes(frame))

    def _queue(self, frame: bytes | str) -> None:
        self._backlog.append(frame)
        self._backlog.drop_before(self._backlog.end if self._next is None else self._next, BACKLOG_BYTES)
        self._unsent.set()

    def _anew(self, frame: bytes) -> bytes:
        """The page's first frame, changed to ask for a new session at the address and size that the page has now."""
        try:
            action, body = msgpack.unpackb(frame[1:])
            page: dict[str, Any] = {**body["page"], **self._place}
        except (ValueError, TypeError, KeyError):
            raise Nonsense from None
        if action != MessageAction.REGISTER_CLIENT.value:
            raise Nonsense
        return b"\0" + bytes(msgpack.packb([action, {"session_id": "", "page_name": "", "page": page}]))

    def _note_page(self, page: ft.Page) -> None:
        page.title = NAME
        self.pages.append(page)
        # One connection is one screen.
        if len(self.pages) > 1:
            self.end()

    async def _run(self, scope: Scope) -> None:
        async def send(message: Message) -> None:
            if message["type"] == "websocket.send":
                self._queue(message["bytes"])

        try:
            await self.handle(WebSocket(scope, self._inbox.get, send))
        finally:
            for page in self.pages:
                await page.session.disconnect(0)
