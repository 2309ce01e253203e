"""The web server below the routes: requests that never get that far, and the listening socket itself."""

import asyncio
from asyncio.proactor_events import BaseProactorEventLoop
from unittest import mock

import pytest
from fastapi import FastAPI, WebSocket
from websockets.asyncio.client import connect

from companion.web import limits
from companion.web.flet_host.uvicorn_server import Server
from companion.web.listening import listen
from tests.web.hosting import eventually

pytestmark = pytest.mark.anyio

GET = b"GET / HTTP/1.1\r\nHost: table\r\n"


@pytest.fixture
async def listener():
    app = FastAPI()

    @app.get("/")
    async def answer(after: float = 0):
        return await asyncio.sleep(after, "hello")

    @app.websocket("/")
    async def echo(socket: WebSocket):
        await socket.accept()
        await socket.send_text(await socket.receive_text())

    server = Server(app)
    with listen("127.0.0.1", 0) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        await eventually(lambda: server.started)
        yield listener
        server.should_exit = True
        await serving


async def answers(address, *parts):
    """All that the server says until it hangs up."""
    reader, writer = await asyncio.open_connection(*address)
    try:
        for part in parts:
            writer.write(part)
            await asyncio.sleep(0.05)
        return await asyncio.wait_for(reader.read(), 10)
    finally:
        writer.close()


async def test_a_head_that_is_too_large_is_refused_whether_or_not_it_ends(listener):
    def request(size, end=b"\r\nConnection: close\r\n\r\n"):
        return answers(listener.getsockname(), GET + b"Cookie: " + b"a" * size + end)

    assert (await request(60_000)).startswith(b"HTTP/1.1 200")
    for said in (await request(70_000), await request(limits.HEAD_BYTES, b"")):
        assert said.startswith(b"HTTP/1.1 400") and b"at most 64 kB" in said


async def test_headers_that_never_finish_are_timed_out_and_slow_answers_and_sockets_are_not(listener, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.5)
    host, port = address = listener.getsockname()
    async with connect(f"ws://{host}:{port}/", proxy=None) as socket:
        silent, unfinished, second, slow = await asyncio.gather(
            answers(address),
            answers(address, GET, b"Cookie: a"),
            answers(address, GET + b"\r\n", GET),
            answers(address, GET.replace(b"/ ", b"/?after=0.7 ") + b"Connection: close\r\n\r\n"),
        )
        await socket.send("still here")
        assert await socket.recv() == "still here"
    assert silent == b""
    assert unfinished.startswith(b"HTTP/1.1 408")
    assert second.startswith(b"HTTP/1.1 200") and b"HTTP/1.1 408" in second
    assert slow.endswith(b'"hello"')


async def test_phones_can_still_join_after_windows_has_failed_to_accept_one(listener):
    address, loop = listener.getsockname(), asyncio.get_running_loop()
    if not isinstance(loop, BaseProactorEventLoop):
        loop.remove_reader(listener)
    # Windows' own code for accepting, over a stand-in for its kernel.
    windows = mock.Mock(call_soon=lambda accept: accept(), is_closed=lambda: False)
    windows._proactor.accept.side_effect = OSError(64, "The specified network name is no longer available")
    BaseProactorEventLoop._start_serving(windows, None, listener)
    async with asyncio.timeout(10):
        while True:
            try:
                assert (await answers(address, GET + b"Connection: close\r\n\r\n")).endswith(b'"hello"')
                break
            except ConnectionRefusedError:
                await asyncio.sleep(0.02)
    windows._proactor.accept.assert_called_once()
