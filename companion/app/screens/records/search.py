"""Narrowing history by player, game and date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any

import flet as ft
from sqlmodel import Session

from companion.app.guard import Action, component, use_loaded
from companion.app.screens.records.parts import Work, choices, title_of
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import row, sheet
from companion.app.widgets.words import quiet, written
from companion.engine.messages import Text, in_context, message, plural
from companion.engine.names import alphabetical, name_key
from companion.engine.typed import EXAMPLE_DAY, read_days
from companion.games import GAMES
from companion.storage import titles
from companion.storage.records import roster
from companion.storage.records.history import Search
from companion.storage.titles import Title

ANYONE, ANY_GAME, ANY_DATE = in_context("games of any player", "Anyone"), message("Any game"), message("Any date")
MOST_NAMES = 30
MOST_GAMES = 60


@ft.observable
@dataclass(eq=False)
class Browsing:
    search: Search = field(default_factory=Search)
    who: Text = ANYONE
    when: Text = ANY_DATE
    # Where each page after the first begins, up to the one on screen.
    pages: tuple[tuple[str, str], ...] = ()

    def narrow(self, **changes: Any) -> None:
        self.search, self.pages = replace(self.search, **changes), ()


async def follow_the_roster(now: Browsing) -> None:
    """The player whose games are shown may since have been renamed, merged into another, or deleted."""

    def look_up(session: Session, any_id: str) -> tuple[str | None, Text]:
        person = roster.known_as(session, any_id)
        return (person.id, person.name) if person else (None, ANYONE)

    if sought := now.search.person_id:
        person_id, now.who = await visit().database.read(look_up, sought)
        if person_id != sought:
            now.narrow(person_id=person_id)


def browsing() -> Browsing:
    """It lasts as long as the page, so that coming back from a game finds the list as it was."""
    store = visit().page.session.store
    if not isinstance(found := store.get("history"), Browsing):
        store.set("history", found := Browsing())
    return found


def filters(now: Browsing, work: Work) -> ft.Control:
    def one(what: Text, label: Text, is_set: object, opens: Any) -> ft.Control:
        style: Any = "chosen" if is_set else "plain"
        return button(
            label,
            lambda: work.open(lambda: opens(now, work)),
            style,
            spoken=message("{label}: {value}", label=what, value=label),
        )

    search = now.search
    game = title_of(search.title) if search.title else ANY_GAME
    return grid(
        [
            one(message("Player"), now.who, search.person_id, _Who),
            one(message("Game"), game, search.title, _Which),
            one(message("Date"), now.when, search.since, _When),
        ],
        3,
    )


@component
def _Who(now: Browsing, work: Work) -> ft.Control:
    people = use_loaded(lambda: visit().database.read(roster.everyone), []) or []
    sought, set_sought = ft.use_state("")
    found = [person for person in people if person.played_at and name_key(sought) in person.name_key]
    found.sort(key=lambda person: alphabetical(person.name))
    names: dict[str | None, Text] = {None: ANYONE, **{person.id: person.name for person in found[:MOST_NAMES]}}

    def choose(person_id: str | None) -> None:
        now.who = names[person_id]
        now.narrow(person_id=person_id)
        work.close()

    find = text_field(message("Find a player"), sought, set_sought) if sought or len(found) > MOST_NAMES else None
    return sheet(message("Whose games?"), [find, choices(names, now.search.person_id, choose)], work.close)


@component
def _Which(now: Browsing, work: Work) -> ft.Control:
    own = use_loaded(lambda: visit().database.read(titles.own_names, now.search.deleted), [])
    if own is None:
        return ft.Container()

    def choose(title: Title | None) -> None:
        now.narrow(title=title)
        work.close()

    return WhichGame([*own, *map(Title, GAMES)], ANY_GAME, now.search.title, choose, work.close)


@component
def WhichGame(
    offered: Sequence[Title], every: Text, chosen: Title | None, choose: Callable[[Title | None], None], close: Action
) -> ft.Control:
    """`every` is the label for choosing none. A group's own names can be many, so they can be searched."""
    sought, set_sought = ft.use_state("")

    def matching(text: str) -> list[Title]:
        return [title for title in offered if name_key(text) in name_key(written(title_of(title)))]

    def enter(text: str) -> None:
        set_sought(text)
        if len(only := matching(text)) == 1:
            choose(only[0])

    found, searchable = matching(sought), any(title.own for title in offered)
    labels: dict[Title | None, Text] = {None: every, **{title: title_of(title) for title in found[:MOST_GAMES]}}
    left_out = len(found) - MOST_GAMES
    more = plural("Type a name to find {count} more game.", "Type a name to find {count} more games.", left_out)
    body = [
        text_field(message("Find a game"), sought, set_sought, enter) if searchable else None,
        choices(labels, chosen, choose),
        quiet(more) if left_out > 0 else None if found else quiet(message("No game has that name.")),
    ]
    # A tall sheet keeps the field still while the list beneath it shrinks.
    return sheet(message("Which game?"), body, close, tall=searchable)


@component
def _When(now: Browsing, work: Work) -> ft.Control:
    typed, set_typed = ft.use_state("")
    today = datetime.now().astimezone().date()
    spans: dict[Text, tuple[date | None, date | None]] = {
        ANY_DATE: (None, None),
        message("Today"): (today, None),
        message("Last 7 days"): (today - timedelta(6), None),
        message("Last 30 days"): (today - timedelta(29), None),
    }

    def choose(label: Text, days: tuple[date | None, date | None] | None = None) -> None:
        since, until = days or spans[label]
        now.when = label
        now.narrow(since=since, until=until)
        work.close()

    def find(text: str) -> None:
        # Typing a button's words does the same as tapping it.
        if label := next((label for label in spans if written(label) == text), None):
            return choose(label)
        return choose(text.strip(), read_days(text, visit().language))

    day = text_field(
        message("Or a day, month or year"), typed, set_typed, find, hint_text=written(EXAMPLE_DAY), expand=True
    )
    other = row([day, button(message("Find"), lambda: find(typed), "main", width=84)])
    return sheet(message("When?"), [choices({label: label for label in spans}, now.when, choose), other], work.close)
