"""Narrowing history by player, game and date."""

import calendar
import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any

import flet as ft
from sqlmodel import Session

from companion.app.guard import component, use_loaded
from companion.app.screens.records.parts import Work, choices, title_of
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import row, sheet
from companion.app.widgets.words import written
from companion.engine.errors import Malformed
from companion.engine.messages import Text, message
from companion.engine.names import name_key, quoted
from companion.games import GAMES
from companion.storage.records import roster
from companion.storage.records.history import Search

ANYONE, ANY_GAME, ANY_DATE = message("Anyone"), message("Any game"), message("Any date")
MOST_NAMES = 30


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
    game = title_of(search.rule_set) if search.rule_set else ANY_GAME
    return grid(
        [
            one(message("Player"), now.who, search.person_id, _Who),
            one(message("Game"), game, search.rule_set, _which),
            one(message("Date"), now.when, search.since, _When),
        ],
        3,
    )


@component
def _Who(now: Browsing, work: Work) -> ft.Control:
    people = use_loaded(lambda: visit().database.read(roster.everyone), []) or []
    sought, set_sought = ft.use_state("")
    found = [person for person in people if person.played_at and name_key(sought) in person.name_key]
    names: dict[str | None, Text] = {None: ANYONE, **{person.id: person.name for person in found[:MOST_NAMES]}}

    def choose(person_id: str | None) -> None:
        now.who = names[person_id]
        now.narrow(person_id=person_id)
        work.close()

    find = text_field(message("Find a player"), sought, set_sought) if sought or len(found) > MOST_NAMES else None
    return sheet(message("Whose games?"), [find, choices(names, now.search.person_id, choose)], work.close)


def _which(now: Browsing, work: Work) -> ft.Control:
    def choose(rule_set: str | None) -> None:
        now.narrow(rule_set=rule_set)
        work.close()

    titles: dict[str | None, Text] = {None: ANY_GAME, **{rule_set: title_of(rule_set) for rule_set in GAMES}}
    return sheet(message("Which game?"), [choices(titles, now.search.rule_set, choose)], work.close)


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
        return choose(text.strip(), read_days(text))

    day = text_field(message("Or a day, month or year"), typed, set_typed, find, hint_text=f"{today}", expand=True)
    other = row([day, button(message("Find"), lambda: find(typed), "main", width=84)])
    return sheet(message("When?"), [choices({label: label for label in spans}, now.when, choose), other], work.close)


def read_days(text: str) -> tuple[date, date]:
    """The first and last day of "2026", "2026-03" or "2026-03-14"."""
    fault = Malformed(
        message("{text} is not a date. Write the year first: 2026, 2026-03 or 2026-03-14.", text=quoted(text))
    )
    found = re.fullmatch(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?", text.strip())
    if found is None:
        raise fault
    year, month, day = found.groups()
    try:
        first, last_month = date(int(year), int(month or 1), int(day or 1)), int(month or 12)
    except ValueError:
        raise fault from None
    return first, first if day else date(first.year, last_month, calendar.monthrange(first.year, last_month)[1])
