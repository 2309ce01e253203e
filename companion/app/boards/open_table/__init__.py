"""Any other game: the counters or the score sheet, or else the sealed box while it is out, and the tools beneath."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards import GameBoard
from companion.app.boards.open_table import box, deals, setup, sheet
from companion.app.boards.open_table.counters import Counters, counters_of
from companion.app.boards.open_table.finish import finish_sheet
from companion.app.boards.open_table.life import life_counter
from companion.app.boards.shortcuts import open_table as saved
from companion.app.guard import Action
from companion.app.table import dock, passing, standard
from companion.app.table.desk import Desk, Offer
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.chance import face
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import card, centred, column, is_on_its_side, row
from companion.app.widgets.words import one_line, strong, written
from companion.engine.chance import FACES
from companion.engine.messages import Text, message
from companion.engine.moves import Move
from companion.games.open_table.box.moves import OpenBox, PutAway
from companion.games.open_table.moves import EndTurn, Toss
from companion.games.open_table.prompts import Ask
from companion.games.open_table.view import OpenTableView

# The questions here are two rows of buttons, which leaves the referee's board more room than most have.
SPARE = 130
OPENING_MILLISECONDS = 700


def board(desk: Desk) -> ft.Control:
    if scores := sheet.grid_of(desk):
        return column([sheet.board(desk, scores)])
    on_the_table = desk.view(OpenTableView).box
    desk = replace(
        desk, height=desk.height + (0 if is_on_its_side() else SPARE - 50 * bool(on_the_table) - deals.height(desk))
    )
    if on_the_table is None:
        return column([Counters(desk, key="counters")])
    shown = box.sealed(desk, on_the_table) if on_the_table.sealed else box.opened(desk, on_the_table)
    # The browser plays the opening when the key changes, so it plays once and not again on a reload.
    shown.key = "sealed" if on_the_table.sealed else "opened"
    opening = ft.AnimatedSwitcher(
        shown,
        duration=1 if visit().place.remembered.still else OPENING_MILLISECONDS,
        reverse_duration=1,
        transition=ft.AnimatedSwitcherTransition.SCALE,
        switch_in_curve=ft.AnimationCurve.EASE_OUT_BACK,
    )
    return column([opening])


def questions(desk: Desk) -> ft.Control:
    scores = sheet.grid_of(desk)
    return column([sheet.questions(desk, scores, _controls)]) if scores else _controls(desk)


def _controls(desk: Desk) -> ft.Control:
    end_turn, open_box = desk.offer(EndTurn), desk.offer(OpenBox)
    if open_box is None:
        put_away, whose = desk.offer(PutAway), desk.frame.turn
        steps = [*([dock.offer_button(put_away)] if put_away else []), *box.ready_questions(desk)]
        if end_turn and whose:
            steps.append(dock.offer_button(end_turn, message("End {player}'s turn", player=desk.frame.names[whose])))
        return column([deals.controls(desk), _tools(desk), grid(steps, 2, True) if steps else None])
    hand_round = button(message("Pass the device"), lambda: passing.pass_the_device(desk), "main")
    more = [
        link(deals.TITLE, lambda: deals.open_menu(desk)),
        *standard.aside_links(desk),
        *([link(end_turn.answer.label, end_turn.tap)] if end_turn else []),
    ]
    buttons = grid([dock.offer_button(open_box), hand_round], 2)
    return column([buttons, dock.links(desk, [open_box.prompt], more)], 0)


def _tools(desk: Desk) -> ft.Control:
    secrets = ft.Icon(ft.Icons.STYLE, size=28, color=theme.ACCENT)
    tools = [
        *map(_tool, desk.offers(Move, Ask.TOOLS)),
        _tool_button(secrets, deals.TITLE, lambda: deals.open_menu(desk)),
    ]
    return row(tools, 6)


def _tool(offer: Offer[Move]) -> ft.Control:
    move, label = offer.move, offer.answer.label
    if isinstance(move, Toss):
        picture = face(move.device, FACES[move.device][-1], 28)
    else:
        picture = ft.Icon(ft.Icons.HOW_TO_VOTE, size=28, color=theme.ACCENT)
    return _tool_button(picture, label, offer.tap, offer.prompt.id)


def _tool_button(picture: ft.Control, label: Text, action: Action, asks: str = "") -> ft.Control:
    """A longer label takes more of the row."""
    body = card(centred([picture, one_line(strong(label, 13))], 2), bgcolor=theme.BUTTON, padding=2, height=60)
    return tappable(body, label, action, asks=asks, expand=max(theme.TOUCH, round(width_of(written(label), 13)) + 8))


BOARD = GameBoard(
    board,
    questions,
    counters_of,
    setup.SetUp,
    keeps=saved.SAVED_OPTIONS,
    check=setup.check,
    whole_screen=life_counter,
    ending=sheet.ending,
    finishing=finish_sheet,
    key_action=sheet.key_action,
)
