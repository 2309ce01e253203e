"""Serves Flet's web client, and everything it asks for, with no internet."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import flet as ft
import flet_web  # type: ignore[import-untyped, unused-ignore]
from fastapi import FastAPI, WebSocket, status
from fastapi.responses import RedirectResponse
from flet_web.fastapi import FletApp, app_manager  # type: ignore[import-untyped, unused-ignore]
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.paths import ASSETS
from companion.web.door import same_origin
from companion.web.static import INDEX, AppFiles

NAME = "Companion"
DESCRIPTION = "A game-master's app for games played on a real table"
BACKGROUND = "#14121A"

HEADERS = {
    # Also stops the one request that the client still makes to a CDN.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:",
    # The referee's link carries the key.
    "Referrer-Policy": "no-referrer",
    # Flet's file names carry no version, so a browser keeps its copy but asks whether it is still good.
    "Cache-Control": "no-cache",
}
FALLBACK_FONTS = "/fonts/fallback/"
CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")
SECONDS_TO_REGISTER = 20


@asynccontextmanager
async def client_running() -> AsyncIterator[None]:
    """Keeps Flet's sessions tidy. Enter it in the app's lifespan."""
    await app_manager.start()
    try:
        yield
    finally:
        await app_manager.shutdown()


def mount_client(app: FastAPI, main: Callable[[ft.Page], object]) -> None:
    """Serves the Flet app `main` on every path that `app` has not taken, so call it last."""
    web = Path(flet_web.get_package_web_dir())
    fonts = {file.stem: file.name for file in (ASSETS / "fonts" / "fallback").glob("*")}

    @app.websocket("/ws")
    async def session(websocket: WebSocket) -> None:
        if same_origin(websocket.headers):
            await _run_session(websocket, main)
        else:
            await websocket.close(status.WS_1008_POLICY_VIOLATION)

    @app.get("/assets/fonts/{family}/{version}/{piece}", include_in_schema=False)
    async def fallback_font(family: str) -> RedirectResponse:
        """Flutter asks here for a piece of a Noto family when it meets a character that it cannot draw."""
        # After a 404 it would ask again at every repaint, so a family that we lack gets some font too.
        file = fonts.get("cjk" if family in CJK_FAMILIES else family, "notosans.woff2")
        return RedirectResponse(FALLBACK_FONTS + file)

    app.mount("/", _with_headers(AppFiles([ASSETS, web], _patched_files(web))))


async def _run_session(websocket: WebSocket, main: Callable[[ft.Page], object]) -> None:
    # Flet waits for ever on a socket that ends before it has registered, and the server's shutdown waits with it.
    loop = asyncio.get_running_loop()
    deadline = asyncio.timeout(SECONDS_TO_REGISTER)

    async def receive() -> Message:
        message = await websocket.receive()
        if message["type"] == "websocket.disconnect" and deadline.when() is not None:
            deadline.reschedule(loop.time() + 0.1)
        return message

    async def send(message: Message) -> None:
        if message["type"] == "websocket.send" and deadline.when() is not None:
            deadline.reschedule(None)
        await websocket.send(message)

    flet_app = FletApp(loop=loop, executor=app_manager.executor, main=main, before_main=_name_page)
    with suppress(TimeoutError):
        async with deadline:
            await flet_app.handle(WebSocket(websocket.scope, receive, send))


def _name_page(page: ft.Page) -> None:
    page.title = NAME


def _patched_files(web: Path) -> dict[str, bytes]:
    """The client's files that name the app or say where its fonts and renderer are."""
    names = INDEX, "manifest.json", "assets/FontManifest.json"
    with tempfile.TemporaryDirectory() as folder:
        index, manifest, fonts = (shutil.copyfile(web / name, Path(folder, Path(name).name)) for name in names)
        flet_web.patch_index_html(index, "/", "/ws", NAME, DESCRIPTION, no_cdn=True)
        flet_web.patch_manifest_json(manifest, NAME, NAME, DESCRIPTION, BACKGROUND, BACKGROUND)
        flet_web.patch_font_manifest_json(fonts)
        head = Path(__file__).with_name("client_head.html").read_bytes()
        contents = index.read_bytes().replace(b"</head>", head + b"</head>"), manifest.read_bytes(), fonts.read_bytes()
    return dict(zip(names, contents, strict=True))


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if scope["path"].startswith(FALLBACK_FONTS):
                    # Many pieces lead to one file, which should be fetched once.
                    headers["Cache-Control"] = "max-age=86400"
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
