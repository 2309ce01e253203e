"""Assassin's Greed: the attack and the defence face to face, with their totals built as the cards fall."""

import flet as ft

from companion.app.boards import GameBoard, duels, piles
from companion.app.boards.duels import Card, Corner
from companion.app.boards.murderville import Teams
from companion.app.table.desk import Desk
from companion.engine.model import Json
from companion.engine.panels import Badge
from companion.games.murderville.assassins_greed import MOST_PLAYED

RULE = "The higher total keeps every card played"


def _fight(desk: Desk, duel: Json, height: float) -> ft.Control:
    totals, adding = [sum(levels) for levels in duel["levels"]], any(duel["levels"])
    still_open = not duel["winner"] and not duel["coin"]

    def corner(side: int, name: str, role: str) -> Corner:
        # The named card is on the table from the start.
        count = duel["cards"][side] or (side and not adding)
        cards = [Card("up", str(level)) for level in duel["levels"][side]] or [Card("up")] * count
        if still_open:
            cards += [Card("place")] * (min(MOST_PLAYED, desk.frame.json["players"][name]["hand"]) - len(cards))
        lead = totals[side] - totals[1 - side]
        status = Badge(f"{role}, {lead} ahead", "accent") if lead > 0 else Badge(role)
        return Corner(name, cards, str(totals[side]) if adding else "", status=piles.outcome(duel, side) or status)

    corners = [corner(0, duel["challenger"], "attacks"), corner(1, duel["target"], "defends")]
    foot = piles.drawing(duel) if duel["winner"] else "Equal totals: the coin decides" if duel["coin"] else RULE
    return duels.ring(desk, corners, foot, height, "=" if duel["coin"] else "vs")


def board(desk: Desk) -> ft.Control:
    return piles.board(desk, _fight, [Card("place")] * MOST_PLAYED, RULE)


BOARD = GameBoard(board, setup=Teams)
