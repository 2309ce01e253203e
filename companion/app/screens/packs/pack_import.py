"""Bringing a pack in from a file, and looking it over before it is kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

import flet as ft

from companion.app.guard import component
from companion.app.screens.packs import cards
from companion.app.screens.records import importing
from companion.app.screens.records.parts import Report, Work
from companion.app.visit import visit
from companion.app.widgets.buttons import link
from companion.app.widgets.layout import covered
from companion.app.widgets.words import heading, quiet
from companion.engine.errors import Malformed, require
from companion.engine.messages import message
from companion.engine.names import LONGEST_NAME, quoted
from companion.games.killers.editing import changed
from companion.games.killers.pack import UNNAMED, Card, Pack
from companion.storage import pack_shelf
from companion.storage.exchange.packs import PackFile, read_pack
from companion.storage.exchange.sheets import EncodingNeeded, code_page_samples

PAGE = 20


@ft.observable
@dataclass(eq=False)
class Reading:
    """A file, and how it is being read. `found` is None until the user has chosen its encoding, if they must."""

    source: str
    data: bytes
    samples: Mapping[str, str]  # by code page
    encoding: str | None = None
    found: PackFile | None = None
    picking: bool = False

    async def read(self, encoding: str | None) -> None:
        try:
            self.found = await visit().database.platform.compute(_read, self.data, self.source, encoding)
        except EncodingNeeded:
            if not self.samples:
                raise
        self.encoding, self.picking = encoding, False


def _read(data: bytes, file_name: str, encoding: str | None) -> PackFile:
    """A plain spreadsheet does not name its pack, so the file does."""
    found = read_pack(data, file_name, encoding)
    if found.pack.name == UNNAMED:
        with suppress(Malformed):
            return replace(found, pack=changed(found.pack, name=PurePath(file_name).stem[:LONGEST_NAME]))
    return found


async def preview_file(work: Work, name: str, data: bytes) -> None:
    async with work.doing(
        message("Reading the file…"), message("Nothing was imported from {file}.", file=quoted(name))
    ):
        reading = Reading(name, data, await visit().database.platform.compute(code_page_samples, data))
        await reading.read(None)
        work.open(lambda: _Preview(reading, work))


@component
def _Preview(reading: Reading, work: Work) -> ft.Control:
    most, set_most = ft.use_state(PAGE)
    if reading.found is None:
        letters = importing.code_pages(reading.samples, None, reading.read)
        return importing.Preview(message("Which letters?"), letters, message("Add"), None, work.close)
    pack = reading.found.pack
    every: list[Card] = [*pack.killers, *pack.events]

    def pick(picking: bool) -> None:
        reading.picking = picking

    change = importing.setting(message("Letters"), importing.code_page_name(reading.encoding), lambda: pick(True))
    body = [
        heading(pack.name, 20),
        quiet(cards.contents(pack), 14),
        change if reading.samples else None,
        importing.remarks(reading.found.notes),
        *map(cards.face, every[:most]),
        link(message("Show more"), lambda: set_most(most + 4 * PAGE)) if len(every) > most else None,
    ]
    page = importing.Preview(
        message("Add this pack?"), body, message("Add the pack"), lambda: _add(work, pack), work.close
    )
    if not reading.picking:
        return covered(page, None)
    return covered(
        page, importing.code_page_sheet(reading.samples, reading.encoding, reading.read, lambda: pick(False))
    )


async def _add(work: Work, pack: Pack) -> None:
    database = visit().database

    async def undo() -> None:
        async with work.doing(message("Taking it back…"), message("The pack stays.")):
            unchanged = (await database.read(pack_shelf.kept)).get(key, added) == added
            require(unchanged, message("It has been edited since. Open it to delete it."))
            await database.write(pack_shelf.drop, key)
            work.report = Report(message("The import is taken back."))

    async with work.doing(message("Adding…"), message("Nothing was imported.")):
        key = await database.write(pack_shelf.add, pack)
        added = (await database.read(pack_shelf.kept))[key]
        work.report = Report(message("Added the pack {name}.", name=quoted(added.name)), undo=undo)
