"""What the API's socket and the seat page's share: the greeting, the limits, and closing with a reason."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Protocol

from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.engine.errors import Malformed, Refusal
from companion.engine.language import Language
from companion.engine.messages import in_words, message
from companion.engine.model import Model, read
from companion.web import limits
from companion.web.access import Access, same_origin
from companion.web.faults import TooLarge, TooSlow, status_of
from companion.web.reading import read_json
from companion.web.translations import language_of

# A socket that is refused closes with this plus the HTTP status: 4401 for a wrong token.
CLOSE_CODES = 4000
_REASON_BYTES = 123  # all that a close frame holds


class Greeting(Model):
    token: str | None


class Transport(Protocol):
    """A WebSocket, or what stands in for one."""

    async def receive(self) -> Message: ...

    async def send(self, message: Message) -> None: ...


class Connection:
    """One open socket, with its caller's access and language."""

    def __init__(self, caller: HTTPConnection, transport: Transport, language: Language) -> None:
        self._transport, self.language = transport, language
        self.access = Access(caller)
        self.path = caller.path_params

    async def greeting(self) -> str | None:
        return read(Greeting, read_json(await self.receive(limits.PATIENCE_SECONDS)), "The first frame").token

    async def receive(self, seconds: float | None = None) -> bytes:
        try:
            async with asyncio.timeout(seconds):
                received = await self._transport.receive()
        except TimeoutError:
            raise TooSlow("Nothing has been heard from this socket.") from None
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if received.get("text") is None:
            raise Malformed("Frames are JSON text, not binary.")
        frame: bytes = received["text"].encode()
        if len(frame) > limits.FRAME_BYTES:
            raise TooLarge(message("A frame has at most {most:,} bytes.", most=limits.FRAME_BYTES))
        return frame

    async def send(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def refuse(self, refusal: Refusal) -> None:
        reason = in_words(refusal.reason, self.language).encode()[:_REASON_BYTES].decode(errors="ignore")
        await self._send({"type": "websocket.close", "code": CLOSE_CODES + status_of(refusal), "reason": reason})

    async def _send(self, event: Message) -> None:
        try:
            async with asyncio.timeout(limits.PATIENCE_SECONDS):
                await self._transport.send(event)
        # It has stopped reading, or the server has closed it beneath us.
        except (TimeoutError, RuntimeError):
            raise WebSocketDisconnect from None


# It is given the connection and the token that it greeted with. A refusal closes the connection.
Conversation = Callable[[Connection, str | None], Awaitable[None]]


async def run_conversation(connection: Connection, converse: Conversation) -> None:
    with suppress(WebSocketDisconnect):
        try:
            with connection.access.socket():
                await converse(connection, await connection.greeting())
        except Refusal as refusal:
            await connection.refuse(refusal)


def socket_route(path: str, converse: Conversation, language: Language | None = None) -> WebSocketRoute:
    """Without a `language`, each caller gets the one that their browser asks for."""

    async def endpoint(websocket: WebSocket) -> None:
        if not same_origin(websocket.headers):
            await websocket.close()  # before it is accepted, which is a 403
            return
        await websocket.accept()
        await run_conversation(Connection(websocket, websocket, language or language_of(websocket.headers)), converse)

    return WebSocketRoute(path, endpoint)


async def until_one_ends(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    ended.pop().result()
