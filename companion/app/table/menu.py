"""The sheets behind the top bar: the log, the rules and the rest."""

from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards import board_of
from companion.app.guard import Action, component, memo, use_loaded
from companion.app.table import dock, phones, player
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets import tools
from companion.app.widgets.buttons import button, columns_for, grid, link
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import column, entry, sheet
from companion.app.widgets.log import log_list
from companion.app.widgets.rules import Rules
from companion.app.widgets.words import plain, quiet, section
from companion.engine.corrections import Stop
from companion.engine.messages import Text, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Prompt
from companion.tables import viewing
from companion.tables.scenes import Scene

LOG_PAGE = 20


@component
def Log(desk: Desk) -> ft.Control:
    most, set_most = ft.use_state(LOG_PAGE)
    # Read when the scene changes, which is after the coin has landed.
    entries = use_loaded(lambda: viewing.log(desk.table, desk.frame.viewer, most), [desk.scene, most]) or []
    earlier = link(message("Show earlier"), lambda: set_most(most * 3)) if len(entries) >= most else None
    return column([_Entries(entries), earlier])


_Entries = memo(log_list)


def log_sheet(desk: Desk) -> ft.Control:
    return sheet(message("Log"), [Log(desk)], desk.close, tall=True)


def rules_sheet(desk: Desk) -> ft.Control:
    return sheet(message("Rules"), [Rules(desk.frame.about, desk.frame.board.topic)], desk.close, tall=True)


def tools_sheet(desk: Desk) -> ft.Control:
    return sheet(tools.TITLE, [tools.Tools("coin", 170)], desk.close)


def fairness_sheet(desk: Desk) -> ft.Control:
    return sheet(message("Fair draws"), fairness(desk.scene), desk.close)


def fairness(scene: Scene) -> list[ft.Control]:
    words = message(
        "Before the first move the app sealed a secret number, the seed, and showed its fingerprint. Every flip, spin"
        " and roll by the app follows from that seed, so neither luck nor undo can be steered. The seed is shown at the"
        " end, and only that seed has this fingerprint."
    )
    lines: list[ft.Control] = [plain(words, 14)]
    for number, fingerprint in enumerate(scene.seed_hashes):
        later = message("Fingerprint {number}, after the game was reopened", number=number + 1)
        lines += [
            section(later if number else message("Fingerprint from the start")),
            quiet(fingerprint, selectable=True),
        ]
        if number < len(scene.seeds):
            lines += [section(message("Its seed")), quiet(scene.seeds[number], selectable=True)]
    return lines


def menu_sheet(desk: Desk) -> ft.Control:
    here, names = visit(), desk.frame.names

    def item(title: Text, icon: ft.IconData, action: Action) -> ft.Control:
        return entry(title, "", action, ft.Icon(icon, color=theme.ACCENT))

    def correct(who: PlayerId) -> ft.Control:
        return button(names[who], lambda: desk.open(lambda desk: player.player_sheet(desk, who)))

    def table_buttons(prompt: Prompt) -> ft.Control:
        finishing = board_of(desk.frame.about).finishing
        naming = next((answer for answer in prompt.answers if isinstance(answer.move, Stop) and answer.blanks), None)
        if finishing is None or naming is None:
            return dock.answer_buttons(desk.closing, prompt, prompt.answers)
        others = dock.answer_buttons(
            desk.closing, prompt, [answer for answer in prompt.answers if answer is not naming]
        )
        return column([button(naming.label, lambda: desk.open(finishing)), others])

    def body() -> ft.Control:
        whole_table = [prompt for prompt in viewing.corrections(desk.table) if prompt.owner is None]
        return column(
            [
                phones.offer(desk, partial(item, message("Phones and TV"), ft.Icons.QR_CODE_2)),
                item(tools.TITLE, ft.Icons.CASINO, lambda: desk.open(tools_sheet)),
                item(message("Fair draws"), ft.Icons.VERIFIED, lambda: desk.open(fairness_sheet)),
                switch(message("Sound"), not here.place.remembered.muted, lambda on: here.remember(muted=not on)),
                section(message("Correct a player")),
                grid([correct(who) for who in names], columns_for(list(names.values()))),
                section(message("The table")),
                *map(table_buttons, whole_table),
            ]
        )

    return sheet(message("More"), [dock.or_blanks(desk.closing, body)], desk.close)
