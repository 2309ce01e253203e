import asyncio
import gzip
import json
import re
import socket
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import flet as ft
import flet_web
import httpx
import msgpack
import pytest
from fastapi import FastAPI
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from wsproto import ConnectionType, WSConnection
from wsproto.events import BytesMessage, Request

from companion.app.theme import FONTS
from companion.paths import ASSETS
from companion.web.access import same_origin
from companion.web.flet_host import sockets
from companion.web.flet_host.serving import HEAVY, VERSIONED, client_running, mount_client, page_version, warm_up
from companion.web.flet_host.uvicorn_server import BUFFERED_BYTES, Server
from companion.web.listening import listen
from tests import servers
from tests.browser import conftest as browsers
from tests.browser.screens import Screen
from tests.servers import KEY

browser, new_page = browsers.browser, browsers.new_page

WEB = Path(flet_web.get_package_web_dir())
REGISTER = b"\0" + msgpack.packb([1, {"session_id": "unknown", "page_name": "", "page": {"route": "/history/ABCD"}}])


def hello(page: ft.Page, _connection=None) -> None:
    page.add(ft.Text(f"Hello at {page.route}"))


@contextmanager
def serving(port: int = 0, main=hello, **hooks) -> Iterator[int]:
    app = FastAPI()
    app.get("/api/health")(lambda: "ok")
    mount_client(app, main, **hooks)
    server = Server(app)

    async def run() -> None:
        async with client_running():
            await server.serve([listener])

    with listen("127.0.0.1", port) as listener:
        thread = threading.Thread(target=lambda: asyncio.run(run()), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(10)
    assert not thread.is_alive(), "the server did not stop"


def eventually(holds) -> None:
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def screen(port: int, *hello: str):
    with connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as ws:
        for frame in (*hello, REGISTER):
            ws.send(frame)
        while b"Hello" not in ws.recv(10, decode=False):
            pass
        yield ws


def closing_code(ws) -> int:
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            ws.recv(10)
    return closed.value.rcvd.code


@pytest.fixture(scope="module")
def port() -> Iterator[int]:
    with serving() as port:
        yield port


@pytest.fixture
def http(port: int) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, follow_redirects=True, timeout=30) as http:
        yield http


@pytest.mark.parametrize("path", ["/", "/table/ABCD", "/history/ABCD?x=1.5", "/fonts"])
def test_any_screens_address_loads_the_app(http: httpx.Client, path: str) -> None:
    page = http.get(path)
    assert page.status_code == 200
    assert page.headers["Content-Type"].startswith("text/html")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    assert page.headers["Referrer-Policy"] == "no-referrer"
    for part in "<title>Companion</title>", "flet.noCdn=true", "#14121A":
        assert part in page.text


def test_the_pages_scripts_have_their_messages_in_a_file_for_each_language(http: httpx.Client) -> None:
    english, other = http.get("/"), http.get("/translations/en-XA.js")
    assert '"en-xa": "en-XA"' in english.text and "{{" not in english.text
    assert json.dumps("Ŕéçóññéçţíñĝ… Ýóúŕ ĝáɱé íš šáṽéð.") in other.text
    assert other.headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("path", ["/missing.png", "/api/missing", "/%2e%2e/pyproject.toml"])
def test_what_is_not_there_is_not_found(http: httpx.Client, path: str) -> None:
    assert http.get(path).status_code == 404


def test_the_manifest_names_the_app_and_its_icons_exist(http: httpx.Client) -> None:
    manifest = http.get("/manifest.json").json()
    assert (manifest["name"], manifest["short_name"]) == ("Companion", "Companion")
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {http.get(icon["src"]).headers["Content-Type"] for icon in manifest["icons"]} == {"image/png"}


def test_a_big_file_is_compressed_once(http: httpx.Client, monkeypatch: pytest.MonkeyPatch) -> None:
    plain, compress, calls = (WEB / "canvaskit/skwasm.wasm").read_bytes(), gzip.compress, []
    monkeypatch.setattr(gzip, "compress", lambda data, **options: calls.append(1) or compress(data, **options))
    with ThreadPoolExecutor() as phones:
        responses = list(phones.map(http.get, ["/canvaskit/skwasm.wasm"] * 3))
    assert len(calls) == 1
    for response in responses:
        assert response.content == plain
        assert response.num_bytes_downloaded < len(plain) / 2
        assert response.headers["Content-Type"] == "application/wasm"


def test_a_client_without_gzip_gets_the_plain_file(http: httpx.Client) -> None:
    response = http.get("/flutter.js", headers={"Accept-Encoding": "identity"})
    assert response.num_bytes_downloaded == (WEB / "flutter.js").stat().st_size


@pytest.mark.parametrize("path", ["/", "/flutter_bootstrap.js", "/favicon.png", *FONTS.values()])
def test_a_second_visit_downloads_nothing(http: httpx.Client, path: str) -> None:
    first = http.get(path)
    assert first.headers["Cache-Control"] == "no-cache"
    assert http.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_flets_own_files_are_not_even_asked_for_again(http: httpx.Client) -> None:
    assert ft.__version__ in VERSIONED
    assert "immutable" in http.get(f"{VERSIONED}flutter_bootstrap.js").headers["Cache-Control"]


def test_the_client_is_told_of_our_fonts_and_of_none_for_formulas(http: httpx.Client) -> None:
    fonts = {font["family"]: font["fonts"][0]["asset"] for font in http.get("/assets/FontManifest.json").json()}
    assert fonts.keys() == {"MaterialIcons", "Roboto", *FONTS}
    assert {family: fonts[family].removeprefix("..") for family in FONTS} == FONTS
    assert {http.head(f"/assets/{asset}").status_code for asset in fonts.values()} == {200}


def test_the_client_is_compressed_before_it_is_asked_for(monkeypatch: pytest.MonkeyPatch) -> None:
    sizes = []
    monkeypatch.setattr(gzip, "compress", lambda data, **_: sizes.append(len(data)) or b"")
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, warm_up(mount_client(FastAPI(), hello))).result()
    assert sizes == [(WEB / name).stat().st_size for name in HEAVY]


@pytest.mark.parametrize(
    ("family", "file"),
    [
        ("notosanskr", "cjk.ttf"),
        ("notosansarabic", "notosansarabic.woff2"),
        ("notocoloremoji", "notocoloremoji.ttf"),
        ("notosanscuneiform", "notosans.woff2"),
    ],
)
def test_other_scripts_get_a_local_font(http: httpx.Client, family: str, file: str) -> None:
    response = http.get(f"/assets/fonts/{family}/v32/piece.7.woff2")
    assert response.content == (ASSETS / "fonts/fallback" / file).read_bytes()
    assert "max-age" in response.headers["Cache-Control"]


def test_the_client_knows_every_fallback_font_by_its_name() -> None:
    families = set(re.findall(r'"(noto\w+)/v\d+/', (WEB / "main.dart.js").read_text(encoding="utf-8")))
    assert {file.stem for file in (ASSETS / "fonts/fallback").iterdir()} - families == {"cjk"}


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://laptop:8000", True),
        ("https://LAPTOP:8000", True),
        ("http://laptop:8001", False),
        ("http://laptop", False),
        ("http://other.example:8000", False),
        ("http://[", False),
        ("null", False),
        ("", False),
    ],
)
def test_an_origin_has_to_match_the_host(origin: str, allowed: bool) -> None:
    assert same_origin({"origin": origin, "host": "laptop:8000"}) is allowed


@pytest.mark.parametrize("in_browser", [True, False])
def test_a_socket_runs_the_app(port: int, in_browser: bool) -> None:
    origin = f"http://127.0.0.1:{port}" if in_browser else None
    with connect(f"ws://127.0.0.1:{port}/ws", origin=origin, proxy=None) as ws:
        ws.send(REGISTER)
        assert b"Companion" in ws.recv(10)
        assert b"Hello at /history/ABCD" in ws.recv(10)


def test_a_socket_from_another_site_is_refused(port: int) -> None:
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{port}/ws", origin="http://other.example", proxy=None)


def test_a_socket_that_never_registers_does_not_hold_up_shutdown() -> None:
    with serving() as port, connect(f"ws://127.0.0.1:{port}/ws", proxy=None):
        pass


def test_a_screen_that_is_not_the_referees_sends_only_small_frames(port: int) -> None:
    with screen(port) as ws:
        ws.send(bytes(BUFFERED_BYTES + 1))
        assert closing_code(ws) == 1009


def test_the_referees_screen_sends_a_whole_file() -> None:
    with serving(is_referees=lambda _: True) as port, screen(port) as ws:
        ws.send(b"\x09" + bytes(sockets.FILE_BYTES))
        assert ws.ping().wait(20)
        ws.close()
        assert ws.close_code == 1000


@pytest.mark.parametrize("limit", ["SCREENS", "SCREENS_PER_ADDRESS"])
def test_only_so_many_screens_are_open_at_once(limit: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sockets, limit, 2)
    pages = []
    with serving(main=lambda page, _: pages.append(page) or hello(page)) as port, ExitStack() as screens:
        first, _ = screens.enter_context(screen(port)), screens.enter_context(screen(port))
        with connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as third:
            assert closing_code(third) == 1013
            assert third.close_reason == "Too many screens are open."
        first.close()
        eventually(lambda: pages[0].session.expires_at)
        screens.enter_context(screen(port))


@pytest.mark.parametrize(("limit", "value", "ended"), [("KEPT_SCREENS", 2, 1), ("KEPT_SECONDS", 0.05, 3)])
def test_screens_that_have_gone_are_kept_for_a_time_and_only_so_many(limit, value, ended, monkeypatch) -> None:
    monkeypatch.setattr(sockets, limit, value)
    sessions = []
    with serving(main=lambda page, _: sessions.append(page.session) or hello(page)) as port:
        for _ in range(3):
            with screen(port, json.dumps({"version": page_version()})):
                pass
        eventually(lambda: [bool(session.expires_at) for session in sessions] == [n < ended for n in range(3)])


def test_one_socket_cannot_keep_many_screens() -> None:
    sessions = []
    with serving(main=lambda page, _: sessions.append(page.session) or hello(page)) as port, screen(port) as ws:
        ws.send(REGISTER)
        closing_code(ws)
        eventually(lambda: all(session.expires_at for session in sessions))


def test_a_socket_that_stops_answering_is_cut_off(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("companion.web.flet_host.uvicorn_server.PING_SECONDS", 0.3)
    monkeypatch.setattr("companion.web.flet_host.uvicorn_server.PONG_SECONDS", 0.3)
    sessions = []

    def flood(page: ft.Page, _) -> None:
        sessions.append(page.session)
        page.add(ft.Text("x" * 20_000_000))

    with serving(main=flood) as port, socket.create_connection(("127.0.0.1", port), 10) as line:
        talk = WSConnection(ConnectionType.CLIENT)
        line.sendall(talk.send(Request("127.0.0.1", "/ws")))
        talk.receive_data(line.recv(1000))
        line.sendall(talk.send(BytesMessage(REGISTER)))
        eventually(lambda: sessions and sessions[0].expires_at)


SMALL_FILE = 2 * BUFFERED_BYTES


@pytest.fixture
def small_files(tmp_path):
    """Playwright stalls on a frame of the real limit's size."""
    lower = f"import companion.web.flet_host.sockets as it; it.FILE_BYTES = {SMALL_FILE}; import companion.__main__"
    with servers.Server(tmp_path / "games.db", [sys.executable, "-c", lower]) as server:
        yield server


def test_a_home_screen_app_opens_as_the_referees_and_takes_files_up_to_the_limit(new_page, small_files) -> None:
    """On iOS it starts with nothing of Safari's storage, as this new device does."""
    page, fetched, server = new_page(), [], small_files
    page.on("request", lambda request: fetched.append(request.url))
    page.add_init_script("""const { dispatchEvent } = EventTarget.prototype;
        EventTarget.prototype.dispatchEvent = function (event) {
            if (this instanceof WebSocket) window.line = this;
            return dispatchEvent.call(this, event);
        }""")
    phone = Screen(page, server, key=None).sees("need the key")
    phone.type("Key", f"{server.url}/?key={KEY.replace('-', '%2D')}").sees("Coin")
    assert page.locator("#opening").count() == 0
    assert [url for url in fetched if "KaTeX" in url] == []
    page.wait_for_function("() => JSON.stringify(localStorage).includes('referees-key')")
    phone.reload()
    phone.sees("Coin")

    # Flet passes over a frame of an unknown kind, so these weigh what a file would and do nothing.
    send = "(size) => line.send(new Uint8Array(size).fill(9, 0, 1))"
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.evaluate(send, SMALL_FILE)
    phone.tap("Settings").sees("Reduced motion")
    assert sockets == []
    page.evaluate(send, 2 * SMALL_FILE)
    phone.sees("a file has at most 32 MB", "Reduced motion").tap("Back").sees("Coin")
    assert len(sockets) == 1
