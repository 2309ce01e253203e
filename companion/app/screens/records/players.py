"""The roster: the people who play, from night to night."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft
from sqlmodel import Session

from companion.app import theme
from companion.app.files import pick_file
from companion.app.guard import component, use_loaded, use_own
from companion.app.screens.records.importing import take_back_link
from companion.app.screens.records.parts import Report, Work, are_you_sure, day_of, nothing_yet, progress, spoken_choice
from companion.app.screens.records.roster_import import Pasted, PasteSheet, preview_file
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.charts import token
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import column, covered, entry, row, screen, sheet
from companion.app.widgets.words import quiet, section
from companion.engine.colours import COLOURS
from companion.engine.messages import Text, in_context, message
from companion.engine.names import alphabetical, name_key
from companion.storage.exchange import additions
from companion.storage.records import history, roster
from models import Person

PAGE = 24


@component
def Players() -> ft.Control:
    here, work = visit(), use_own(Work)
    pasted = use_own(Pasted)
    loaded = use_loaded(lambda: here.database.read(_load), [work.changes])
    if loaded is None:
        return ft.Container()
    people, seated, last_import = loaded

    def edit(person: Person) -> None:
        work.open(lambda: _Editor(person, person.id in seated, people, work))

    empty = nothing_yet(
        message("Nobody here yet"), message("Whoever sits down to a game is remembered. You can add them now, too.")
    )
    actions = [
        button(message("Import a list"), pick_file(partial(preview_file, work)), height=56),
        button(message("Paste a list"), lambda: work.open(lambda: PasteSheet(pasted, work)), height=56),
        button(message("Add a player"), lambda: work.open(lambda: _Newcomer(work)), "main", height=56),
    ]
    body = [
        _People(people, edit, 2 if here.wide else 1) if people else empty,
        quiet(message("A list can be text, a spreadsheet, contacts, or an export from BG Stats or BoardGameGeek.")),
        take_back_link(work, "roster", last_import),
    ]
    page = screen(message("Players"), body, foot=column([progress(work), grid(actions, 3)]))
    return covered(page, work.sheet() if work.sheet else None)


def _load(session: Session) -> tuple[list[Person], set[str], additions.LastImport | None]:
    return roster.everyone(session), roster.seated(session), additions.last(session, "roster")


@component
def _People(people: Sequence[Person], choose: Callable[[Person], object], across: int) -> ft.Control:
    sought, set_sought = ft.use_state("")
    most, set_most = ft.use_state(PAGE)
    searchable, key = len(people) > PAGE, name_key(sought)
    found = sorted(
        (p for p in people if key in p.name_key or not searchable),
        key=lambda person: (person.archived, alphabetical(person.name)),
    )

    def listed(person: Person) -> ft.Control:
        played = (
            message("Last game: {day}", day=day_of(history.local(person.played_at)))
            if person.played_at
            else message("No games yet")
        )
        return entry(person.name, played, lambda: choose(person), token(person.name, person.colour, 36))

    active, archived = ([listed(p) for p in found[:most] if p.archived == put_away] for put_away in (False, True))
    return column(
        [
            text_field(message("Find a player"), sought, set_sought, key="find") if searchable else None,
            grid(active, across) if found else quiet(message("Nobody has that in their name.")),
            column([section(message("Archived")), grid(archived, across)]) if archived else None,
            link(message("Show more of the {total:,}", total=len(found)), lambda: set_most(most + 2 * PAGE))
            if len(found) > most
            else None,
        ]
    )


@component
def _Newcomer(work: Work) -> ft.Control:
    name, set_name = ft.use_state("")

    async def add(typed: str) -> None:
        person = await visit().database.write(roster.add, typed)
        _done(work, message("Added {player}.", player=person.name))

    field = text_field(message("Name"), name, set_name, add, autofocus=True, expand=True)
    return sheet(
        message("Add a player"), [row([field, button(message("Add"), lambda: add(name), "main", width=84)])], work.close
    )


@component
def _Editor(person: Person, has_games: bool, people: Sequence[Person], work: Work) -> ft.Control:
    here = visit()
    name, set_name = ft.use_state(person.name)
    colour, set_colour = ft.use_state(person.colour)

    async def rename(typed: str) -> None:
        await here.room.refresh(await here.database.write(roster.rename, person.id, typed))
        _done(work, message("Renamed {player} in every game.", player=person.name))

    async def archive() -> None:
        await here.database.write(roster.archive, person.id, not person.archived)
        _done(
            work,
            message("{player} is offered at set-up again.", player=person.name)
            if person.archived
            else message("{player} is archived.", player=person.name),
        )

    async def delete() -> None:
        await here.database.write(roster.remove, person.id)
        await here.room.refresh([])  # they may have been tonight's guest
        _done(work, message("Deleted {player}.", player=person.name))

    def ask() -> ft.Control:
        words = message("They have no games, so only the name is lost.")
        return are_you_sure(
            message("Delete {player}?", player=person.name), words, message("Delete"), delete, work.close
        )

    def swatch(place: int) -> ft.Control:
        async def recolour() -> None:
            await here.room.refresh(await here.database.write(roster.recolour, person.id, place))
            set_colour(place)
            work.changes += 1

        chosen = place == colour % len(COLOURS)
        disc = ft.Container(token("✓" * chosen, place, 40), height=theme.TOUCH, alignment=ft.Alignment.CENTER)
        return tappable(disc, spoken_choice(COLOURS[place].name, chosen), recolour)

    others = [other for other in people if other.id != person.id]
    field = text_field(message("Name"), name, set_name, rename, expand=True)
    return sheet(
        person.name,
        [
            row(
                [
                    field,
                    button(
                        message("Rename"), (lambda: rename(name)) if name != person.name else None, "main", width=96
                    ),
                ]
            ),
            section(message("Colour")),
            grid([swatch(place) for place in range(len(COLOURS))], 6, gap=2),
            button(
                message("Merge"),
                (lambda: work.open(lambda: _merge_sheet(person, others, work))) if others else None,
                note=message("If they are on the roster twice"),
            ),
            button(message("Bring back"), archive, note=message("Offer them at set-up again"))
            if person.archived
            else button(in_context("hide a player", "Archive"), archive, note=message("Hides them at set-up only")),
            None if has_games else button(message("Delete"), lambda: work.open(ask), "harm"),
        ],
        work.close,
    )


def _merge_sheet(person: Person, others: Sequence[Person], work: Work) -> ft.Control:
    here = visit()

    def ask(into: Person) -> None:
        async def merge() -> None:
            async with work.doing(message("Merging…"), message("Nobody was merged.")):
                await here.room.refresh(await here.database.write(roster.merge, person.id, into.id))
                work.report = Report(
                    message("{other} now has the games of {player}.", other=into.name, player=person.name)
                )

        words = message(
            "{other} takes over every game, and {player} leaves the roster. This cannot be undone.",
            other=into.name,
            player=person.name,
        )
        work.open(
            lambda: are_you_sure(
                message("Merge {player} into {other}?", player=person.name, other=into.name),
                words,
                message("Merge"),
                merge,
                work.close,
            )
        )

    return sheet(message("Who else is {player}?", player=person.name), [_People(others, ask, 1)], work.close, tall=True)


def _done(work: Work, words: Text) -> None:
    work.sheet, work.report = None, Report(words)
    work.changes += 1
