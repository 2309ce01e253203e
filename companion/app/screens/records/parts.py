"""What the screens of records share."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

import flet as ft

from companion.app import theme
from companion.app.guard import Action
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_for, grid, icon_button, link
from companion.app.widgets.layout import art, card, centred, column, row, scrolling, sheet
from companion.app.widgets.words import heading, plain, quiet, strong
from companion.engine.errors import Refusal, require
from companion.engine.messages import Text, dated, joined, message, plural
from companion.storage import settings
from companion.storage.titles import Title

T = TypeVar("T")

MOST_NOTES = 100


@dataclass(frozen=True)
class Report:
    words: Text
    notes: Sequence[Text] = ()
    failed: bool = False
    undo: Action | None = None


@ft.observable
@dataclass(eq=False)
class Work:
    """What the person at one of these screens is in the middle of."""

    sheet: Callable[[], ft.Control] | None = None
    busy: Text = ""
    report: Report | None = None
    changes: int = 0  # what is on screen is read again when this moves

    def open(self, sheet: Callable[[], ft.Control]) -> None:
        self.sheet = sheet

    def close(self) -> None:
        self.sheet = None

    @asynccontextmanager
    async def doing(self, words: Text, failure: Text) -> AsyncIterator[None]:
        """One slow job at a time. Its refusal stays on screen, since it may take some reading."""
        require(not self.busy, message("Wait for the last job to finish."))
        self.sheet, self.report, self.busy = None, None, words
        try:
            yield
        except Refusal as refusal:
            self.report = Report(joined([failure, refusal.reason]), failed=True)
        finally:
            self.busy = ""
            self.changes += 1


def progress(work: Work) -> ft.Control | None:
    """The job that is running, or how the last one went."""
    if work.busy:
        return card(row([ft.ProgressRing(width=20, height=20, stroke_width=3), plain(work.busy, expand=True)], 12))
    if (report := work.report) is None:
        return None
    icon, ink = (ft.Icons.ERROR_OUTLINE, theme.HARM) if report.failed else (ft.Icons.CHECK_CIRCLE, theme.GOOD)
    said = strong(report.words, 14, max_lines=8, overflow=ft.TextOverflow.ELLIPSIS)
    words = ft.Semantics(content=said, live_region=True, container=True, expand=True)
    dismiss = icon_button(ft.Icons.CLOSE, message("Dismiss"), lambda: setattr(work, "report", None))
    notes = noted(report.notes)
    listed = column([scrolling(notes, 4)], height=130) if len(notes) > 3 else column(notes, 4)
    undo = link(message("Undo"), report.undo, ft.Icons.UNDO) if report.undo else None
    body = column([row([ft.Icon(icon, color=ink), words, row([undo, dismiss], 0)]), listed if notes else None], 4)
    padding = ft.Padding.only(left=12, top=6, bottom=10 if notes else 6)
    return card(body, border=ft.Border.all(1, ink), padding=padding)


async def catch_up(codes: Sequence[str] | None) -> None:
    """Have these open tables, or all, and this page's settings take up what has changed in the database."""
    here = visit()
    await here.room.refresh(codes)
    here.place.mild = bool(await here.database.read(settings.fetch, "settings", "mild"))


def noted(notes: Sequence[Text]) -> list[ft.Control]:
    more = (
        [plural("And {count:,} more.", "And {count:,} more.", len(notes) - MOST_NOTES)]
        if len(notes) > MOST_NOTES
        else []
    )
    return [quiet(note) for note in (*notes[:MOST_NOTES], *more)]


def are_you_sure(question: Text, words: Text, yes: Text, action: Action, close: Action) -> ft.Control:
    sure = button(yes, action, "harm")
    return sheet(question, [plain(words), grid([button(message("Cancel"), close), sure], 2)], close)


def choices(offered: Mapping[T, Text], chosen: T | None, choose: Callable[[T], object]) -> ft.Control:
    def one(value: T) -> ft.Control:
        return button(offered[value], lambda: choose(value), "chosen" if value == chosen else "plain")

    across = max(2, columns_for([joined(["✓", label]) for label in offered.values()]))
    return grid([one(value) for value in offered], across)


def nothing_yet(title: Text, words: Text) -> ft.Control:
    middle = ft.TextAlign.CENTER
    body = centred([art("logo", 72), heading(title, 20, text_align=middle), quiet(words, 14, text_align=middle)])
    return ft.Container(body, padding=ft.Padding.symmetric(vertical=48, horizontal=24))


def title_of(title: Title) -> Text:
    return title.words(visit().place.mild)


def day_of(moment: datetime) -> Text:
    days = (datetime.now().astimezone().date() - moment.date()).days
    in_full = message("{weekday} {date}", weekday=dated(moment, "EEEE"), date=dated(moment, "yMMMMd"))
    return {0: message("Today"), 1: message("Yesterday")}.get(days, in_full)


def day_and_time(moment: datetime) -> Text:
    return message("{day} at {time}", day=day_of(moment), time=dated(moment, "Hm"))


def spoken_choice(label: Text, is_chosen: bool) -> Text:
    return message("{label}, chosen", label=label) if is_chosen else label
