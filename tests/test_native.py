"""The entry point of a built app, run as a phone would run it, with this test in the place of Flutter."""

import asyncio
import os
import re
import socket
import sys
import tempfile
from contextlib import ExitStack, asynccontextmanager, closing
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx
import msgpack
import pytest
from flet.messaging.protocol import MessageAction

from companion.app import awake
from companion.engine.language import languages
from companion.engine.messages import message
from companion.engine.model import REFEREE
from companion.storage import backups
from companion.storage.database import Database
from tests.app.wire import Wire
from tests.servers import KEY, ROOT
from tests.systems import not_on_windows
from tests.web.hosting import NAMES, Site, closed_with, eventually

pytestmark = pytest.mark.anyio
UNIX_SOCKET = not_on_windows("Flutter's socket is a Unix one")

NOT_ON_A_PHONE = ["flet_web", "flet_desktop", "uvloop", "httptools", "websockets", "wakepy"]
ENTRY = """import runpy, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from companion.app import awake
awake.LOOK_SECONDS = 0.05
runpy.run_module("main", run_name="__main__")"""


class Flutter:
    """Flet's own socket, on which each frame comes after its length."""

    def __init__(self, reader, writer, locales):
        self.reader, self.writer, self.calls = reader, writer, []
        self.device = {"name": "", "id": "", "pretty_name": "", "locales": locales}

    async def send(self, frame):
        self.writer.write(len(frame).to_bytes(4, "little") + frame)

    async def __aiter__(self):
        while not self.reader.at_eof():
            frame = await self.reader.readexactly(int.from_bytes(await self.reader.readexactly(4), "little"))
            action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
            if action == MessageAction.INVOKE_METHOD.value:
                self.calls.append(body["name"])
                if body["name"] == "get_device_info":
                    answer = {"control_id": body["control_id"], "call_id": body["call_id"], "result": self.device}
                    await self.send(b"\0" + msgpack.packb([action, answer | {"error": None}]))
            yield frame


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@asynccontextmanager
async def built_app(folder, port, platform="android", without=NOT_ON_A_PHONE, locales=()):
    # Not in `folder`, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as short:
        path = Path(short, "flet")
        env = {
            "FLET_PLATFORM": platform,
            "FLET_SERVER_UDS_PATH": str(path),
            "FLET_APP_STORAGE_DATA": str(folder),
            "XDG_DATA_HOME": str(folder),
            "HOME": str(folder),
            "DISPLAY": "none",
            "WAKEPY_FAKE_SUCCESS": "1",
            "COMPANION_HOST": "127.0.0.1",
            "COMPANION_PORT": str(port),
            "COMPANION_KEY": KEY,
        }
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", ENTRY, *without, cwd=ROOT, env=os.environ | env, stderr=asyncio.subprocess.PIPE
        )
        try:
            await eventually(lambda: path.exists() or process.returncode is not None)
            await asyncio.sleep(0.05)
            # It has no key stored.
            flutter = Flutter(*await asyncio.open_unix_connection(path), locales)
            wire = await Wire.open(flutter, "/", 360, 740, False)
            yield wire
            wire.listening.cancel()
            wire.socket.writer.close()
        finally:
            if process.returncode is None:
                process.kill()
            printed = (await process.communicate())[1].decode()
            print(printed)
        assert printed == ""


@asynccontextmanager
async def visiting(port):
    site = Site(type("Room", (), {"key": KEY}), None, port)
    try:
        yield site
    finally:
        await site.close()


async def page_event(wire, name, **data):
    await wire.send(MessageAction.CONTROL_EVENT, target=1, name=name, data=data)


async def go(wire, route):
    await wire.send(MessageAction.UPDATE_CONTROL_PROPS, id=1, props={"route": route})
    await page_event(wire, "route_change", route=route)


async def answers(site):
    async with asyncio.timeout(20):
        while True:
            try:
                return (await site.http.get("/api/health")).raise_for_status()
            except httpx.TransportError:
                await asyncio.sleep(0.02)


@UNIX_SOCKET
async def test_a_phone_hosts_a_game_and_its_seats_alone_and_again_after_sleeping(tmp_path):
    port = free_port()
    async with built_app(tmp_path, port) as wire, visiting(port) as site:
        await wire.until("Companion is unofficial")
        assert (tmp_path / "companion.db").exists()
        assert "enable" not in wire.socket.calls
        code, tokens = await site.start("suburban-assassin", [*NAMES, "Dee"])
        await eventually(lambda: "enable" in wire.socket.calls)

        assert (await site.http.get("/")).headers["Location"] == "/join"
        assert "Ana" in (await site.tv(f"/tv/{code}")).text
        join = (await site.http.get(f"/join/{code}")).text
        assert "Ana" in join and f"/tv/{code}" in join
        assert "Ana" in (await site.http.get(f"/seat/{tokens['Ana']}")).text
        seat = await site.seat(tokens["Ana"])

        await go(wire, f"/table/{code}")
        await wire.tap("Let phones join")
        await wire.until("only while Companion is open on it")
        assert f"127.0.0.1:{port}/join" in wire.text and f"127.0.0.1:{port}/tv" in wire.text

        await page_event(wire, "app_lifecycle_state_change", state="pause")
        await page_event(wire, "app_lifecycle_state_change", state="resume")
        assert await closed_with(seat.socket) == 1012
        await answers(site)
        seat = await site.seat(tokens["Ana"])
        before = len(wire.patches)
        await site.play(code, {"do": "stop"})
        await eventually(lambda: len(wire.patches) > before and wire.socket.calls[-1] == "disable")
        assert (await seat.next())["edits"]


@UNIX_SOCKET
async def test_a_damaged_database_and_a_busy_port_are_shown_and_mended_on_its_screen(tmp_path):
    path = tmp_path / "companion.db"
    with closing(Database(path)):
        backups.take(path, "before-update")
    path.write_text("Not a database\n" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with built_app(tmp_path, port, "ios") as wire:
            await wire.until("it is not a database")
            assert not re.search("--db|companion restore", wire.text)
            await wire.tap("Go back to")
            await wire.until(f"port {port} is in use")
            await wire.tap("Use another port")
            await wire.until("Companion is unofficial")


@UNIX_SOCKET
@pytest.mark.long
async def test_it_follows_the_system_until_a_language_is_chosen(tmp_path):
    german, french = languages()["de"], languages()["fr"]
    swiss = [{"language_code": "gsw"}, {"language_code": "de", "country_code": "CH"}]
    async with built_app(tmp_path, free_port(), locales=swiss) as wire:
        await wire.tap(message("Settings").words(german))
        await wire.tap(french.name)
        await wire.until(message("Settings").words(french))
        # The choice is written once the screen has changed.
        await asyncio.sleep(0.5)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with built_app(tmp_path, taken.getsockname()[1], locales=swiss) as wire:
            await wire.until(message("Try again").words(french))


@UNIX_SOCKET
async def test_a_desktop_app_serves_the_tv_too_and_asks_browsers_for_the_key(tmp_path):
    port = free_port()
    async with built_app(tmp_path, port, "linux", without=[]) as wire, visiting(port) as site:
        await wire.until("Companion is unofficial")
        code, _ = await site.start()
        assert f"/tv/{code}" in (await site.http.get(f"/join/{code}")).text
        assert not (tmp_path / "companion.db").exists()
        assert "Ana" in (await site.tv(f"/tv/{code}")).text
        await (await Wire.open(await site.socket("/ws"), "/")).until("need the key")


async def test_a_game_is_live_while_it_is_not_over_and_was_played_lately(room, monkeypatch):
    assert not await awake.is_live(room.database)
    table = await room.start({"game": "basic", "players": NAMES})
    assert await awake.is_live(room.database)
    with monkeypatch.context() as later:
        later.setattr(awake, "LIVE_FOR", timedelta(0))
        assert not await awake.is_live(room.database)
    await table.play(REFEREE, {"do": "stop"})
    assert not await awake.is_live(room.database)


@pytest.mark.parametrize(("platform", "works"), [("WAKEPY_FAKE_SUCCESS", True), ("WAKEPY_FORCE_FAILURE", False)])
async def test_the_computer_stays_awake_for_a_live_game(room, monkeypatch, caplog, recwarn, platform, works):
    from wakepy import global_modes

    monkeypatch.setenv(platform, "1")
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    keeping = asyncio.create_task(awake.keep_computer_awake(room.database))
    await asyncio.sleep(0.05)
    assert global_modes() == []
    table = await room.start({"game": "basic", "players": NAMES})
    await eventually(global_modes)
    assert [mode.active for mode in global_modes()] == [works]
    await table.play(REFEREE, {"do": "stop"})
    await eventually(lambda: not global_modes())
    await room.start({"game": "basic", "players": NAMES})
    await eventually(global_modes)
    keeping.cancel()
    await eventually(lambda: not global_modes())
    assert (caplog.messages, [warning for warning in recwarn if "wakepy" in warning.filename]) == ([], [])


@pytest.mark.parametrize(("system", "mode"), [("win32", "keep.presenting"), ("darwin", "keep.running")])
def test_windows_keeps_its_screen_on_too_since_modern_standby_sleeps_with_it(monkeypatch, system, mode):
    from wakepy import global_modes

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=system))
    with ExitStack() as hold:
        awake._take_hold(hold)
        assert [held.name for held in global_modes()] == [mode]
