"""Triple 6: who holds sixes is a secret, so the board is the duel, with the players as name plates above it."""

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard, duels
from companion.app.boards.duels import Card, Corner
from companion.app.boards.murderville import Teams
from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import grid
from companion.app.widgets.layout import column, is_on_its_side
from companion.app.widgets.tiles import EDGE, badge_words, cell_width, name_line, tile_frame, words_height
from companion.engine.model import Json
from companion.engine.panels import Badge, Tile
from companion.engine.words import counted, listed
from companion.games.murderville.triple_six import HAND

PLATE_HEIGHT = 52
# This game's questions are short, which leaves the referee's board more room than most have.
SPARE = 70
# What the next throw is for, after so many ties.
STAKES = (
    "The lower card takes the higher",
    "One tie: the lower card takes the 2 highest",
    "Two ties: a third is a Fatal Standoff",
    "Fatal Standoff: the coin's loser is out",
)


def board(desk: Desk) -> ft.Control:
    tiles, duel = [standard.with_presence(desk, tile) for tile in desk.frame.board.tiles], desk.frame.json["duel"]
    room, wide = desk.height + (0 if desk.tv or is_on_its_side() else SPARE), desk.width > 600
    rows = -(-len(tiles) // (6 if wide else 2 if len(tiles) <= 4 else 3))
    columns = -(-len(tiles) // rows)
    usual = max(PLATE_HEIGHT, min(room * 0.36 / rows, 84 if wide else 64))
    width = cell_width(desk.width, columns)
    scale = min(usual / PLATE_HEIGHT, max(1, width / 110))
    inside = width - 2 * (EDGE + 7 * scale)
    tall = max(usual, *(26 * scale + words_height(tile.badges, "", 11 * scale, inside) for tile in tiles))

    def plate(tile: Tile, height: float, dimmed: bool) -> ft.Control:
        ink = theme.QUIET if tile.mark == "out" else theme.TEXT
        name = name_line(tile.label, [*desk.frame.names.values()], inside, 14 * scale, color=ink)
        lines = [name, badge_words(tile.badges, "", 11 * scale, wraps=True) if tile.badges else None]
        return tile_frame(tile, height, column(lines, 0, tight=False, alignment=ft.MainAxisAlignment.CENTER), 7 * scale)

    height = max(duels.HEIGHT, min(room - rows * (tall + theme.GAP), desk.width * 0.6))
    plates = grid([standard.tile(desk, tile, tall, plate) for tile in tiles], columns)
    ring = _duel(desk, duel, height) if duel else duels.before_a_round(desk, [Card("down")] * HAND, STAKES[0], height)
    return column(duels.with_tiles(desk, ring, plates))


def _duel(desk: Desk, duel: Json, height: float) -> ft.Control:
    view, thrown, winner = desk.frame.json, duel["thrown"], duel["winner"]
    hand = 1 if duel["showdown"] else HAND

    def corner(side: int, name: str) -> Corner:
        faces = [str(levels[side]) if levels else "=" for levels in thrown]
        if view["taker"] and not thrown[-1]:
            faces[-1] = "" if duel["showdown"] else "low" if name == winner else "high"
        cards = [Card("up", face) for face in faces] + [Card("down")] * (0 if winner else hand - len(thrown))
        waiting = duels.calls(side) if len(thrown) == hand else Badge("throws again" if thrown else "throws a card")
        return Corner(name, cards, status=_result(view, duel, name) if winner else waiting)

    if duel["showdown"]:
        foot = "Showdown: the winner takes a 6" if winner else "Showdown: a tie, so the coin decides"
    elif view["taker"]:
        foot = f"{winner} threw lower" + (f", after {counted(len(thrown) - 1, 'tie')}" if len(thrown) > 1 else "")
    else:
        foot = STAKES[len(thrown)]
    return duels.ring(desk, [corner(0, duel["challenger"]), corner(1, duel["target"])], foot, height)


def _result(view: Json, duel: Json, name: str) -> Badge:
    won, throws = name == duel["winner"], len(duel["thrown"])
    if duel["showdown"]:
        return Badge("takes a 6", "good") if won else Badge("gives up a 6", "harm")
    if not view["taker"]:
        return Badge(f"lives, and draws {HAND}", "good") if won else Badge("loses the flip", "harm")
    if not won:
        return Badge(f"draws {throws}")
    return Badge(
        f"takes the {listed(view['takes'] or ()) or ('higher' if throws == 1 else f'{throws} highest')}", "good"
    )


BOARD = GameBoard(board, setup=Teams)
