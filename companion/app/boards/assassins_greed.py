"""Assassin's Greed: the attack and the defence face to face, with their totals built as the cards fall."""

from functools import partial

import flet as ft

from companion.app.boards import GameBoard, duels, piles
from companion.app.boards.duels import Card, Corner
from companion.app.boards.murderville import Teams
from companion.app.table.desk import Desk
from companion.engine.messages import message
from companion.engine.panels import Badge
from companion.games.murderville.assassins_greed import MOST_PLAYED, FightView, GreedView

RULE = message("The higher total keeps every card played")


def _ring(desk: Desk, height: float) -> ft.Control:
    duel = desk.view(GreedView).duel
    if duel is None:
        return duels.before_a_round(desk, [Card("place")] * MOST_PLAYED, RULE, height)
    foot = (
        piles.drawing(desk, duel) if duel.winner else message("Equal totals: the coin decides") if duel.coin else RULE
    )
    corners = [_corner(desk, duel, side) for side in (0, 1)]
    return duels.ring(desk, corners, foot, height, "=" if duel.coin else duels.VERSUS)


def _corner(desk: Desk, duel: FightView, side: int) -> Corner:
    player, totals, adding = duel.pair[side], [sum(levels) for levels in duel.levels], any(duel.levels)
    # The defender's named card is on the table from the start.
    count = duel.cards[side] or (side and not adding)
    cards = [Card("up", level) for level in duel.levels[side]] or [Card("up")] * count
    if not duel.winner and not duel.coin:
        cards += [Card("place")] * (min(MOST_PLAYED, desk.view(GreedView).players[player].hand) - len(cards))
    if (lead := totals[side] - totals[1 - side]) > 0:
        status = Badge(
            message("defends, {lead} ahead", lead=lead) if side else message("attacks, {lead} ahead", lead=lead),
            "accent",
        )
    else:
        status = Badge(message("defends") if side else message("attacks"))
    figure = totals[side] if adding else None
    return Corner(desk.frame.names[player], cards, figure, status=piles.outcome(duel, side) or status)


def board(desk: Desk) -> ft.Control:
    return piles.board(desk, partial(_ring, desk), {})


BOARD = GameBoard(board, setup=Teams)
