"""Serves Flet's web client, and everything it asks for, with no internet."""

from __future__ import annotations

import hashlib
import json
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path

import flet as ft
import flet_web  # type: ignore[import-untyped, unused-ignore]
from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from flet_web.fastapi import app_manager  # type: ignore[import-untyped, unused-ignore]
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.engine.language import ENGLISH, Language, languages
from companion.engine.messages import Text
from companion.paths import ASSETS
from companion.web.flet_host.client_files import (
    CLIENT,
    CONNECTION_SCRIPT,
    DESCRIPTION,
    DEVICE_SCRIPTS,
    ICON_FONT,
    LAST_RESORT,
    NAME,
    NOTICES_SCRIPT,
    POLICY,
    fallback_fonts,
    font_addresses,
    font_manifest,
    language_script,
    web_manifest,
    words_address,
    words_script,
)
from companion.web.flet_host.connection import PageConnection
from companion.web.flet_host.sockets import PageSockets
from companion.web.static import INDEX, AppFiles, Generated
from companion.web.translations import COOKIE

HEADERS = {
    "Content-Security-Policy": POLICY,
    # The referee's link carries the key.
    "Referrer-Policy": "no-referrer",
    # Our own files' names carry no version, so a browser keeps its copy but asks whether it is still good.
    "Cache-Control": "no-cache",
}
FALLBACK_FONTS = "/fonts/fallback/"
# Flet's files under an address that changes with them, so that a browser need never ask twice.
VERSIONED = f"/client-{ft.__version__}/"
# What Chrome loads, and then what Safari and Firefox do.
HEAVY = "main.dart.wasm", "canvaskit/skwasm.wasm", ICON_FONT, "main.dart.js", "canvaskit/canvaskit.wasm"


@asynccontextmanager
async def client_running() -> AsyncIterator[None]:
    """Keeps Flet's sessions tidy. Enter it before serving."""
    await app_manager.start()
    try:
        yield
    finally:
        await app_manager.shutdown()


def mount_client(
    app: FastAPI,
    main: Callable[[ft.Page, PageConnection], object],
    is_referees: Callable[[ft.Page], bool] = lambda _: False,
    tell: Callable[[ft.Page, Text], None] = lambda *_: None,
) -> AppFiles:
    """Serves the Flet app `main` on every path that `app` has not taken, so call it last."""
    fonts = fallback_fonts()
    app.router.add_websocket_route("/ws", PageSockets(main, page_version(), is_referees, tell).serve)

    @app.get("/assets/fonts/{family}/{version}/{piece}", include_in_schema=False)
    async def fallback_font(family: str) -> RedirectResponse:
        """Flutter asks here for a piece of a Noto family when it meets a character that it cannot draw."""
        return RedirectResponse(FALLBACK_FONTS + fonts.get(family, LAST_RESORT))

    files = AppFiles([ASSETS, CLIENT], _patched_files())
    app.mount(VERSIONED, _with_headers(files))
    app.mount("/", _with_headers(files))
    return files


async def warm_up(files: AppFiles) -> None:
    """Compresses the client before the first phone asks for it."""
    for name in HEAVY:
        await files.get_response(name, {"method": "GET", "headers": [(b"accept-encoding", b"gzip")]})


def page_version() -> str:
    """A page that was loaded under another version has to be loaded again."""
    return hashlib.sha256((ft.__version__ + _scripts()).encode()).hexdigest()[:16]


def _scripts() -> str:
    """They go into the page itself, which spares a request for each."""
    files = (*DEVICE_SCRIPTS, CONNECTION_SCRIPT)
    return "".join(f"<script>\n{file.read_text(encoding='utf-8')}</script>\n" for file in files)


def _patched_files() -> dict[str, Generated]:
    """The client's files that name the app or say where its fonts and renderer are."""
    with tempfile.TemporaryDirectory() as folder:
        index = shutil.copyfile(CLIENT / INDEX, Path(folder, INDEX))
        flet_web.patch_index_html(index, "/", "/ws", NAME, str(DESCRIPTION), no_cdn=True)
        page = index.read_text(encoding="utf-8")
    fonts = font_addresses(VERSIONED)
    head = Path(__file__).with_name("head.html").read_text(encoding="utf-8")
    notices = NOTICES_SCRIPT.read_text(encoding="utf-8")
    scripts = notices + CONNECTION_SCRIPT.read_text(encoding="utf-8")
    head = head.replace("{{ language }}", language_script(COOKIE)).replace("{{ notices }}", notices)
    head = head.replace("{{ client }}", VERSIONED).replace("{{ fonts }}", json.dumps(list(fonts.values())))
    head = head.replace("{{ version }}", page_version()).replace("{{ scripts }}", _scripts())
    page = page.replace("</head>", head + "</head>").replace('<script src="python.js"></script>', "")
    page = page.replace('src="flutter_bootstrap.js"', f'src="{VERSIONED}flutter_bootstrap.js"')

    def words_in(language: Language) -> Generated:
        """Made when a browser first asks, since that reads the catalogue."""
        made = cache(partial(words_script, scripts, language))
        return lambda _: made()

    return {
        INDEX: page.encode(),
        "manifest.json": partial(web_manifest, "/"),
        **{words_address(each): words_in(each) for each in languages().values() if each is not ENGLISH},
        "assets/FontManifest.json": font_manifest(fonts),
    }


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if scope["path"].startswith(FALLBACK_FONTS):
                    # Many pieces lead to one file, which should be fetched once.
                    headers["Cache-Control"] = "max-age=86400"
                elif scope["path"].startswith(VERSIONED):
                    headers["Cache-Control"] = "max-age=31536000, immutable"
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
