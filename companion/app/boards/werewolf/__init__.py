"""Werewolf: the village's street, and the ways to get each player's secret choice."""

from dataclasses import replace

import flet as ft

from companion.app.boards import GameBoard
from companion.app.boards.werewolf.setup import Roles
from companion.app.table import dock, passing, phones, reveal, standard, street
from companion.app.table.desk import Desk
from companion.app.table.peek import Peek
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import quiet
from companion.engine.messages import message
from companion.games.werewolf.moves import Lock
from companion.games.werewolf.view import WerewolfView


def questions(desk: Desk) -> ft.Control:
    frame, lock = desk.frame, desk.offer(Lock)
    peek = Peek(frame.board.secrets) if frame.board.secrets else None
    if lock is None:
        shots = [replace(prompt, hint=message("Tap their house.")) for prompt in standard.main_prompts(desk)]
        return column([peek, dock.questions(desk, shots)])
    view = desk.view(WerewolfView)
    living = [player for player, villager in view.players.items() if not villager.out and player != desk.host]
    phoneless = {player for player in living if desk.scene.seats[player] != "connected"}
    is_day = view.phase == "day"
    ways, hint = [], lock.prompt.hint
    # Without a phone, the seer can learn the night's answer before the talk only if everyone has a look.
    if phoneless and (is_day or view.round == 1):
        ways.append(button(message("Look at the cards"), lambda: passing.show_cards(desk)))
        if is_day and not any(villager.handed_in for villager in view.players.values()):
            hint = message("Let everyone look at their card for news, then talk, then vote.")
    if phoneless.intersection(frame.awaited):
        label = message("Pass it to vote") if is_day else message("Pass the device")
        is_next = desk.host not in frame.awaited
        ways.append(button(label, lambda: passing.pass_the_device(desk), "main" if is_next else "plain"))
    invite = phones.offer(desk, lambda action: link(message("Let phones join"), action, ft.Icons.QR_CODE_2))
    links = [link(lock.answer.label, lock.tap, key=lock.prompt.id), invite if phoneless else None]
    asked = [
        peek,
        column([dock.asks(lock.prompt.question), quiet(hint)], 2),
        grid(ways, 2, fill=True) if ways else None,
    ]
    return column([column(asked, 6), row(links, 0, wrap=True, run_spacing=0)], 0)


BOARD = GameBoard(street.board, questions, setup=Roles, keeps=("roles",), ending=reveal.invitation)
