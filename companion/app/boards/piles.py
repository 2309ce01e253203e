"""What the boards of Assassin's Greed and Blind Bastard share: the piles above, and the ring beneath them."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.app import theme
from companion.app.boards import duels
from companion.app.boards.duels import Card, Corner
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import size_to_fit, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import EDGE, badge_words, cell_width, name_line, tile_frame, words_height
from companion.app.widgets.words import quiet, strong, written
from companion.engine.model import Json
from companion.engine.panels import Badge, Tile
from companion.engine.words import counted
from companion.games.murderville.payments import signed_money

TILE_HEIGHT = 78

Round = Callable[[Desk, Json, float], ft.Control]


def board(desk: Desk, this_round: Round, opening: Sequence[Card], rule: str) -> ft.Control:
    """`this_round` draws the round being played, or the last. Without either, the ring has `opening` and `rule`."""
    view = desk.frame.json
    tiles = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    columns = min(len(tiles), 4) if desk.width > 600 else 2
    rows, width = -(-len(tiles) // columns), cell_width(desk.width, columns)
    scale = max(1, min(desk.height * 0.3 / rows, width * 0.5) / TILE_HEIGHT)
    inside = width - 2 * (EDGE + 8 * scale)

    def parts(tile: Tile) -> tuple[int | None, list[Badge]]:
        """The balance if it has room beside the pile, and the words beneath."""
        cents = view["players"][tile.label]["money"] if view.get("limit") else None
        words = [*([Badge(tile.detail)] if tile.detail else []), *tile.badges]
        if cents is None or width_of(signed_money(cents), 13 * scale) > _beside_the_pile(tile, inside, scale):
            return None, words
        return cents, [badge for badge in words if badge.text != signed_money(cents)]

    tall = 58 * scale + max(14 * scale, *(words_height(parts(tile)[1], "", 11.5 * scale, inside) for tile in tiles))
    left = desk.height - rows * (tall + theme.GAP) - standard.FACTS_HEIGHT - 12 * desk.tv
    height = max(duels.HEIGHT, min(left, desk.width * 0.6))
    if view["tied"]:
        ring = _tie_break(desk, height)
    elif view["duel"]:
        ring = this_round(desk, view["duel"], height)
    else:
        ring = duels.before_a_round(desk, opening, rule, height)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        cents, words = parts(tile)
        ink = theme.QUIET if tile.mark == "out" else theme.TEXT
        pile = strong(tile.figure, 28 * scale, no_wrap=True, style=ft.TextStyle(height=1.05))
        balance = None if cents is None else _balance(cents, _beside_the_pile(tile, inside, scale), 16 * scale)
        lines = [
            name_line(tile.label, [*desk.frame.names.values()], inside, 14 * scale, color=ink),
            row([pile, quiet(tile.unit, 11 * scale), balance], 5 * scale),
            badge_words(words, "", 11.5 * scale, wraps=True),
        ]
        return tile_frame(tile, height, column(lines, 0), 8 * scale, 3 * scale)

    piles = grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns)
    return column([*duels.with_tiles(desk, ring, piles), standard.facts(desk)])


def _beside_the_pile(tile: Tile, inside: float, scale: float) -> float:
    return inside - width_of(written(tile.figure), 28 * scale) - width_of(written(tile.unit), 11 * scale) - 10 * scale


def _balance(cents: int, width: float, size: float) -> ft.Control:
    said, ink = signed_money(cents), theme.QUIET if not cents else theme.GOOD if cents > 0 else theme.HARM
    return strong(
        said, size_to_fit(said, width, size), color=ink, expand=True, no_wrap=True, text_align=ft.TextAlign.END
    )


def outcome(duel: Json, side: int) -> Badge | None:
    """What one of the two does next: wait for the coin, or take the cards and draw in their turn."""
    name = duel["target" if side else "challenger"]
    if not duel["winner"]:
        return duels.calls(side) if duel["coin"] else None
    if name == duel["winner"]:
        return Badge(f"takes {counted(sum(duel['cards']), 'card')}", "good")
    return Badge("loses")


def drawing(duel: Json) -> str:
    order = ", then ".join(f"{draw['player']} draws {draw['cards']}" for draw in duel["drawn"])
    return order or "Nobody draws"


def _tie_break(desk: Desk, height: float) -> ft.Control:
    view = desk.frame.json
    coin = view["tie_break"] == "coin"
    corners = [
        Corner(
            name, (), str(view["players"][name]["pile"]), "", duels.calls(side) if coin else Badge("spins", "accent")
        )
        for side, name in enumerate(view["tied"])
    ]
    return duels.ring(
        desk, corners, f"Equal piles: {'the coin decides' if coin else 'the highest spin wins'}", height, "="
    )
