"""Puts the app and the web server together, and runs them until stopped."""

import asyncio
import errno
import os
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import flet as ft
import qrcode
import uvicorn
from fastapi import FastAPI

from companion.app.host import Host, Origin
from companion.app.main import open_app
from companion.engine.errors import Refusal
from companion.paths import ASSETS
from companion.storage.database import Database
from companion.tables.room import Room
from companion.web.addresses import addresses
from companion.web.client import client_running, mount_client
from companion.web.server import create_server

EVERYWHERE = "0.0.0.0"


def serve(address: str | None, port: int, database: Path | None, opening: Literal["browser", "window"] | None) -> None:
    with listen(address or EVERYWHERE, port) as listener, closing(Database(database)) as opened:
        port = listener.getsockname()[1]
        only = (
            None
            if address in (None, "", EVERYWHERE)
            else f"http://{f'[{address}]' if ':' in str(address) else address}:{port}"
        )
        host = Host(Room(opened), lambda: [Origin(only)] if only else _origins(port))
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(host, listener, only or f"http://localhost:{port}", opening))


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=1024)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            reason = "it is in use. If Companion is already running, use that one; or choose another with --port"
        elif number == errno.EACCES:
            reason = "it needs more rights. Choose one above 1023 with --port"
        else:
            reason = f"{address} is not an address of this computer. Mend --host, or leave it out"
        raise Refusal(f"Cannot listen on port {port}: {reason}.") from None
    # Inherited by each connection. Without it a small reply waits 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _origins(port: int) -> list[Origin]:
    return [Origin(f"http://{address.ip}:{port}", address.adapter) for address in addresses()]


async def _run(host: Host, listener: socket.socket, here: str, opening: str | None) -> None:
    link = f"/?key={quote(host.room.key, safe='')}"

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with client_running():
            _greet(host, here, link)
            opener = asyncio.create_task(_open(host, here + link, opening, stop))
            yield
            opener.cancel()
            host.room.close()

    def stop() -> None:
        server.should_exit = True

    app = create_server(host.room, lifespan)
    mount_client(app, partial(open_app, host))
    # No access log, since addresses carry keys and tokens.
    config = uvicorn.Config(
        app, ws="wsproto", access_log=False, proxy_headers=False, log_level="error", timeout_graceful_shutdown=2
    )
    server = uvicorn.Server(config)
    await server.serve([listener])


async def _open(host: Host, link: str, opening: str | None, stop: Callable[[], None]) -> None:
    if opening == "window":
        try:
            await ft.run_async(partial(open_app, host, trusted=True), assets_dir=str(ASSETS))
        except Exception as error:
            print(f"The window could not be opened ({error}). Use the link above.", file=sys.stderr)
        else:
            stop()
    # Without a screen, Linux would start a text browser over this terminal.
    elif opening and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)):
        await asyncio.to_thread(webbrowser.open, link)


def _greet(host: Host, here: str, link: str) -> None:
    origins = [origin.url for origin in host.origins()]
    print(f"Companion is ready. Games are kept in {host.room.database.path}\n")
    print(f"The referee's link: {here}{link}")
    if origins:
        for origin in origins:
            if origin != here:
                print(f"From another device: {origin}{link}")
        print("\nThe referee can scan this with their phone. It carries the key, so it is not for the players.")
        code = qrcode.QRCode(border=2, error_correction=qrcode.ERROR_CORRECT_L)
        code.add_data(origins[0] + link)
        code.print_ascii(invert=True)
    else:
        print("This computer is on no network, so phones cannot join. One device can do everything.")
    print("Press Ctrl+C to stop. Every move is already saved.", flush=True)
