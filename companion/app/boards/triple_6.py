"""Triple 6: who holds sixes is a secret, so the board is the duel, with the players as name plates above it."""

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard, duels
from companion.app.boards.duels import Card, Corner
from companion.app.boards.murderville import Teams
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.fitting import cell_width
from companion.app.widgets.layout import column, is_on_its_side
from companion.app.widgets.tiles import EDGE, badge_words, name_tag, tile_frame, words_height
from companion.engine.messages import Text, listed, message, number, plural
from companion.engine.model import PlayerId
from companion.engine.panels import Badge, Tile
from companion.games.murderville.triple_six import HAND, SixDuelView, TripleSixView

PLATE_HEIGHT = 52
# This game's questions are short, which leaves the referee's board more room than most have.
SPARE = 70
# What the next throw is for, after so many ties.
STAKES = (
    message("The lower card takes the higher"),
    message("One tie: the lower card takes the 2 highest"),
    message("Two ties: a third is a Fatal Standoff"),
    message("Fatal Standoff: the coin's loser is out"),
)


def board(desk: Desk) -> ft.Control:
    tiles, duel = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles], desk.view(TripleSixView).duel
    room, wide = desk.height + (0 if is_on_its_side() else SPARE), desk.width > 600
    rows = -(-len(tiles) // (6 if wide else 2 if len(tiles) <= 4 else 3))
    columns = -(-len(tiles) // rows)
    usual = max(PLATE_HEIGHT, min(room * 0.36 / rows, 84 if wide else 64))
    width = cell_width(desk.width, columns)
    scale = min(usual / PLATE_HEIGHT, max(1, width / 110))
    inside = width - 2 * (EDGE + 7 * scale)
    tall = max(usual, *(26 * scale + words_height(tile.badges, "", 11 * scale, inside) for tile in tiles))

    def plate(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        ink = theme.QUIET if tile.mark == "out" else theme.TEXT
        name = name_tag(tile.label, desk.colours, inside, 14 * scale, color=ink)
        lines = [name, badge_words(tile.badges, "", 11 * scale, wraps=True) if tile.badges else None]
        return tile_frame(tile, height, column(lines, 0, tight=False, alignment=ft.MainAxisAlignment.CENTER), 7 * scale)

    height = max(duels.HEIGHT, min(room - rows * (tall + theme.GAP), desk.width * 0.6))
    plates = grid([standard.tile(desk, tile, tall, plate) for tile in tiles], columns)
    ring = _duel(desk, duel, height) if duel else duels.before_a_round(desk, [Card("down")] * HAND, STAKES[0], height)
    return column([ring, plates])


def _duel(desk: Desk, duel: SixDuelView, height: float) -> ft.Control:
    view, thrown, winner = desk.view(TripleSixView), duel.thrown, duel.winner
    hand = 1 if duel.showdown else HAND

    def corner(side: int) -> Corner:
        player = duel.pair[side]
        faces: list[Text | int] = [levels[side] if levels else "=" for levels in thrown]
        if view.taker and not thrown[-1]:
            faces[-1] = "" if duel.showdown else message("low") if player == winner else message("high")
        cards = [Card("up", face) for face in faces] + [Card("down")] * (0 if winner else hand - len(thrown))
        waiting = (
            duels.wins_on(side)
            if len(thrown) == hand
            else Badge(message("throws again") if thrown else message("throws a card"))
        )
        return Corner(desk.frame.names[player], cards, status=_result(view, duel, player) if winner else waiting)

    if duel.showdown:
        foot = message("Showdown: the winner takes a 6") if winner else message("Showdown: a tie, so the coin decides")
    elif view.taker:
        ties = len(thrown) - 1
        after_ties = plural("{player} threw lower, after {count} tie", "{player} threw lower, after {count} ties", ties)
        foot = (after_ties if ties else message("{player} threw lower")).given({"player": desk.frame.names[view.taker]})
    else:
        foot = STAKES[len(thrown)]
    return duels.ring(desk, [corner(0), corner(1)], foot, height)


def _result(view: TripleSixView, duel: SixDuelView, player: PlayerId) -> Badge:
    won, throws = player == duel.winner, len(duel.thrown)
    if duel.showdown:
        return Badge(message("takes a 6"), "good") if won else Badge(message("gives up a 6"), "harm")
    if not view.taker:
        return (
            Badge(message("lives, and draws {cards}", cards=HAND), "good")
            if won
            else Badge(message("loses the flip"), "harm")
        )
    if not won:
        return Badge(message("draws {cards}", cards=throws))
    if view.takes:
        return Badge(
            plural("takes the {levels}", "takes the {levels}", len(view.takes), levels=listed(map(number, view.takes))),
            "good",
        )
    return Badge(plural("takes the higher", "takes the {count} highest", throws), "good")


BOARD = GameBoard(board, setup=Teams)
