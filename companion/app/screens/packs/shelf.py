"""The list of packs, and the two ways to get another: a file, or an empty one."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.app import theme
from companion.app.files import pick_file
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.packs.cards import NOT_THE_PUBLISHERS, contents
from companion.app.screens.packs.pack_import import preview_file
from companion.app.screens.records.parts import Work, progress
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.layout import art, column, covered, entry, screen
from companion.app.widgets.words import quiet, section, written
from companion.engine.messages import joined, message
from companion.games.killers.pack import OUR_CARDS, Pack, starter_pack
from companion.games.killers.starter import worded
from companion.storage import pack_shelf

STARTER = "starter"
SET_UP = "/new/killers"
# The key under which the page keeps the half-filled set-up while the referee is in the pack editor.
UNFINISHED = "killers set-up"
FILES = message(
    "Import a spreadsheet (CSV or xlsx) with the columns name, health, attack and block, or a pack that someone"
    " exported. Killers typed in at a draft can be kept as a pack too."
)


def open_pack(key: str) -> None:
    visit().go(f"/packs/{quote(key, safe='')}")


async def keep_and_open(pack: Pack) -> None:
    open_pack(await visit().database.write(pack_shelf.add, pack))


@component
def Shelf() -> ft.Control:
    here, work = visit(), use_own(Work)
    packs = use_loaded(lambda: here.database.read(pack_shelf.kept), [work.changes])
    if packs is None:
        return ft.Container()

    def listed(key: str, pack: Pack) -> ft.Control:
        return entry(pack.name, contents(pack), lambda: open_pack(key), ft.Icon(ft.Icons.STYLE, color=theme.ACCENT))

    starter = starter_pack()
    note = joined([NOT_THE_PUBLISHERS, contents(starter)])
    body = [
        entry(worded(starter.name, starter=True), note, lambda: open_pack(STARTER), art("games/killers", 44)),
        section(message("Your packs")),
        *(listed(key, pack) for key, pack in packs.items()),
        quiet(FILES if packs else joined([message("None yet."), FILES]), 14),
    ]
    new = button(message("New pack"), lambda: keep_and_open(Pack(name=written(OUR_CARDS))))
    actions = grid([new, button(message("Import a file"), pick_file(partial(preview_file, work)), "main")], 2)
    came_from = SET_UP if here.page.session.store.get(UNFINISHED) else "/"
    page = screen(message("Killers packs"), body, lambda: here.go(came_from), column([progress(work), actions]))
    return covered(page, work.sheet() if work.sheet else None)
