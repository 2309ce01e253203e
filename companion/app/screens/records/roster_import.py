"""Bringing a list of players in: pasted or from a file, and looked over before anyone is added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component
from companion.app.screens.records import importing
from companion.app.screens.records.parts import Work
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import column, covered, row, sheet
from companion.app.widgets.words import plain, quiet, section
from companion.engine.errors import Malformed
from companion.engine.messages import Text, joined, listed, message, plural
from companion.engine.names import quoted
from companion.storage.exchange import roster_files
from companion.storage.exchange.roster_files import Entry, Listing, Match
from companion.storage.exchange.sheets import Column, ColumnNeeded, EncodingNeeded, code_page_samples

PAGE = 40
MOST_COLUMNS = 60
MOST_NOTES_ON_TOP = 3


@ft.observable
@dataclass(eq=False)
class Reading:
    """A list, and how it is being read. It has no `listing` while the user has to choose letters or a column."""

    source: str  # the file's name, or nothing if it was pasted
    data: bytes
    samples: Mapping[str, str] = field(default_factory=dict)  # by code page
    encoding: str | None = None
    chosen: Sequence[int] = ()  # the columns of the names and the surnames, once the user has changed them
    columns: Sequence[Column] = ()
    listing: Listing | None = None
    matches: Sequence[Match] = ()
    left_out: frozenset[Entry] = frozenset()
    picking: Literal["", "letters", "names", "surnames"] = ""

    @property
    def used(self) -> Sequence[int]:
        return self.listing.used if self.listing else ()

    async def read(self, chosen: Sequence[int], encoding: str | None) -> None:
        """A refusal leaves everything as it was."""
        database, numbers = visit().database, [str(number) for number in chosen]
        try:
            listing = await database.platform.compute(
                roster_files.read_roster, self.data, self.source, numbers, encoding
            )
        except EncodingNeeded:
            if not self.samples:
                raise
        except ColumnNeeded as fault:
            if chosen:
                raise
            self.encoding, self.listing, self.columns, self.picking = encoding, None, fault.offered, ""
        else:
            self.matches = await database.read(roster_files.foresee, listing)
            self.chosen, self.encoding, self.columns, self.listing = chosen, encoding, listing.columns, listing
            self.left_out, self.picking = frozenset(), ""


async def preview_file(work: Work, name: str, data: bytes) -> None:
    async with work.doing(message("Reading the file…"), message("Nobody was imported from {name}.", name=quoted(name))):
        reading = Reading(name, data, await visit().database.platform.compute(code_page_samples, data))
        await reading.read((), None)
        work.open(lambda: _Preview(reading, work, work.close))


@ft.observable
@dataclass(eq=False)
class Pasted:
    """It outlasts its sheet, so that a tap beside that loses nothing."""

    text: str = ""
    fault: Text = ""


@component
def PasteSheet(pasted: Pasted, work: Work) -> ft.Control:
    def change(text: str) -> None:
        pasted.text, pasted.fault = text, ""

    async def go_on() -> None:
        reading = Reading("", pasted.text.encode(errors="replace"))
        try:
            await reading.read((), None)
        except Malformed as fault:
            pasted.fault = fault.reason
        else:
            work.open(lambda: _Preview(reading, work, lambda: work.open(lambda: PasteSheet(pasted, work)), pasted))

    body = [
        quiet(message("One on each line, with commas between them, or straight from a chat or a spreadsheet."), 14),
        text_field(message("Names"), pasted.text, change, multiline=True, min_lines=4, max_lines=6, autofocus=True),
        plain(pasted.fault, 14, color=theme.HARM) if pasted.fault else None,
        button(message("Next"), go_on if pasted.text.strip() else None, "main"),
    ]
    return sheet(message("Paste a list"), body, work.close)


@component
def _Preview(reading: Reading, work: Work, cancel: Action, pasted: Pasted | None = None) -> ft.Control:
    listing = reading.listing
    if listing is None and reading.columns:
        return importing.Preview(
            message("Where are the names?"), _columns(reading, "names"), message("Add"), None, cancel
        )
    if listing is None:
        letters = importing.code_pages(reading.samples, None, lambda name: reading.read((), name))
        return importing.Preview(message("Which letters?"), letters, message("Add"), None, cancel)
    new = [match for match in reading.matches if match.is_new]
    known = [match.name for match in reading.matches if not match.is_new]
    ticked = [match for match in new if match.entry not in reading.left_out]

    async def add() -> None:
        wanted = replace(listing, entries=[entry for entry in listing.entries if entry not in reading.left_out])
        async with work.doing(message("Adding…"), message("Nobody was added.")):
            enrolled = await visit().database.write(roster_files.enrol, wanted, reading.source)
            if pasted:
                pasted.text = ""
            words = plural("Added {count} player.", "Added {count} players.", len(enrolled.added))
            await importing.report_import(work, "roster", words, (), bool(enrolled.added))

    # A few notes go where they are seen. Many would push the names out of sight.
    notes, on_top = importing.remarks(listing.notes), len(listing.notes) <= MOST_NOTES_ON_TOP
    body = [
        _settings(reading),
        notes if on_top else None,
        _Newcomers(reading, new) if new else plain(message("Everyone on this list is on the roster already.")),
        column([section(message("Already on the roster")), quiet(listed(known), 14)]) if known else None,
        None if on_top else notes,
    ]
    label = plural("Add {count} player", "Add {count} players", len(ticked)) if ticked else message("Add")
    return covered(
        importing.Preview(message("Add these players?"), body, label, add if ticked else None, cancel), _picker(reading)
    )


def _settings(reading: Reading) -> ft.Control | None:
    def one(title: Text, value: Text, picking: Literal["letters", "names", "surnames"]) -> ft.Control:
        return importing.setting(title, value, lambda: setattr(reading, "picking", picking))

    titles = [_title(column) for number in reading.used for column in reading.columns if column.number == number]
    shown = []
    if titles:
        shown += [
            one(message("Names"), titles[0], "names"),
            one(message("Surnames"), joined(titles[1:]) or message("None"), "surnames"),
        ]
    if reading.samples:
        shown.append(one(message("Letters"), importing.code_page_name(reading.encoding), "letters"))
    return grid(shown, len(shown)) if shown else None


def _picker(reading: Reading) -> ft.Control | None:
    def close() -> None:
        reading.picking = ""

    if reading.picking == "letters":
        return importing.code_page_sheet(
            reading.samples, reading.encoding, lambda name: reading.read(reading.chosen, name), close
        )
    if reading.picking:
        title = message("Where are the names?") if reading.picking == "names" else message("Where are the surnames?")
        return sheet(title, _columns(reading, reading.picking), close, tall=True)
    return None


def _columns(reading: Reading, part: Literal["names", "surnames"]) -> list[ft.Control]:
    names, surnames = reading.used[:1], reading.used[1:]

    def choose(numbers: Sequence[int]) -> Action:
        return lambda: reading.read(numbers, reading.encoding)

    def one(column: Column) -> ft.Control:
        # Other names need not go with the same surnames.
        numbers = [column.number] if part == "names" else [*names, column.number]
        is_chosen = column.number in (names if part == "names" else surnames)
        return importing.option(_title(column), ", ".join(column.samples)[:120], is_chosen, choose(numbers))

    filled = [column for column in reading.columns if column.samples][:MOST_COLUMNS]
    if part == "names":
        return [one(column) for column in filled]
    none = importing.option(message("None"), message("The names are whole already"), not surnames, choose(names))
    return [none, *(one(column) for column in filled if column.number not in names)]


def _title(column: Column) -> Text:
    return column.heading[:100] or message("Column {number}", number=column.number)


@component
def _Newcomers(reading: Reading, new: Sequence[Match]) -> ft.Control:
    most, set_most = ft.use_state(PAGE)

    def leave_out(entries: frozenset[Entry]) -> Action:
        return lambda: setattr(reading, "left_out", entries)

    def one(match: Match) -> ft.Control:
        note = message("Another {name}", name=match.entry.name) if match.name != match.entry.name else ""
        flip = leave_out(reading.left_out ^ {match.entry})
        return importing.tick(match.name, note, match.entry not in reading.left_out, flip)

    if reading.left_out:
        every = link(message("Tick all"), leave_out(frozenset()))
    else:
        every = link(message("Tick none"), leave_out(frozenset(match.entry for match in new)))
    return column(
        [
            row([quiet(message("Tap a name to leave it out."), 14, expand=True), every]),
            *map(one, new[:most]),
            link(message("Show more of the {total:,}", total=len(new)), lambda: set_most(most + 4 * PAGE))
            if len(new) > most
            else None,
        ],
        4,
    )
