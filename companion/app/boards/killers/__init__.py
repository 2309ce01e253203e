"""Killers: the draft, the arena, and the packs that a table plays with."""

import flet as ft

from companion.app.boards import GameBoard
from companion.app.boards.killers import arena, draft, keeping, questions
from companion.app.boards.killers.setup import PackChoice
from companion.app.table.desk import Desk
from companion.games.killers.view import KillersView


def board(desk: Desk) -> ft.Control:
    view = desk.view(KillersView)
    return draft.board(desk) if view.picking and not view.action else arena.board(desk)


BOARD = GameBoard(board, questions.questions, arena.player, PackChoice, ending=keeping.offer)
