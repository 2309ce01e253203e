"""One player's sheet: what is theirs to do on the side, and the referee's corrections."""

from collections.abc import Sequence

import flet as ft

from companion.app.table import dock, passing
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import link
from companion.app.widgets.inputs import stepper
from companion.app.widgets.layout import column, row, sheet
from companion.app.widgets.words import quiet, section
from companion.engine.corrections import Adjust
from companion.engine.messages import capitalised, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Prompt
from companion.tables import viewing


def player_sheet(desk: Desk, player: PlayerId) -> ft.Control:
    name = desk.frame.names.get(player)
    if name is None:
        return sheet(message("Not at the table"), [], desk.close)

    def body() -> ft.Control:
        own = desk.own_sheet or asides
        status = [quiet(tile.spoken) for tile in desk.frame.board.tiles if tile.player == player]
        return column([*status, own(desk, player), *corrections(desk, player), _seat_links(desk, player)])

    return sheet(name, [dock.or_blanks(desk, body)], desk.close)


def asides(desk: Desk, player: PlayerId) -> ft.Control:
    theirs = [prompt for prompt in desk.frame.prompts if prompt.owner == player and prompt.aside and not prompt.secret]
    return column(
        [column([dock.question(desk, prompt, False, False), dock.links(desk, [prompt])], 0) for prompt in theirs]
    )


def corrections(desk: Desk, player: PlayerId) -> Sequence[ft.Control]:
    theirs = [prompt for prompt in viewing.corrections(desk.table) if prompt.owner == player]

    def control(prompt: Prompt) -> ft.Control:
        first = prompt.answers[0]
        if not (isinstance(first.move, Adjust) and first.repeats):
            return dock.answer_buttons(desk.closing, prompt, prompt.answers)
        less, more = (dock.tap(desk, prompt, answer) for answer in prompt.answers)
        # The referee's screen is in sight of the table, so it shows no more than the table knows.
        figure = desk.table.game.public_figure(player, first.move.figure)
        return stepper(capitalised(prompt.question), message("hidden") if figure is None else str(figure), less, more)

    return [section(message("Corrections")), *map(control, theirs)]


def _seat_links(desk: Desk, player: PlayerId) -> ft.Control | None:
    if desk.frame.over:
        return None
    slip = passing.secret_prompt(desk, player)
    return row(
        [
            link(message("Enter a slip"), lambda: passing.take_answer(desk, player), ft.Icons.EDIT_NOTE)
            if slip
            else None,
            link(message("Open this seat here"), lambda: passing.open_seat(desk, player), ft.Icons.PERSON),
        ],
        wrap=True,
    )
