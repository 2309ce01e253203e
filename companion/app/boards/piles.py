"""What the boards of Assassin's Greed and Blind Bastard share: the piles above, and the ring beneath them."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.app import theme
from companion.app.boards import duels
from companion.app.boards.duels import Card, Corner
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import badge_words, tile_face
from companion.app.widgets.words import one_line, quiet, strong
from companion.engine.model import Json
from companion.engine.panels import Badge, Tile
from companion.engine.words import counted
from companion.games.murderville.payments import signed_money

TILE_HEIGHT = 78

Round = Callable[[Desk, Json, float], ft.Control]


def board(desk: Desk, this_round: Round, opening: Sequence[Card], rule: str) -> ft.Control:
    """`this_round` draws the round being played, or the last. Without either, the ring has `opening` and `rule`."""
    view, tiles = desk.frame.view, desk.frame.board.tiles
    columns = min(len(tiles), 4) if desk.width > 600 else 2
    rows = -(-len(tiles) // columns)
    tall = max(TILE_HEIGHT, min(desk.height * 0.3 / rows, desk.width / columns * 0.5))
    left = desk.height - rows * (tall + theme.GAP) - standard.FACTS_HEIGHT - 12 * desk.tv
    height = max(duels.HEIGHT, min(left, desk.width * 0.6))
    if view["tied"]:
        ring = _tie_break(desk, height)
    elif view["duel"]:
        ring = this_round(desk, view["duel"], height)
    else:
        ring = duels.before_a_round(desk, opening, rule, height)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        return _face(tile, height, view["players"][tile.label]["money"] if view.get("limit") else None)

    return column(
        [grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns), ring, standard.facts(desk)]
    )


def _face(tile: Tile, height: float, cents: int | None) -> ft.Control:
    scale, balance = height / TILE_HEIGHT, "" if cents is None else signed_money(cents)
    pile = strong(tile.figure, 28 * scale, no_wrap=True, style=ft.TextStyle(height=1.05))
    ink = theme.QUIET if not cents else theme.GOOD if cents > 0 else theme.HARM
    money = one_line(strong(balance, 16 * scale, color=ink, expand=True, text_align=ft.TextAlign.END))
    others = [badge for badge in tile.badges if badge.text != balance]
    lines = [
        one_line(strong(tile.label, 14 * scale, color=theme.QUIET if tile.mark == "out" else theme.TEXT)),
        row([pile, quiet(tile.unit, 11 * scale), money if balance else None], 5 * scale),
        badge_words([*([Badge(tile.detail)] if tile.detail else []), *others], "", 11.5 * scale),
    ]
    framed = tile_face(tile, height)
    framed.content, framed.padding = column(lines, 0), ft.Padding.symmetric(horizontal=8 * scale, vertical=3 * scale)
    return framed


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
    view = desk.frame.view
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
