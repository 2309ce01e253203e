"""The list of packs, and the two ways to get another: a file, or an empty one."""

from contextlib import suppress
from pathlib import PurePath
from urllib.parse import quote

import flet as ft

from companion.app import theme
from companion.app.files import pick_file
from companion.app.guard import component, use_loaded
from companion.app.screens.packs.cards import NOT_THE_PUBLISHERS, contents
from companion.app.screens.packs.forms import fault
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.layout import art, card, column, entry, screen
from companion.app.widgets.words import quiet, section
from companion.engine.errors import Malformed, Refusal
from companion.engine.words import LONGEST_NAME, quoted
from companion.games.killers.editing import changed
from companion.games.killers.pack import UNNAMED, Pack, starter_pack
from companion.storage import pack_shelf
from companion.storage.packs import read_pack

STARTER = "starter"
SET_UP = "/new/killers"
FILES = (
    "Import a spreadsheet (CSV or xlsx) with the columns name, health, attack and block, or a pack that someone"
    " exported. Killers typed in at a draft can be kept as a pack too."
)


def open_pack(key: str) -> None:
    visit().go(f"/packs/{quote(key, safe='')}")


async def keep_and_open(pack: Pack) -> None:
    open_pack(await visit().database.write(pack_shelf.add, pack))


@component
def Shelf() -> ft.Control:
    here = visit()
    packs = use_loaded(lambda: here.database.read(pack_shelf.kept), [])
    refused, set_refused = ft.use_state("")
    if packs is None:
        return ft.Container()

    async def bring(name: str, data: bytes) -> None:
        try:
            await keep_and_open(await here.database.platform.compute(_read, data, name))
        except Refusal as refusal:
            set_refused(f"Nothing was imported from {quoted(name)}: {refusal}")

    def listed(key: str, pack: Pack) -> ft.Control:
        return entry(pack.name, contents(pack), lambda: open_pack(key), ft.Icon(ft.Icons.STYLE, color=theme.ACCENT))

    starter = starter_pack()
    note = f"{NOT_THE_PUBLISHERS} {contents(starter)}"
    body = [
        entry(starter.name, note, lambda: open_pack(STARTER), art("games/killers", 44)),
        section("Your packs"),
        *(listed(key, pack) for key, pack in packs.items()),
        quiet(FILES if packs else f"None yet. {FILES}", 14),
    ]
    new = button("New pack", lambda: keep_and_open(Pack()))
    foot = column(
        [card(fault(refused)) if refused else None, grid([new, button("Import a file", pick_file(bring), "main")], 2)]
    )
    return screen("Killers packs", body, lambda: here.go(SET_UP), foot)


def _read(data: bytes, file_name: str) -> Pack:
    """A plain spreadsheet does not name its pack, so the file does."""
    pack = read_pack(data, file_name).pack
    with suppress(Malformed):
        return changed(pack, name=PurePath(file_name).stem[:LONGEST_NAME]) if pack.name == UNNAMED else pack
    return pack
