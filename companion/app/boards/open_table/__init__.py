"""Any other game: everyone's counters, or the sealed box while it is on the table, and the tools beneath."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard
from companion.app.boards.open_table import box
from companion.app.boards.open_table.counters import Counters, counters_of
from companion.app.boards.open_table.setup import SetUp
from companion.app.guard import Action
from companion.app.table import dock, passing, standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.chance import face
from companion.app.widgets.layout import card, centred, column, is_on_its_side
from companion.app.widgets.words import one_line, strong, written
from companion.engine.chance import FACES

# The questions here are two rows of buttons, which leaves the referee's board more room than most have.
SPARE = 130
OPENING_MILLISECONDS = 700


def board(desk: Desk) -> ft.Control:
    on_the_table = desk.frame.json["box"]
    desk = replace(desk, height=desk.height + (0 if desk.tv or is_on_its_side() else SPARE - 50 * bool(on_the_table)))
    if on_the_table is None:
        return column([Counters(desk, key="counters")])
    shown = box.sealed(desk, on_the_table) if on_the_table["sealed"] else box.opened(desk, on_the_table)
    # The browser plays the opening when the key changes, so it plays once and not again on a reload.
    shown.key = "sealed" if on_the_table["sealed"] else "opened"
    opening = ft.AnimatedSwitcher(
        shown,
        duration=1 if visit().place.remembered.still else OPENING_MILLISECONDS,
        reverse_duration=1,
        transition=ft.AnimatedSwitcherTransition.SCALE,
        switch_in_curve=ft.AnimationCurve.EASE_OUT_BACK,
    )
    return column([opening])


def questions(desk: Desk) -> ft.Control:
    turn, sealed = desk.prompt("turn"), desk.prompt("box")
    end_turn = f"End {desk.frame.json['turn']}'s turn"
    if sealed is None:
        ended = dock.answer_button(desk, turn, turn.answers[0], end_turn) if turn else None
        away = desk.prompt("put-away")
        steps = [step for step in (away and dock.answer_button(desk, away, away.answers[0]), ended) if step]
        return column([passing.secret_controls(desk), _tools(desk), grid(steps, 2, True) if steps else None])
    hand_round = button("Pass the device", lambda: passing.pass_the_device(desk), "main")
    more = [*standard.aside_links(desk), *([link("End turn", dock.tap(desk, turn, turn.answers[0]))] if turn else [])]
    buttons = grid([dock.answer_button(desk, sealed, sealed.answers[0]), hand_round], 2)
    return column([buttons, dock.links(desk, [sealed], more)], 0)


def _tools(desk: Desk) -> ft.Control | None:
    prompt = desk.prompt("tools")
    if prompt is None:
        return None
    pictures = {device.title(): face(device, faces[-1], 28) for device, faces in FACES.items()}

    def tool(label: str, action: Action) -> ft.Control:
        picture = pictures.get(label) or ft.Icon(ft.Icons.HOW_TO_VOTE, size=28, color=theme.ACCENT)
        body = card(centred([picture, one_line(strong(label, 13))], 2), bgcolor=theme.BUTTON, padding=2, height=60)
        return tappable(body, label, action, asks=prompt.id)

    tools = [
        tool(written(answer.label), dock.tap(desk, prompt, answer))
        for answer in prompt.answers
        if answer.style != "minor"
    ]
    return grid(tools, len(tools), gap=6)


BOARD = GameBoard(board, questions, counters_of, SetUp, keeps=("name", "counters", "turn_marker"))
