"""Everyone's counters. Each player has steps of their own if there is room; a crowd shares one row of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.guard import component
from companion.app.table import player, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, columns_within, grid, tappable
from companion.app.widgets.fitting import cell_width, width_of
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.tiles import badge_words, name_tag, tile_frame, tile_grid
from companion.app.widgets.words import one_line, quiet, strong, written
from companion.engine.messages import joined, message, number
from companion.engine.model import PlayerId
from companion.engine.panels import Tile
from companion.games.open_table.moves import Count
from companion.games.open_table.state import counter_words
from companion.games.open_table.view import OpenTableView, counters_line

STRIP, TALLEST_STRIP = 62, 96
STRIP_WIDTH = 400
GAP = 6
# What the steps leave for a counter's name on a small phone.
_SHEET_NAME = 124


@component
def Counters(desk: Desk) -> ft.Control:
    place, set_place = ft.use_state(0)
    picked, set_picked = ft.use_state("")
    names = list(next(iter(desk.view(OpenTableView).players.values())).counters)
    if not names:
        return standard.tiles(desk)

    def tab(other: int) -> ft.Control:
        return button(names[other], lambda: set_place(other), "chosen" if other == place else "plain")

    across = columns_within(names, desk.width, 80)
    tabs = grid([*map(tab, range(len(names)))], across, gap=GAP) if len(names) > 1 else None
    room = desk.height - (-(-len(names) // across) * (theme.TOUCH + GAP) if tabs else 0)
    tiles = [_by_counter(desk, tile, names[place]) for tile in desk.frame.board.tiles]
    columns = max(1, min(int(desk.width // STRIP_WIDTH), len(tiles) // 2))
    height = min(TALLEST_STRIP, room / -(-len(tiles) // columns) - GAP)
    if height >= STRIP:
        strips = [_strip(desk, tile, names[place], cell_width(desk.width, columns, GAP), height) for tile in tiles]
        return column([tabs, grid(strips, columns, gap=GAP)], GAP)

    room -= STRIP + GAP
    shown = [standard.with_presence(desk, tile) for tile in tiles]
    columns, height, drawn = tile_grid(shown, desk.colours, desk.width, room)
    if -(-len(tiles) // columns) * (height + GAP) > room + STRIP / 2:
        # Shared steps would scroll out of sight, so a tile opens its player's own.
        return column([tabs, standard.tiles(desk, tiles)], GAP)
    playing = [tile for tile in tiles if tile.mark != "out"]
    chosen = max(playing, key=lambda tile: (tile.id == picked, tile.mark == "turn"))

    def pick(tile: Tile) -> ft.Control:
        if tile.mark == "out":
            return standard.tile(desk, tile, height, drawn)
        face = drawn(tile, height)
        if tile is chosen:
            face.bgcolor, face.border = theme.BUTTON, ft.Border.all(2, theme.TEXT)
        label = message("{tile}, chosen", tile=tile.spoken) if tile is chosen else tile.spoken
        return tappable(face, label, lambda: set_picked(tile.id), lambda: _open_sheet(desk, tile.id))

    return column(
        [tabs, grid([*map(pick, tiles)], columns, gap=GAP), _strip(desk, chosen, names[place], desk.width, STRIP)], GAP
    )


def counters_of(desk: Desk, who: PlayerId) -> ft.Control:
    """On a player's sheet: a strip for each of their counters."""
    held = desk.view(OpenTableView).players[who].counters
    strips = [
        card(
            row([_figure(Tile(who, counter, number(value)), STRIP, {}, _SHEET_NAME), *_steps(desk, who, counter)], 3),
            padding=4,
        )
        for counter, value in held.items()
    ]
    return column(strips, GAP)


def _by_counter(desk: Desk, tile: Tile, counter: str) -> Tile:
    """With this counter as its figure, and the others in small."""
    if tile.mark == "out":
        return tile
    held = desk.view(OpenTableView).players[tile.id].counters
    value, others = held[counter], counters_line(held, without=counter)
    return replace(tile, figure=number(value), unit=counter_words(counter, held), detail=others, value=value)


def _open_sheet(desk: Desk, who: PlayerId) -> None:
    desk.open(lambda desk: player.player_sheet(desk, who))


def _steps(desk: Desk, who: PlayerId, counter: str) -> Sequence[ft.Control]:
    called = counter_words(counter, desk.view(OpenTableView).players[who].counters)
    spoken = message("{player}'s {counter} {by:+}", player=desk.frame.names[who], counter=called)
    return [
        button(step.answer.label, step.tap, spoken=spoken.given({"by": step.move.by}), width=theme.TOUCH)
        for step in desk.offers(Count, owner=who)
        if step.move.counter == counter
    ]


def _figure(tile: Tile, height: float, colours: Mapping[str, int], width: float) -> ft.Control:
    roomy, ink = height >= 70, theme.QUIET if tile.mark == "out" else theme.TEXT
    size = min(height * 0.44, height - 46 if roomy and tile.detail else height, 130 / max(len(written(tile.figure)), 4))
    big = strong(tile.figure or "–", size, color=ink, no_wrap=True, style=ft.TextStyle(height=1.05))
    line = tile.detail if roomy else joined([tile.unit, tile.detail], " · ")
    room = width - 8 - (0 if roomy else width_of(written(tile.figure), size) + 6)
    # The other counters are a tab away, so they are left out before one of their numbers is cut off.
    detail = tile.detail if width_of(written(line), 11) <= room else ""
    small = one_line(quiet(joined([tile.unit, "" if roomy else detail], " · "), 11.5, expand=True))
    left = width - 8 - (width_of(written(tile.badges[0].text), 11.5) + 6 if tile.badges else 0)
    name = name_tag(tile.label, colours, left, 16 if height >= 82 else 14, color=ink, expand=True, expand_loose=True)
    lines = [
        row([name, badge_words(tile.badges[:1], "", 11.5) if tile.badges else None], 6),
        row([big, small], 6),
        one_line(quiet(detail, 11.5)) if roomy and detail else None,
    ]
    padding = ft.Padding.only(left=8)
    return ft.Container(
        column(lines, 0), height=height - 4, padding=padding, alignment=ft.Alignment.CENTER, expand=True
    )


def _strip(desk: Desk, tile: Tile, counter: str, width: float, height: float) -> ft.Control:
    steps = _steps(desk, tile.id, counter)
    left = width - 8 - len(steps) * (theme.TOUCH + 3)
    who = standard.tile(desk, tile, height, lambda shown, height, _: _figure(shown, height, desk.colours, left))
    who.expand = True
    framed = tile_frame(tile, height, row([who, *steps], 3))
    framed.padding = ft.Padding.only(right=4)
    return framed
