"""Where the parts of the referee's table go: upright, on a phone's side, and beside the log on a wide screen."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.table import dock
from companion.app.visit import visit
from companion.app.widgets.buttons import PHONE_ROW
from companion.app.widgets.fitting import lines_of
from companion.app.widgets.layout import MARGIN, Capped, card, column, inset, is_on_its_side, row, scrolling
from companion.app.widgets.words import written
from companion.engine.events import Line

BAR_HEIGHT = 52
LOG_WIDTH = 340
WIDEST = 1320
# Tiles are sized for the longest usual question, so that they keep their places from one question to the next.
USUAL_QUESTION_HEIGHT = 300
# However long the question, a row of the board stays in view.
LEAST_BOARD_HEIGHT = 64
NEWS_LINE = 20
NEWS_SHARE = 0.2


def has_log() -> bool:
    return visit().wide and not is_on_its_side()


def board_room() -> tuple[float, float]:
    """The width and the height that a board should try to keep within."""
    place = visit().place
    width = min(place.width, WIDEST) - 2 * MARGIN
    if is_on_its_side():
        return width - PHONE_ROW - 2 * MARGIN, place.height - BAR_HEIGHT - 4
    beside = LOG_WIDTH + 2 * MARGIN if has_log() else 0
    return width - beside, place.height - BAR_HEIGHT - theme.TOUCH - USUAL_QUESTION_HEIGHT


def dock_width() -> float:
    """The width of the news and the question."""
    return PHONE_ROW if is_on_its_side() else board_room()[0]


def arranged(
    bar: ft.Control,
    board: ft.Control,
    news: Sequence[Line],
    asked: ft.Control,
    undo: ft.Control | None,
    log: ft.Control | None,
) -> ft.Control:
    """The board, the news and the question each scroll if they must, so none can push another, or Undo, off screen."""
    place, above, stretch = visit().place, ft.Margin.only(top=theme.GAP), ft.CrossAxisAlignment.STRETCH
    shown, said = scrolling([inset(board)]), inset(dock.news(news))
    lines = lines_of(" ".join(written(line.text) for line in news), dock_width(), 14)
    room = place.height - theme.TOUCH * bool(undo) - 2 * theme.GAP

    def question(most: float) -> ft.Control:
        return ft.Container(Capped(inset(asked), max(most, theme.TOUCH)), margin=above)

    if is_on_its_side():
        told = scrolling([said], alignment=ft.MainAxisAlignment.END)
        parts = [told, question(room - min(lines, 2) * NEWS_LINE), inset(undo)]
        right = column(parts, 0, tight=False, width=PHONE_ROW + 2 * MARGIN, margin=ft.Margin.only(top=theme.GAP))
        return row([column([bar, shown], 0, expand=True), right], 0, vertical_alignment=stretch)
    longest_news = place.height * NEWS_SHARE
    room -= BAR_HEIGHT + LEAST_BOARD_HEIGHT + min(lines * NEWS_LINE, longest_news)
    capped = ft.Container(Capped(said, longest_news), margin=above if news else None)
    play: ft.Control = column([shown, capped, question(room), inset(undo)], 0, expand=True)
    if log:
        margin = ft.Margin.only(right=MARGIN, bottom=MARGIN)
        beside = card(scrolling([inset(log)]), width=LOG_WIDTH, margin=margin, padding=ft.Padding.symmetric(vertical=8))
        play = row([play, beside], MARGIN, expand=True, vertical_alignment=stretch)
    side = max(0, place.width - WIDEST) / 2
    return ft.Container(column([bar, play], 0, expand=True), padding=ft.Padding.symmetric(horizontal=side))
