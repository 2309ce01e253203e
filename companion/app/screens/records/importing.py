"""What every import shares: a preview before anything is added, the choice of a code page, and the way back."""

from collections.abc import Callable, Mapping, Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import Action, OnBack, component, use_settling
from companion.app.screens.records.parts import Report, Work, are_you_sure, catch_up, noted, spoken_choice
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.layout import card, column, row, screen, sheet
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.messages import Text, message
from companion.engine.names import quoted
from companion.storage.exchange import additions
from companion.storage.exchange.additions import Kind, LastImport
from companion.storage.exchange.sheets import CODE_PAGES


@component
def Preview(
    title: Text, body: Sequence[ft.Control | None], label: Text, add: Action | None, cancel: Action
) -> ft.Control:
    """It lies over the screen that it came from. `label` is that of the button which adds."""
    use_settling(title)
    foot = grid([button(message("Cancel"), cancel), button(label, add, "main")], 2)
    page = column([OnBack(cancel), screen(title, body, cancel, foot)], 0, expand=True)
    return ft.Container(page, bgcolor=theme.BACKGROUND, expand=True)


def remarks(notes: Sequence[Text]) -> ft.Control | None:
    return card(column(noted(notes), 4)) if notes else None


def setting(title: Text, value: Text, change: Action) -> ft.Control:
    """How the file is being read."""
    return button(title, change, note=value, spoken=message("{label}: {value}", label=title, value=value), height=56)


def option(title: Text, note: Text, is_chosen: bool, choose: Action) -> ft.Control:
    """One of several."""
    icon = ft.Icons.RADIO_BUTTON_CHECKED if is_chosen else ft.Icons.RADIO_BUTTON_UNCHECKED
    return tappable(
        _line(icon, is_chosen, title, note),
        message("{label}. {note}", label=spoken_choice(title, is_chosen), note=note),
        choose,
    )


def tick(title: Text, note: Text, is_ticked: bool, flip: Action) -> ft.Control:
    """One of any number."""
    icon = ft.Icons.CHECK_BOX if is_ticked else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    spoken = message("{name}, ticked", name=title) if is_ticked else message("{name}, left out", name=title)
    return tappable(_line(icon, is_ticked, title, note), spoken, flip)


def _line(icon: ft.IconData, is_on: bool, title: Text, note: Text) -> ft.Control:
    # It wraps, since the one letter that differs may be the last.
    words = ft.Container(column([strong(title, 16), quiet(note) if note else None], 1), expand=True)
    return card(row([ft.Icon(icon, color=theme.ACCENT if is_on else theme.QUIET), words], 12))


def code_page_name(encoding: str | None) -> Text:
    return CODE_PAGES.get(encoding or "", message("Automatic"))


def code_pages(samples: Mapping[str, str], chosen: str | None, choose: Callable[[str], object]) -> list[ft.Control]:
    """A sample of the file in each code page, so that the user can pick the one whose names look right."""

    def one(name: str) -> ft.Control:
        return option(samples[name], CODE_PAGES[name], name == chosen, lambda: choose(name))

    return [
        plain(message("This file does not say which letters it uses. Tap the line that is spelt right.")),
        *map(one, samples),
    ]


def code_page_sheet(
    samples: Mapping[str, str], chosen: str | None, choose: Callable[[str], object], close: Action
) -> ft.Control:
    return sheet(message("Which letters?"), code_pages(samples, chosen, choose), close, tall=True)


async def report_import(work: Work, kind: Kind, words: Text, notes: Sequence[Text], has_added: bool) -> None:
    last = await visit().database.read(additions.last, kind) if has_added else None
    work.report = Report(words, notes, undo=_asking(work, kind, last) if last else None)


def take_back_link(work: Work, kind: Kind, last: LastImport | None) -> ft.Control | None:
    return row([link(message("Take back the last import"), _asking(work, kind, last), ft.Icons.UNDO)]) if last else None


def _asking(work: Work, kind: Kind, last: LastImport) -> Action:
    async def take_back() -> None:
        here = visit()
        async with work.doing(message("Taking it back…"), message("The import is not wholly taken back.")):
            try:
                notes = await additions.take_back(here.database, kind, last.additions)
            finally:
                await catch_up(list(last.additions.games))
            work.report = Report(message("The import is taken back."), notes)

    question = (
        message("Take back {source}?", source=quoted(last.source))
        if last.source
        else message("Take back the pasted list?")
    )
    words = {
        "roster": message("The players that it added leave the roster. Anyone who has played since stays."),
        "archive": message(
            "The games, players and packs that it added are removed. Whatever you have played since stays."
        ),
    }[kind]
    return lambda: work.open(lambda: are_you_sure(question, words, message("Take it back"), take_back, work.close))
