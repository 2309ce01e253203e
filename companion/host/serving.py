"""Puts the app and the web server together, and runs them until stopped."""

# Naming `ft.Page` would load Flet's controls.
from __future__ import annotations

import asyncio
import io
import os
import socket
import sys
import webbrowser
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from urllib.parse import quote

import flet as ft
import qrcode
from fastapi import FastAPI

from companion.app.awake import keep_computer_awake
from companion.app.devices.browser import Browser
from companion.app.host import Host, Network, has_window
from companion.engine.errors import require
from companion.host.origins import origins
from companion.paths import ASSETS
from companion.storage.database import Database
from companion.tables.room import Room
from companion.web.flet_host.connection import PageConnection
from companion.web.flet_host.serving import client_running, mount_client, warm_up
from companion.web.flet_host.uvicorn_server import Server, event_loop
from companion.web.listening import EVERYWHERE
from companion.web.server import create_server
from companion.web.static import AppFiles


def host_on(listener: socket.socket, address: str, database: Path | None, opening: str | None) -> None:
    require(opening != "window" or has_window(), "There is no display to open a window on. Leave --window out.")
    with closing(Database(database)) as opened:
        port = listener.getsockname()[1]
        network = Network(partial(origins, address, port))
        host = Host(Room(opened), network)
        here = f"http://localhost:{port}" if address == EVERYWHERE else network.origins()[0].url
        with event_loop() as runner:
            runner.run(_run(host, listener, here, opening))


def mount_app(app: FastAPI, host: Host) -> AppFiles:
    return mount_client(
        app,
        partial(_open_page, host),
        lambda page: _screens().is_referees(page),
        lambda page, text: _screens().tell(page, text),
    )


def _screens() -> ModuleType:
    """Imported when the first is opened, so that the server answers, and a browser starts on the client, sooner."""
    return import_module("companion.app.main")


async def _open_page(host: Host, page: ft.Page, connection: PageConnection) -> None:
    await _screens().open_app(host, page, Browser(connection.greeting, connection.tell_device))


async def _open_window(host: Host, page: ft.Page) -> None:
    from companion.app.devices.window import Window, system_languages

    await _screens().open_app(host, page, Window(host.room.database, await system_languages(page)), trusted=True)


async def _run(host: Host, listener: socket.socket, here: str, opening: str | None) -> None:
    link = f"/?key={quote(host.room.key, safe='')}"
    app = create_server(host.room, host.network.urls if host.network else list)
    files, server = mount_app(app, host), Server(app)
    server.take_signals()
    async with client_running():
        _greet(host, here, link)
        chores = [keep_computer_awake(host.room.database), _open(host, here + link, opening, server)]
        if listener.getsockname()[0] not in ("127.0.0.1", "::1"):
            chores.append(warm_up(files))
        tasks = [asyncio.create_task(chore) for chore in chores]
        await server.serve([listener])
        for task in tasks:
            task.cancel()
        host.room.close()


async def _open(host: Host, link: str, opening: str | None, server: Server) -> None:
    if opening == "window":
        # Flet takes the signals as it starts, and keeps them even if it fails. Its handlers stop no server.
        asyncio.get_running_loop().call_soon(server.take_signals)
        try:
            await ft.run_async(partial(_open_window, host), assets_dir=str(ASSETS))
        except Exception as error:
            print(f"The window could not be opened ({error}). Use the link above.", file=sys.stderr)
        else:
            server.should_exit = True
    # Without a screen, Linux would start a text browser over this terminal.
    elif opening and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)):
        await asyncio.to_thread(webbrowser.open, link)


def _greet(host: Host, here: str, link: str) -> None:
    urls = [origin.url for origin in host.network.origins()] if host.network else []
    print(f"Companion is ready. Games are kept in {host.room.database.path}\n")
    print(f"The referee's link: {here}{link}")
    if urls:
        for url in urls:
            if url != here:
                print(f"From another device: {url}{link}")
        _print_qr_code(urls[0] + link)
    else:
        print("This computer is on no network, so phones cannot join. One device can do everything.")
    print("Press Ctrl+C to stop. Every move is already saved.", flush=True)


def _print_qr_code(link: str) -> None:
    code = qrcode.QRCode(border=2, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(link)
    code.print_ascii(drawn := io.StringIO(), invert=True)
    try:
        # Output that Windows sends to a file or a pipe is in a code page, and most of those have no blocks.
        drawn.getvalue().encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        print("\nThis output cannot show the link's QR code. To see it, start Companion straight from a terminal.")
    else:
        print("\nThe referee can scan this with their phone. It carries the key, so it is not for the players.")
        print(drawn.getvalue(), end="")
