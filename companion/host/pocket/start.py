"""Where the app starts inside a browser. site/worker.js calls this, and stands for the page."""

import json
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import Protocol

from companion.host.imports import lasting

with lasting():
    import flet as ft

    from companion.app.devices import language_on
    from companion.app.devices.browser import Browser
    from companion.app.host import Host, Whereabouts
    from companion.app.main import open_app
    from companion.engine.messages import Text, message
    from companion.host.opening import open_room
    from companion.storage.platform import Platform

PLATFORM = Platform(
    has_threads=False,
    has_commands=False,
    journal_mode="TRUNCATE",
    disk=message("this browser's storage"),
    has_paths=False,
)

PLACE = message("Your games are in this browser, on this device alone. Clearing the browser's data deletes them.")
AT_RISK = message(
    "This browser has not promised to keep them, and may delete them if space runs short or you stay away for a week."
    " Add Companion to your home screen, and export the archive after each night."
)


class Tab(Protocol):
    """What only the page can do."""

    greeting: str

    def tell_device(self, message: str) -> None:
        """Both are JSON, from and for web/flet_host/device.js."""

    def keeps_storage(self) -> Awaitable[bool]:
        """Asks the browser never to delete the games by itself, and gives its answer."""

    def offer_file(self, name: str, data: bytes) -> Awaitable[str]:
        """Gives "shared", "saved" or "cancelled"."""


def run(folder: str, tab: Tab) -> None:
    """Whatever is written under `folder` goes to the browser's storage."""

    async def main(page: ft.Page) -> None:
        device = Browser(json.loads(tab.greeting), lambda order: tab.tell_device(json.dumps(order)))
        language = language_on(device, (await device.recall()).get("language"))
        room = await open_room(page, Path(folder, "companion.db"), PLATFORM, language)
        host = Host(room, None, partial(_save_file, tab), partial(_whereabouts, tab))
        await open_app(host, page, device, trusted=True)

    ft.run(main)


async def _save_file(tab: Tab, name: str, data: bytes) -> Text | None:
    said = {
        "shared": message("The file was shared."),
        "saved": message("The file is {file}, in your downloads.", file=name),
    }
    return said.get(await tab.offer_file(name, data))


async def _whereabouts(tab: Tab) -> Whereabouts:
    return Whereabouts(PLACE, "" if await tab.keeps_storage() else AT_RISK)
