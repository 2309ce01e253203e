"""The real server on loopback, inside the test's own event loop, and programs that talk to it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from html import unescape
from uuid import uuid4

import httpx
import pytest
import uvicorn
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from companion.host.command import listen
from companion.web.server import create_server
from tests.servers import KEY

NAMES = ["Ana", "Ben", "Cy"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def order(player, action="nothing", target=None):
    return {"do": "order", "player": player, "action": action} | ({"target": target} if target else {})


class Site:
    def __init__(self, room, app, port):
        self.room, self.app, self.key = room, app, room.key if room else KEY
        self.url = f"http://127.0.0.1:{port}"
        self._clients, self._sockets = [], []
        self.http = self.browser()

    @classmethod
    def of(cls, server):
        """A server in a process of its own."""
        return cls(None, None, server.port)

    def browser(self):
        """A client with cookies of its own."""
        self._clients.append(httpx.AsyncClient(base_url=self.url, trust_env=False, timeout=30, verify=False))
        return self._clients[-1]

    async def start(self, game="basic", players=NAMES, **options):
        setup = {"game": game, "players": players, "options": options}
        reply = await self.http.post("/api/tables", json=setup, headers=bearer(self.key))
        assert reply.status_code == 201, reply.text
        return reply.json()["code"], reply.json()["seats"]

    async def move(self, code, move, token=..., key=None):
        headers = bearer(self.key if token is ... else token) | ({"Idempotency-Key": key} if key else {})
        return await self.http.post(f"/api/tables/{code}/moves", json=move, headers=headers)

    async def play(self, code, *moves):
        for move in moves:
            reply = await self.move(code, move)
            assert reply.status_code == 200, (move, reply.text)
        return reply.json()

    async def view(self, code, token=None):
        return await self.http.get(f"/api/tables/{code}", headers=bearer(token))

    async def socket(self, path, **options):
        self._sockets.append(await connect(self.url.replace("http", "ws") + path, proxy=None, **options))
        return self._sockets[-1]

    async def live(self, code, token=None, **options):
        socket = await self.socket(f"/api/tables/{code}/live", **options)
        await socket.send(json.dumps({"token": token}))
        return socket

    async def seat(self, token, **options):
        socket = await self.socket("/seat/live", **options)
        await socket.send(json.dumps({"token": token}))
        seat = Seat(socket)
        await seat.next()
        return seat

    async def tv(self, path="/tv", token=None, **options):
        socket = await self.socket(f"{path}/live", **options)
        await socket.send(json.dumps({"token": token}))
        tv = Seat(socket)
        await tv.next()
        return tv

    async def close(self):
        for socket in self._sockets:
            socket.transport.abort()
        for client in self._clients:
            await client.aclose()


class Seat:
    """What the seat page's script does, without a browser."""

    def __init__(self, socket):
        self.socket, self.lines, self.frames = socket, [], []

    @property
    def html(self):
        return "\n".join(self.lines)

    @property
    def code(self):
        return re.search(r'data-code="(\w+)"', self.html)[1]

    @property
    def text(self):
        return unescape(" ".join(re.sub(r"<[^>]*>", " ", self.html).split()))

    def question(self, key):
        return re.search(rf'data-question="({key}:[^"]*)"', self.html)[1]

    async def next(self):
        message = await heard(self.socket)
        if message:
            self.frames.append(message)
        for start, count, added in message.get("edits", ()):
            self.lines[start : start + count] = added
        return message

    async def until(self, text):
        while text not in self.text:
            await self.next()

    async def caught_up(self):
        await self.socket.send("{}")
        while await self.next():
            pass

    async def tap(self, move, question="", key=None, **more):
        key = key or uuid4().hex
        await self.socket.send(json.dumps({"key": key, "code": self.code, "question": question, "move": move} | more))
        while (message := await self.next()).get("answered") != key:
            pass
        return {name: value for name, value in message.items() if name != "answered"}


async def heard(socket):
    async with asyncio.timeout(20):
        return json.loads(await socket.recv())


async def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closing:
        while True:
            await heard(socket)
    return closing.value.rcvd.code


async def eventually(holds):
    async with asyncio.timeout(60):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def hosting(room):
    app = create_server(room)
    config = uvicorn.Config(app, ws="wsproto", http="h11", lifespan="off", log_config=None, access_log=False)
    server = uvicorn.Server(config)
    config.load()
    server.lifespan = config.lifespan_class(config)
    with listen("127.0.0.1", 0) as listener:
        site = Site(room, app, listener.getsockname()[1])
        await server.startup([listener])
        try:
            yield site
        finally:
            await site.close()
            await eventually(lambda: not server.server_state.tasks)
            for listening in server.servers:
                listening.close()
