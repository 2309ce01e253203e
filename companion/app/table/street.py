"""The referee's board for a game whose panel is a street: each player's tile is their house."""

import math

import flet as ft

from companion.app import theme
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.fitting import longest_word, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.street import HOUSE_HEIGHT, best_columns, house, sky
from companion.app.widgets.tiles import LINE, badge_words, name_line, words_height
from companion.app.widgets.words import written
from companion.engine.messages import Text, joined
from companion.engine.panels import Street, Tile, with_unit

NARROWEST_PLOT = 82
SMALLEST_HOUSE, LARGEST_HOUSE = 30, 130
# Around a plot's words, and above its house.
VERGE = 4


def _detail(tile: Tile) -> Text:
    return joined([with_unit(tile.figure, tile.unit, tile.unit_first), tile.detail], " · ")


def board(desk: Desk) -> ft.Control:
    street = desk.frame.board.panel
    if not isinstance(street, Street):
        return standard.board(desk)
    tiles = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    looks, names = {each.player: each.look for each in street.houses}, list(desk.frame.names.values())
    large, small = (18, 14) if desk.width > 600 and desk.height > 300 else (14, 12)
    room = desk.height - standard.FACTS_HEIGHT

    def inside(columns: int) -> float:
        return desk.width / columns - 2 * VERGE

    def size(columns: int) -> float:
        """Of a house. It leaves room for one line of words, so that the houses stay put as the words change."""
        tall = room / math.ceil(len(tiles) / columns) - (large + small) * LINE - 3 * VERGE
        return min(inside(columns) * 0.85, tall / HOUSE_HEIGHT, LARGEST_HOUSE)

    longest = max(width_of(longest_word(written(_detail(tile))), small) for tile in tiles)
    most = min(len(tiles), int(desk.width // max(NARROWEST_PLOT, longest + 2 * VERGE)))
    columns = best_columns(len(tiles), max(most, 1), size)
    width = max(size(columns), SMALLEST_HOUSE)
    # A street of one row has the spare height for its sky.
    horizon = width * HOUSE_HEIGHT + VERGE
    if columns == len(tiles):
        horizon = max(horizon, min(horizon * 1.8, room - (large + 2 * small) * LINE - 2 * VERGE))

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        look = looks[tile.id]
        drawn = house(look, desk.scene.colours[tile.id], width)
        ink = theme.ACCENT if tile.mark == "turn" else theme.TEXT if look == "lit" else theme.QUIET
        words = badge_words(tile.badges, _detail(tile), small, wraps=True)
        words.text_align = ft.TextAlign.CENTER
        parts = [
            ft.Container(
                drawn, height=horizon, alignment=ft.Alignment.BOTTOM_CENTER, margin=ft.Margin.only(bottom=VERGE)
            ),
            name_line(tile.label, names, inside(columns), large, color=ink),
            words if tile.badges or written(_detail(tile)) else None,
        ]
        plot = column(parts, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return ft.Container(
            plot, width=desk.width / columns, height=height, padding=ft.Padding.symmetric(horizontal=VERGE)
        )

    def terrace(neighbours: list[Tile]) -> ft.Control:
        words = max(words_height(tile.badges, _detail(tile), small, inside(columns)) for tile in neighbours)
        height = horizon + large * LINE + max(words, small * LINE) + 2 * VERGE
        plots = [standard.tile(desk, tile, height, face) for tile in neighbours]
        above = ft.Container(gradient=sky(street.sky), height=horizon, left=0, right=0, top=0)
        return ft.Stack([above, row(plots, 0, alignment=ft.MainAxisAlignment.CENTER)])

    terraces = [terrace(tiles[start : start + columns]) for start in range(0, len(tiles), columns)]
    whole = ft.Container(
        column(terraces, 0), bgcolor=theme.TILE, border_radius=theme.RADIUS, clip_behavior=ft.ClipBehavior.ANTI_ALIAS
    )
    return column([whole, standard.facts(desk)])
