"""What the boards of Assassin's Greed and Blind Bastard share: the ring, and the piles beneath it."""

from collections.abc import Callable, Mapping

import flet as ft

from companion.app import theme
from companion.app.boards import duels
from companion.app.boards.duels import Corner
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import cell_width, size_to_fit, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.tiles import EDGE, badge_words, name_tag, tile_frame, words_height
from companion.app.widgets.words import quiet, strong, written
from companion.engine.messages import Phrase, message, plural
from companion.engine.model import PlayerId
from companion.engine.panels import Badge, Tile
from companion.games.murderville.piles.view import PileDuelView, PilesView

TILE_HEIGHT = 78


def board(desk: Desk, draw_ring: Callable[[float], ft.Control], balances: Mapping[PlayerId, Badge]) -> ft.Control:
    """`draw_ring` takes the height that is left. A badge in `balances` moves up beside the pile if there is room."""
    tiles = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles]
    columns = min(len(tiles), 4) if desk.width > 600 else 2
    rows, width = -(-len(tiles) // columns), cell_width(desk.width, columns)
    scale = max(1, min(desk.height * 0.3 / rows, width * 0.5) / TILE_HEIGHT)
    inside = width - 2 * (EDGE + 8 * scale)

    def parts(tile: Tile) -> tuple[Badge | None, list[Badge]]:
        """The balance if it has room beside the pile, and the words beneath."""
        balance = balances.get(tile.player)
        words = [*([Badge(tile.detail)] if tile.detail else []), *tile.badges]
        if balance is None or width_of(written(balance.text), 13 * scale) > _beside_the_pile(tile, inside, scale):
            return None, words
        return balance, [badge for badge in words if badge != balance]

    tall = 58 * scale + max(14 * scale, *(words_height(parts(tile)[1], "", 11.5 * scale, inside) for tile in tiles))
    left = desk.height - rows * (tall + theme.GAP) - standard.FACTS_HEIGHT
    height = max(duels.HEIGHT, min(left, desk.width * 0.6))
    ring = _tie_break(desk, height) if desk.view(PilesView).tied else draw_ring(height)

    def face(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        badge, words = parts(tile)
        ink = theme.QUIET if tile.mark == "out" else theme.TEXT
        pile = strong(tile.figure, 28 * scale, no_wrap=True, style=ft.TextStyle(height=1.05))
        balance = None if badge is None else _balance(badge, _beside_the_pile(tile, inside, scale), 16 * scale)
        lines = [
            name_tag(tile.label, desk.colours, inside, 14 * scale, color=ink),
            row([pile, quiet(tile.unit, 11 * scale), balance], 5 * scale),
            badge_words(words, "", 11.5 * scale, wraps=True),
        ]
        return tile_frame(tile, height, column(lines, 0), 8 * scale, 3 * scale)

    piles = grid([standard.tile(desk, tile, tall, face) for tile in tiles], columns)
    return column([ring, piles, standard.facts(desk)])


def _beside_the_pile(tile: Tile, inside: float, scale: float) -> float:
    return inside - width_of(written(tile.figure), 28 * scale) - width_of(written(tile.unit), 11 * scale) - 10 * scale


def _balance(badge: Badge, width: float, size: float) -> ft.Control:
    ink = theme.QUIET if badge.tone == "plain" else duels.INK[badge.tone]
    size = size_to_fit(written(badge.text), width, size)
    return strong(badge.text, size, color=ink, expand=True, no_wrap=True, text_align=ft.TextAlign.END)


def outcome(duel: PileDuelView, side: int) -> Badge | None:
    """How the round went for one side, or which face of the coin that side needs."""
    if not duel.winner:
        return duels.wins_on(side) if duel.coin else None
    if duel.pair[side] == duel.winner:
        return Badge(plural("takes {count} card", "takes {count} cards", sum(duel.cards)), "good")
    return Badge(message("loses"))


def drawing(desk: Desk, duel: PileDuelView) -> Phrase:
    """Who draws from the Armory after the round, in order."""
    draws = [
        message("{player} draws {cards}", player=desk.frame.names[draw.player], cards=draw.cards) for draw in duel.drawn
    ]
    if len(draws) == 2:
        return message("{first}, then {second}", first=draws[0], second=draws[1])
    return draws[0] if draws else message("Nobody draws")


def _tie_break(desk: Desk, height: float) -> ft.Control:
    view = desk.view(PilesView)
    coin = view.tie_break == "coin"

    def corner(side: int, player: PlayerId) -> Corner:
        status = duels.wins_on(side) if coin else Badge(message("spins"), "accent")
        return Corner(desk.frame.names[player], figure=view.players[player].pile, status=status)

    foot = message("Equal piles: the coin decides") if coin else message("Equal piles: the highest spin wins")
    return duels.ring(desk, [corner(*each) for each in enumerate(view.tied)], foot, height, "=")
