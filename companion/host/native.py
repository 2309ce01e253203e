"""The app as `flet build` packs it: one window or phone screen, which also serves the seats."""

import asyncio
import os
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import flet as ft
from fastapi import FastAPI
from fastapi.responses import RedirectResponse

from companion.app.awake import keep_computer_awake
from companion.app.devices import language_on
from companion.app.devices.window import Window, system_languages
from companion.app.host import Host, Network, Origin, has_window
from companion.app.main import ask, open_app
from companion.app.visit import visit
from companion.engine.errors import Refusal
from companion.engine.language import best_language
from companion.engine.messages import joined, message
from companion.host.opening import AGAIN, open_room
from companion.host.origins import origins
from companion.paths import ASSETS
from companion.storage.location import usual_path
from companion.storage.platform import Platform
from companion.tables.room import Room
from companion.web.flet_host.uvicorn_server import Server
from companion.web.listening import EVERYWHERE, USUAL_PORT, listen
from companion.web.server import create_server

ON_A_PHONE = os.environ.get("FLET_PLATFORM") in ("android", "ios")
RETRY_SECONDS = 2.0
PLATFORM = Platform(has_commands=False)


class Seats:
    """The server for the players' phones and the TV."""

    def __init__(self, address: str, port: int) -> None:
        self.address, self.port = address, port
        self._running: tuple[Server, asyncio.Task[None]] | None = None
        self._changing = asyncio.Lock()

    def origins(self) -> list[Origin]:
        # A phone may not let an app list its adapters.
        with suppress(OSError):
            return origins(self.address, self.port) if self._running else []
        return []

    async def start(self, app: FastAPI) -> None:
        """Afresh each time: iOS takes a sleeping app's sockets away, and they still look open."""
        async with self._changing:
            await self.stop()
            try:
                listener = listen(self.address, self.port)
            except Refusal:
                reason = message("Phones cannot join: port {port} is in use or not allowed.", port=self.port)
                raise Refusal(reason) from None
            self.port, server = listener.getsockname()[1], Server(app)
            self._running = server, asyncio.create_task(server.serve([listener]))

    async def stop(self) -> None:
        if self._running:
            (server, serving), self._running = self._running, None
            # One that is told before it has started would keep its port.
            while not (server.started or serving.done()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            server.should_exit = True
            with suppress(OSError):
                await serving


class Device:
    """It outlasts a page, since Android may build the screen anew and keep the process."""

    def __init__(self, seats: Seats, path: Path, lasting: AsyncExitStack) -> None:
        self.seats, self.path, self._lasting = seats, path, lasting
        self._opened: tuple[Host, FastAPI] | None = None
        self._slept = False

    async def open(self, page: ft.Page) -> None:
        spoken = await system_languages(page)
        # The choice from Settings is kept in the database, so a fault in opening that is told in the system's language.
        self._opened = self._opened or await self._serve(
            await open_room(page, self.path, PLATFORM, best_language(spoken))
        )
        host, app = self._opened
        window = Window(host.room.database, spoken)
        while True:
            try:
                await self.seats.start(app)
                break
            except Refusal as refusal:
                language = language_on(window, (await window.recall()).get("language"))
                if await ask(page, language, refusal.reason, [AGAIN, message("Use another port")]) != AGAIN:
                    self.seats.port = 0
        page.on_app_lifecycle_state_change = partial(self._follow, app)
        await open_app(host, page, window, trusted=True)

    async def _serve(self, room: Room) -> tuple[Host, FastAPI]:
        network = Network(self.seats.origins, serves_app=find_spec("flet_web") is not None)
        host, app = Host(room, network), create_server(room, network.urls)
        self._lasting.callback(room.database.close)
        self._lasting.callback(room.close)
        if network.serves_app:
            from companion.host.serving import mount_app
            from companion.web.flet_host.serving import client_running

            mount_app(app, host)
            await self._lasting.enter_async_context(client_running())
        else:
            app.add_route("/", lambda _: RedirectResponse("/join"))
        if not ON_A_PHONE:
            self._lasting.callback(asyncio.create_task(keep_computer_awake(room.database)).cancel)
        self._lasting.push_async_callback(self.seats.stop)
        return host, app

    async def _follow(self, app: FastAPI, event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state == ft.AppLifecycleState.PAUSE:
            self._slept = True
        elif event.state == ft.AppLifecycleState.RESUME and self._slept:
            self._slept = False
            while not self._slept:
                try:
                    await self.seats.start(app)
                    break
                except Refusal as refusal:
                    visit().say(joined([refusal.reason, message("Trying again.")]))
                    await asyncio.sleep(RETRY_SECONDS)


def database_path() -> Path:
    """A desktop app shares its games with the `companion` command. A phone's are in the app's own folder."""
    return Path(os.environ["FLET_APP_STORAGE_DATA"], "companion.db") if ON_A_PHONE else usual_path()


async def run() -> None:
    if not has_window():
        raise SystemExit("There is no display to open a window on. Use the `companion` command.")
    seats = Seats(os.environ.get("COMPANION_HOST") or EVERYWHERE, int(os.environ.get("COMPANION_PORT") or USUAL_PORT))
    async with AsyncExitStack() as lasting:
        await ft.run_async(Device(seats, database_path(), lasting).open, assets_dir=str(ASSETS))
