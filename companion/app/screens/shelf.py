"""The games to choose from, with what this group plays most on top."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft
from sqlmodel import Session

from companion.app import theme
from companion.app.boards.shortcuts import shortcuts_of
from companion.app.guard import component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_within, grid
from companion.app.widgets.layout import MARGIN, art, card, column, entry, reading_width
from companion.app.widgets.words import section
from companion.engine.game import About, Family
from companion.engine.messages import message, plural
from companion.engine.model import Json
from companion.games import GAMES
from companion.storage.records import lobby
from companion.storage.records.lobby import Habits

# A family with at least this many games is one entry, and they are its styles.
FEWEST_STYLES = 3
_CAME_FROM = "set-up came from"
_SHORTCUT = "options chosen on the shelf"
_MOST_SHORTCUTS = 12
_PADDING = ft.Padding.symmetric(horizontal=MARGIN, vertical=8)


def styles_of(about: About) -> list[About]:
    """The games that share its entry, itself included."""
    family = [rules.about for rules in GAMES.values() if about.family and rules.about.family == about.family]
    return family if len(family) >= FEWEST_STYLES else [about]


def entries(habits: Habits) -> list[list[About]]:
    """The most played first, then those that were at least begun, and otherwise in the registry's order."""

    def played(styles: Sequence[About]) -> tuple[int, str]:
        ids = [about.id for about in styles]
        return sum(habits.finished.get(id, 0) for id in ids), max(habits.last_played.get(id, "") for id in ids)

    found = {styles[0].id: styles for styles in (styles_of(rules.about) for rules in GAMES.values())}
    return sorted(found.values(), key=played, reverse=True)


def habits_of(session: Session) -> Habits:
    return lobby.habits(session, GAMES)


@component
def GameShelf(width: float | None = None) -> ft.Control:
    """For a screen that has not read the habits itself. It is as wide as a page of text unless told."""
    habits = use_loaded(lambda: visit().database.read(habits_of), [])
    return ft.Container() if habits is None else column([shelf(habits, width or reading_width())])


def shelf(habits: Habits, width: float) -> ft.Control:
    ordered = entries(habits)
    known = [styles for styles in ordered if any(about.id in habits.last_played for about in styles)]
    others = ordered[len(known) :]
    parts = [
        (message("What you play most"), known),
        (message("More games") if known else message("Choose a game"), others),
    ]
    return column([part for title, some in parts if some for part in (section(title), *_rows(some, habits, width))])


def came_from() -> str:
    """The screen on which the game was chosen, for set-up's Back."""
    return str(visit().page.session.store.get(_CAME_FROM) or "/")


def take_shortcut() -> Json:
    """The options that were chosen together with the game, if any. They are given once."""
    store = visit().page.session.store
    options: Json = store.get(_SHORTCUT) or {}
    store.set(_SHORTCUT, None)
    return options


def _set_up(about: About, options: Callable[[], Json] = dict) -> None:
    here = visit()
    here.page.session.store.set(_SHORTCUT, options())
    here.page.session.store.set(_CAME_FROM, here.place.route)
    here.go(f"/new/{about.id}")


def _rows(some: Sequence[Sequence[About]], habits: Habits, width: float) -> list[ft.Control]:
    """An entry with styles or shortcuts has a row to itself."""
    across = 3 if width >= 870 else 2 if width >= 610 else 1
    rows: list[ft.Control] = []
    run: list[ft.Control] = []
    for styles in some:
        family = styles[0].family if len(styles) > 1 else None
        if family or shortcuts_of(styles[0]):
            rows += [grid(run, across, fill=True)] if run else []
            rows.append(_family(family, styles, habits, width) if family else _WithShortcuts(styles[0], width))
            run = []
        else:
            run.append(_game(styles[0], across > 1))
    return [*rows, grid(run, across)] if run else rows


def _game(about: About, side_by_side: bool) -> ft.Control:
    # Side by side they are of one height, which holds the longest blurb.
    emblem, height = art(f"games/{about.id}", 48), 96 if side_by_side else None
    return entry(visit().title(about), about.blurb, lambda: _set_up(about), emblem, height=height, padding=_PADDING)


def _family(family: Family, styles: Sequence[About], habits: Habits, width: float) -> ft.Control:
    """Its head leads to the style that was played last, and any other is one tap too."""
    usual = max(styles, key=lambda about: habits.last_played.get(about.id, ""))
    title = visit().title(usual)
    note = (
        message("Play {style} again, or choose another style.", style=title)
        if usual.id in habits.last_played
        else plural(
            "It has {count} style. Start with {style}.",
            "It has {count} styles. If you are new, start with {style}.",
            len(styles),
            style=title,
        )
    )

    def style(about: About) -> ft.Control:
        return button(visit().title(about), lambda: _set_up(about))

    head = entry(family.title, note, lambda: _set_up(usual), art(f"games/{usual.id}", 48), padding=_PADDING)
    return _with_choices(
        head, grid([*map(style, styles)], len(styles) if width >= 680 else 3, gap=6, width=width - 2 * theme.GAP)
    )


@component
def _WithShortcuts(about: About, width: float) -> ft.Control:
    load = shortcuts_of(about)
    assert load is not None
    shortcuts = list((use_loaded(load, []) or {}).items())[:_MOST_SHORTCUTS]
    buttons = [button(name, partial(_set_up, about, options)) for name, options in shortcuts]
    columns = columns_within([name for name, _ in shortcuts], width - theme.GAP)
    return _with_choices(_game(about, False), grid(buttons, columns, True, 6))


def _with_choices(head: ft.Control, choices: ft.Control) -> ft.Control:
    beneath = ft.Container(choices, padding=ft.Padding.only(left=theme.GAP, right=theme.GAP, bottom=theme.GAP))
    return card(column([head, beneath], 0), padding=0)
