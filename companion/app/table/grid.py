"""A `Grid` on the referee's screen: players across, as many rounds as fit, and the totals, which never leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import flet as ft

from companion.app import theme
from companion.app.slips import Repeating
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import icon_button, link, tappable
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import size_to_fit, width_of
from companion.app.widgets.layout import art, centred, column, row
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import plain, quiet, read_as, strong, written
from companion.engine.messages import Text, message, number
from companion.engine.model import PlayerId
from companion.engine.panels import OFFLINE, Column, Grid, Tile

ROW = theme.TOUCH
TOTALS, CROWDED_TOTALS = 40, 28
WIDEST_COLUMN = 150
SMALLEST_FIGURE = 13
_CROWN = 16


class Cell(NamedTuple):
    player: PlayerId
    round: int


@dataclass(frozen=True)
class Writing:
    """What makes a grid's cells into buttons."""

    at: Cell | None
    typed: str
    choose: Callable[[Cell], object]
    # A crowd that does not fit is shown a page at a time: this one, or else the one that is being written on.
    page: int | None
    turn_page: Callable[[int], object]


def score_grid(
    desk: Desk, grid: Grid, last: int | None, turn_to: Callable[[int | None], object], writing: Writing | None = None
) -> ft.Control:
    """`last` is the last round in view, or None for the latest. A crowd is set out in bands, one above another."""
    figures = (written(number(figure)) for each in grid.columns for figure in (each.total, *each.cells[-20:]))
    narrowest = max(theme.TOUCH, width_of(max(figures, key=len, default=""), SMALLEST_FIGURE) + 8)
    count = max(1, len(grid.columns))
    bands = -(-count // max(1, int((desk.width - theme.TOUCH) // narrowest)))
    across, totals = -(-count // bands), TOTALS if bands == 1 else CROWDED_TOTALS
    parts = [grid.columns[start : start + across] for start in range(0, count, across)]
    room, turner = desk.height, None
    # Two bands are never far from fitting, and would otherwise turn into pages whenever a line of news came.
    if writing and bands > 2 and bands * (2 * ROW + totals) > room:
        room -= theme.TOUCH
        bands = max(1, int(room // (2 * ROW + totals)))
        parts, turner = _page_of(parts, bands, writing)
    most = max(1, int((room / bands - ROW - totals) // ROW))
    rounds = grid.latest(most, min(grid.rounds, max(last or grid.rounds, most)))
    side = theme.TOUCH if grid.rounds > most else 24
    width = min(WIDEST_COLUMN, (desk.width - side) / across)
    tiles = {tile.player: tile for tile in desk.frame.board.tiles}

    def line(first: ft.Control | None, cells: Sequence[ft.Control]) -> ft.Control:
        return row([ft.Container(first, width=side, alignment=ft.Alignment.CENTER), *cells], 0)

    def band(columns: Sequence[Column], is_first: bool) -> ft.Control:
        earlier = later = None
        if is_first and rounds.start > 1:
            earlier = icon_button(ft.Icons.EXPAND_LESS, message("Earlier rounds"), lambda: turn_to(rounds.start - 1))
        if is_first and rounds.stop <= grid.rounds:
            ahead = rounds[-1] + most if rounds[-1] + most < grid.rounds else None
            later = icon_button(ft.Icons.EXPAND_MORE, message("Later rounds"), lambda: turn_to(ahead))
        lines = [line(earlier, [_head(desk, tiles[each.player], width) for each in columns])]
        for round in rounds:
            cells = [_cell(desk, each, round, width, writing) for each in columns]
            lines.append(line(ft.Semantics(content=quiet(number(round)), exclude_semantics=True), cells))
        lines.append(line(later, [_total(desk, each, width, totals) for each in columns]))
        return column(lines, 0, width=side + across * width)

    return centred([*(band(columns, not place) for place, columns in enumerate(parts)), turner], 0)


def _page_of(bands: list[Sequence[Column]], most: int, writing: Writing) -> tuple[list[Sequence[Column]], ft.Control]:
    """The bands in view, and the way to the others."""
    pages = [bands[start : start + most] for start in range(0, len(bands), most)]
    page_of = {each.player: page for page, held in enumerate(pages) for band in held for each in band}
    followed = page_of[writing.at.player] if writing.at else 0
    page = followed if writing.page is None else writing.page % len(pages)
    label = message("More players (page {page} of {pages})", page=page + 1, pages=len(pages))
    return pages[page], link(label, lambda: writing.turn_page(page + 1), ft.Icons.CHEVRON_RIGHT)


def _head(desk: Desk, tile: Tile, width: float) -> ft.Control:
    def face(shown: Tile, height: float, _: bool) -> ft.Control:
        status: ft.Control | None = None
        if shown.mark == "out":
            status = ft.Icon(ft.Icons.BLOCK, size=15, color=theme.QUIET)
        elif OFFLINE in shown.badges:
            status = ft.Icon(ft.Icons.WIFI_OFF, size=15, color=theme.HARM)
        elif shown.mark == "turn":
            status = ft.Icon(ft.Icons.PLAY_ARROW, size=15, color=theme.ACCENT)
        player = desk.frame.names[shown.player]
        disc = row([token(player, desk.colours[player], 24), status], 2, tight=True)
        ink = theme.QUIET if shown.mark == "out" else theme.TEXT
        name = name_line(shown.label, list(desk.colours), width - 2, 13 if width >= 70 else 11, color=ink)
        return centred([disc, name], 1, width=width, height=height)

    return standard.tile(desk, tile, ROW, face)


def _figure(text: Text, width: float, size: float, make: Callable[..., ft.Text], **style: Any) -> ft.Text:
    return make(text, size_to_fit(written(text), width, size), no_wrap=True, **style)


def _cell(desk: Desk, scores: Column, round: int, width: float, writing: Writing | None) -> ft.Control:
    here = Cell(scores.player, round)
    value = number(scores.cells[round - 1]) if round <= len(scores.cells) else ""
    is_chosen = writing is not None and writing.at == here
    typed = writing.typed if writing and is_chosen else ""
    ink = theme.ACCENT if typed else theme.QUIET if scores.out else theme.TEXT
    body = ft.Container(
        _figure(typed or value, width - 8, 18, plain, color=ink),
        width=width,
        height=ROW,
        alignment=ft.Alignment.CENTER,
        border=ft.Border.all(2, theme.ACCENT) if is_chosen else ft.Border.only(top=ft.BorderSide(1, theme.LINE)),
        border_radius=10 if is_chosen else None,
    )
    said = message("Round {round} for {player}: {value}") if value else message("Round {round} for {player}: empty")
    label = said.given({"round": round, "player": desk.frame.names[scores.player], "value": value})
    # Choosing a cell changes nothing, so it need not hold up the digit that follows.
    return tappable(body, label, Repeating(lambda: writing.choose(here))) if writing else read_as(label, body)


def _total(desk: Desk, scores: Column, width: float, height: float) -> ft.Control:
    ink, total = theme.ACCENT if scores.leads else theme.QUIET if scores.out else theme.TEXT, number(scores.total)
    crowned = scores.leads and width_of(written(total), SMALLEST_FIGURE) + _CROWN + 8 <= width
    figure = _figure(total, width - 8 - _CROWN * crowned, height * 0.62, strong, color=ink)
    figure.style = ft.TextStyle(height=1.1)
    body = ft.Container(
        row([art("winner", _CROWN) if crowned else None, figure], 2, alignment=ft.MainAxisAlignment.CENTER),
        width=width,
        height=height,
        bgcolor=theme.TILE,
    )
    said = message("{player} leads with {total}") if scores.leads else message("{player} has {total}")
    return read_as(said.given({"player": desk.frame.names[scores.player], "total": total}), body)
