"""The `companion` command as someone at a terminal meets it."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
import zxingcpp
from PIL import Image
from websockets.asyncio.client import connect

from tests.app.wire import Wire
from tests.servers import COMMAND, KEY, ROOT, companion
from tests.systems import SIGNALS
from tests.web.hosting import NAMES, Seat, bearer


def refusal(tmp_path, *arguments, **options):
    usual = "--host", "127.0.0.1", "--port", 0, "--db", tmp_path / "games.db", "--no-browser"
    done = companion(*usual, *arguments, **options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done
    return done.stderr


def test_a_busy_port_gets_one_line_and_makes_no_database(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = refusal(tmp_path, "--port", taken.getsockname()[1])
    assert "in use" in said and "--port" in said
    assert list(tmp_path.iterdir()) == []


def test_a_bad_host_gets_one_line(tmp_path):
    # Too long to be a name, so no name server is asked about it.
    assert "Mend --host" in refusal(tmp_path, "--host", "é" * 70 + "\nx")


def test_an_unusable_database_gets_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "games.db").write_text(text := "A shopping list\n" * 100)
    said = refusal(tmp_path)
    assert "not a database" in said and "--db" in said
    assert (tmp_path / "games.db").read_text() == text


def test_a_window_is_refused_where_flet_would_serve_it_without_a_key(tmp_path):
    # The address keeps Flet on loopback should this check ever be lost.
    env = os.environ | {"FLET_FORCE_WEB_SERVER": "1", "FLET_SERVER_IP": "127.0.0.1"}
    assert "no display" in refusal(tmp_path, "--window", env=env)


@contextmanager
def greeting(database, command=COMMAND, **settings):
    """Of the command when it is given no key."""
    env = {name: value for name, value in os.environ.items() if name != "COMPANION_KEY"} | {"PYTHONUTF8": "1"}
    command = [*command, "--host", "127.0.0.1", "--port", "0", "--db", database, "--no-browser"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, env=env | settings, **output) as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line)
                if "Ctrl+C" in line:
                    break
            yield "".join(lines), process
        finally:
            process.kill()


def scanned(printed):
    """As a camera sees a dark terminal, where each character is two squares, one over the other."""
    rows = [line for line in printed.splitlines() if line.startswith("█")]
    picture = Image.new("L", (len(rows[0]), 2 * len(rows)))
    picture.putdata([255 * (sign in lit) for row in rows for lit in ("█▀", "█▄") for sign in row])
    return zxingcpp.read_barcode(picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST)).text


def test_the_qr_code_is_the_link_and_its_key_is_made_once(tmp_path):
    keys = []
    for database in "one.db", "one.db", "another.db":
        with greeting(tmp_path / database) as (printed, _):
            link = re.search(r"The referee's link: (\S+)", printed)[1]
            assert scanned(printed) == link
            url, key = link.split("/?key=")
            setup = {"game": "basic", "players": NAMES}
            assert httpx.post(f"{url}/api/tables", json=setup, headers=bearer(key), trust_env=False).status_code == 201
            keys.append(key)
    assert keys[0] == keys[1] != keys[2]
    assert len(keys[0]) >= 22


def test_output_in_a_code_page_has_the_link_and_no_garbled_qr_code(tmp_path):
    with greeting(tmp_path / "games.db", PYTHONIOENCODING="cp1252") as (printed, _):
        assert "/?key=" in printed and "cannot show the link's QR code" in printed
        assert "\\u25" not in printed


WITHOUT_A_WINDOW = """import importlib, sys, types
async def fail(*_): raise OSError("no client")
sys.modules["flet_desktop"] = types.SimpleNamespace(open_flet_view_async=fail, close_flet_view=None)
importlib.import_module("flet.app").ensure_flet_desktop_package_installed = lambda: None
from companion.cli.main import main
sys.argv.append("--window")
main()"""


@SIGNALS
def test_ctrl_c_closes_the_database_after_the_window_has_failed_to_open(tmp_path):
    command = [sys.executable, "-c", WITHOUT_A_WINDOW]
    with greeting(tmp_path / "games.db", command, DISPLAY="none") as (_, process):
        assert "The window could not be opened (no client)" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert not (tmp_path / "games.db-wal").exists()


@SIGNALS
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.anyio
async def test_it_stops_quietly_with_screens_attached_and_has_printed_no_secret(server, stop):
    greeted, ws = server.printed, server.url.replace("http", "ws")
    with server.client() as referee:
        made = referee.post("/api/tables", json={"game": "basic", "players": NAMES}).json()
        token = made["seats"]["Ana"]
        for path in f"/seat/{token}", f"/seat/{token}x", f"/?key={KEY}", f"/missing.png?key={KEY}":
            referee.get(path)
    async with (
        connect(f"{ws}/ws", proxy=None) as app,
        connect(f"{ws}/ws", proxy=None) as garbled,
        connect(f"{ws}/ws", proxy=None),
        connect(f"{ws}/seat/live", proxy=None) as seat,
    ):
        await (await Wire.open(app, f"/table/{made['code']}?key={KEY}")).until("Ana")
        await garbled.send(b"\0" + KEY.encode())
        await seat.send(f'{{"token": "{token}"}}')
        await Seat(seat).until("Ana")
        server.process.send_signal(getattr(signal, stop))
        # Uvicorn would say so if it had run out of patience with any of them.
        assert await asyncio.to_thread(server.process.wait, 30) == 0
    assert server.printed == greeted
    assert [line for line in greeted.splitlines() if KEY in line] == [f"The referee's link: {server.url}/?key={KEY}"]
    assert not server.database.with_name("served.db-wal").exists()
