"""Serves Flet's web client, and everything it asks for, with no internet."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import flet as ft
import flet_web  # type: ignore[import-untyped, unused-ignore]
from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from flet_web.fastapi import app_manager  # type: ignore[import-untyped, unused-ignore]
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.paths import ASSETS
from companion.web.client_socket import Screens
from companion.web.static import INDEX, AppFiles

NAME = "Companion"
DESCRIPTION = "A game-master's app for games played on a real table"
BACKGROUND = "#14121A"

HEADERS = {
    # Also stops the one request that the client still makes to a CDN.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:",
    # The referee's link carries the key.
    "Referrer-Policy": "no-referrer",
    # Our own files' names carry no version, so a browser keeps its copy but asks whether it is still good.
    "Cache-Control": "no-cache",
}
FALLBACK_FONTS = "/fonts/fallback/"
CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")
# Flet's files under an address that changes with them, so that a browser need never ask twice.
VERSIONED = f"/client-{ft.__version__}/"
ICON_FONT = "assets/fonts/MaterialIcons-Regular.otf"
# The app's own, as in its theme. Named here, they arrive with the client and not after it has connected.
FONTS = {"Sans": "/fonts/sans.ttf", "Bold": "/fonts/sans-bold.ttf", "Serif": "/fonts/serif-bold.ttf"}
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
    main: Callable[[ft.Page], object],
    is_referees: Callable[[ft.Page], bool] = lambda _: False,
    tell: Callable[[ft.Page, str], None] = lambda *_: None,
) -> AppFiles:
    """Serves the Flet app `main` on every path that `app` has not taken, so call it last."""
    web = Path(flet_web.get_package_web_dir())
    fonts = {file.stem: file.name for file in (ASSETS / "fonts" / "fallback").glob("*")}
    app.router.add_websocket_route("/ws", Screens(main, _name_page, is_referees, tell).serve)

    @app.get("/assets/fonts/{family}/{version}/{piece}", include_in_schema=False)
    async def fallback_font(family: str) -> RedirectResponse:
        """Flutter asks here for a piece of a Noto family when it meets a character that it cannot draw."""
        # After a 404 it would ask again at every repaint, so a family that we lack gets some font too.
        file = fonts.get("cjk" if family in CJK_FAMILIES else family, "notosans.woff2")
        return RedirectResponse(FALLBACK_FONTS + file)

    files = AppFiles([ASSETS, web], _patched_files(web))
    app.mount(VERSIONED, _with_headers(files))
    app.mount("/", _with_headers(files))
    return files


async def warm_up(files: AppFiles) -> None:
    """Compresses the client before the first phone asks for it."""
    for name in HEAVY:
        await files.get_response(name, {"method": "GET", "headers": [(b"accept-encoding", b"gzip")]})


def _name_page(page: ft.Page) -> None:
    page.title = NAME


def _patched_files(web: Path) -> dict[str, bytes]:
    """The client's files that name the app or say where its fonts and renderer are."""
    with tempfile.TemporaryDirectory() as folder:
        index, manifest = (shutil.copyfile(web / name, Path(folder, name)) for name in (INDEX, "manifest.json"))
        flet_web.patch_index_html(index, "/", "/ws", NAME, DESCRIPTION, no_cdn=True)
        flet_web.patch_manifest_json(manifest, NAME, NAME, DESCRIPTION, BACKGROUND, BACKGROUND)
        page, described = index.read_text(encoding="utf-8"), json.loads(manifest.read_bytes())
    # In place of Flet's list, which has twenty more for formulas.
    fonts = {"MaterialIcons": VERSIONED + ICON_FONT, "Roboto": f"{VERSIONED}assets/fonts/roboto.woff2", **FONTS}
    families = [{"family": family, "fonts": [{"asset": f"..{url}"}]} for family, url in fonts.items()]
    head = Path(__file__).with_name("client_head.html").read_text(encoding="utf-8")
    head = head.replace("{{ client }}", VERSIONED).replace("{{ fonts }}", json.dumps(list(fonts.values())))
    page = page.replace("</head>", head + "</head>").replace('<script src="python.js"></script>', "")
    return {
        INDEX: page.replace('src="flutter_bootstrap.js"', f'src="{VERSIONED}flutter_bootstrap.js"').encode(),
        "manifest.json": json.dumps(described | {"start_url": "/", "orientation": "any"}).encode(),
        "assets/FontManifest.json": json.dumps(families).encode(),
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
