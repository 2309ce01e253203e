import gzip
import os
import re
import shutil
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import flet as ft
import flet_web
import httpx
import msgpack
import pytest
import uvicorn
from fastapi import FastAPI
from playwright.sync_api import Page, expect, sync_playwright
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from companion.app.theme import FONTS
from companion.paths import ASSETS
from companion.web.client import client_running, mount_client
from companion.web.door import same_origin

WEB = Path(flet_web.get_package_web_dir())
REGISTER = b"\0" + msgpack.packb([1, {"session_id": "", "page_name": "", "page": {"route": "/tv/ABCD"}}])


@contextmanager
def serving(port: int = 0) -> Iterator[int]:
    app = FastAPI(lifespan=lambda _: client_running())
    app.get("/api/health")(lambda: "ok")
    mount_client(app, lambda page: page.add(ft.Text(f"Hello at {page.route}")))
    server = uvicorn.Server(uvicorn.Config(app, ws="wsproto", log_config=None))
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(10)
    assert not thread.is_alive(), "the server did not stop"


@pytest.fixture(scope="module")
def port() -> Iterator[int]:
    with serving() as port:
        yield port


@pytest.fixture
def http(port: int) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, follow_redirects=True, timeout=30) as http:
        yield http


@pytest.mark.parametrize("path", ["/", "/table/ABCD", "/tv/ABCD?x=1.5", "/fonts"])
def test_any_screens_address_loads_the_app(http: httpx.Client, path: str) -> None:
    page = http.get(path)
    assert page.status_code == 200
    assert page.headers["Content-Type"].startswith("text/html")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    assert page.headers["Referrer-Policy"] == "no-referrer"
    for part in "<title>Companion</title>", "flet.noCdn=true", "#14121A":
        assert part in page.text


@pytest.mark.parametrize("path", ["/missing.png", "/api/missing", "/%2e%2e/pyproject.toml"])
def test_what_is_not_there_is_not_found(http: httpx.Client, path: str) -> None:
    assert http.get(path).status_code == 404


def test_the_manifest_names_the_app_and_its_icons_exist(http: httpx.Client) -> None:
    manifest = http.get("/manifest.json").json()
    assert (manifest["name"], manifest["short_name"]) == ("Companion", "Companion")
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


@pytest.mark.parametrize("browser", [True, False])
def test_a_socket_runs_the_app(port: int, browser: bool) -> None:
    with connect(f"ws://127.0.0.1:{port}/ws", origin=f"http://127.0.0.1:{port}" if browser else None, proxy=None) as ws:
        ws.send(REGISTER)
        assert b"Companion" in ws.recv(10)
        assert b"Hello at /tv/ABCD" in ws.recv(10)


def test_a_socket_from_another_site_is_refused(port: int) -> None:
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{port}/ws", origin="http://other.example", proxy=None)


def test_a_socket_that_never_registers_does_not_hold_up_shutdown() -> None:
    with serving() as port, connect(f"ws://127.0.0.1:{port}/ws", proxy=None):
        pass


@pytest.fixture
def page() -> Iterator[Page]:
    quiet = ["background-networking", "component-update", "sync", "quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("COMPANION_BROWSER") or shutil.which("chromium"),
            args=["--no-first-run", *(f"--disable-{feature}" for feature in quiet)],
        )
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.set_default_timeout(90_000)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        yield page
        browser.close()


def test_a_page_that_has_waited_long_comes_back_by_itself(page: Page) -> None:
    def shows_the_table() -> None:
        page.locator("flt-semantics-placeholder").dispatch_event("click")
        expect(page.get_by_text("Hello at /table/ABCD")).to_be_visible(timeout=90_000)

    with serving() as port:
        page.goto(f"http://127.0.0.1:{port}/table/ABCD")
        shows_the_table()
        # Stands in for minutes of doubling: Flet's next attempt is as good as never.
        page.evaluate("() => { window.WebSocket = class extends EventTarget { static OPEN = 1; readyState = 0 } }")
    with serving(port):
        page.wait_for_event("load")
        shows_the_table()
        assert page.title() == "Companion"
