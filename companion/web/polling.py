"""A socket made of plain requests, for phones on which no WebSocket opens. `phone/polling.js` is its other end.

The first frame is posted to the route's own path, and each later one to the `id` that comes back. A GET there waits
for what the server has to say. Nothing is ever sent twice: after a failed request, the page opens a new connection.
"""

import asyncio
import secrets
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import Message

from companion.engine.errors import Forbidden
from companion.engine.messages import message
from companion.engine.model import Json
from companion.web import pages
from companion.web.access import Access, same_origin
from companion.web.reading import read_body
from companion.web.sockets import Connection, Conversation, run_conversation
from companion.web.translations import language_of

# Less than the server waits for open requests when it is stopped.
WAIT_SECONDS = 1.5
MOST_WAITING = 64
# What a browser reports of a WebSocket that has simply gone.
_LOST = {"code": 1006, "reason": ""}


class PolledSocket:
    def __init__(self, request: Request, converse: Conversation) -> None:
        self._incoming: asyncio.Queue[Message] = asyncio.Queue(MOST_WAITING)
        self._outgoing: asyncio.Queue[Message] = asyncio.Queue(MOST_WAITING)
        self.conversation = asyncio.create_task(
            run_conversation(Connection(request, self, language_of(request.headers)), converse)
        )

    async def receive(self) -> Message:
        return await self._incoming.get()

    async def send(self, message: Message) -> None:
        await self._outgoing.put(message)

    def post(self, frame: bytes) -> bool:
        """False if it has more than it can take."""
        if self._incoming.full():
            return False
        self._incoming.put_nowait({"type": "websocket.receive", "text": frame.decode(errors="replace")})
        return True

    async def collect(self) -> Json:
        messages = []
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                messages.append(await self._outgoing.get())
        while not self._outgoing.empty():
            messages.append(self._outgoing.get_nowait())
        closed = next(({"code": each["code"], "reason": each["reason"]} for each in messages if "code" in each), None)
        return {"frames": [each["text"] for each in messages if "text" in each], "closed": closed}


def polled_routes(path: str, converse: Conversation) -> list[BaseRoute]:
    # A conversation ends by itself when its phone falls silent, and so nothing is left here.
    sockets: dict[str, PolledSocket] = {}

    async def connect(request: Request) -> Response:
        if not same_origin(request.headers):
            raise Forbidden(message("A seat is used from the table's own page."))
        greeting, name = await read_body(request), secrets.token_urlsafe(18)
        socket = sockets[name] = PolledSocket(request, converse)
        socket.conversation.add_done_callback(lambda _: sockets.pop(name))
        socket.post(greeting)
        return JSONResponse({"id": name, **await socket.collect()}, headers=pages.HEADERS)

    async def exchange(request: Request) -> Response:
        Access(request).count()
        socket = sockets.get(request.path_params["id"])
        if socket and request.method == "GET":
            return JSONResponse(await socket.collect(), headers=pages.HEADERS)
        taken = socket and socket.post(await read_body(request))
        return JSONResponse({"frames": [], "closed": None if taken else _LOST}, headers=pages.HEADERS)

    return [Route(path, connect, methods=["POST"]), Route(f"{path}/{{id}}", exchange, methods=["GET", "POST"])]
