"""Both Munchkins: the race between fights, the two totals during one, and a sheet behind each name."""

import flet as ft

from companion.app.boards import GameBoard
from companion.app.boards.munchkin.character import character_sheet
from companion.app.boards.munchkin.fight import fight_board
from companion.app.boards.munchkin.questions import questions
from companion.app.boards.munchkin.race import race_board
from companion.app.table.desk import Desk
from companion.games.munchkin.view import MunchkinView


def board(desk: Desk) -> ft.Control:
    combat = desk.view(MunchkinView).combat
    return fight_board(desk, combat) if combat else race_board(desk)


BOARD = GameBoard(board=board, questions=questions, player=character_sheet)
