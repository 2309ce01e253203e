"""Suburbia: a street, with a house for each player. The finale's hearts are the standard tiles."""

from dataclasses import replace

import flet as ft

from companion.app.boards import GameBoard
from companion.app.table import dock, passing, phones, reveal, standard, street
from companion.app.table.desk import Desk
from companion.app.table.peek import Peek
from companion.app.widgets.buttons import link
from companion.app.widgets.layout import column
from companion.engine.messages import joined, message
from companion.games.suburban_assassin.prompts import Ask


def questions(desk: Desk) -> ft.Control:
    scene, awaited = desk.scene, desk.frame.awaited
    passing_round = passing.pass_button(desk)
    # Always there for a manager, since its coming and going would say that there is something to see.
    secrets = desk.frame.board.secrets or [message("Nothing secret yet.")]
    peek = None if scene.managerless else Peek(secrets, passing_round)
    more = standard.aside_links(desk)
    invite = phones.offer(desk, lambda action: link(message("Let phones join"), action, ft.Icons.QR_CODE_2))
    if invite and awaited and any(scene.seats[player] == "free" for player in scene.seats.keys() - {desk.host}):
        more.insert(0, invite)
    if scene.managerless:
        how = message("Tap a house to hand its player this device.")
    else:
        how = message("Tap a house to enter its player's slip.")
    prompts = [
        replace(prompt, hint=joined([how, prompt.hint])) if awaited and prompt.key == Ask.LOCK else prompt
        for prompt in standard.main_prompts(desk)
    ]
    return column([peek or passing_round, dock.questions(desk, prompts, more=more)])


BOARD = GameBoard(street.board, questions, ending=reveal.invitation)
