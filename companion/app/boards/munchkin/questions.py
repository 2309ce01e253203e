"""What the referee is asked: the turn, the fight, the goths, running away and what follows it."""

from dataclasses import replace

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.boards.munchkin.window import window
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.layout import column, sheet
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.prompts import Prompt
from companion.games.munchkin.more_prompts import MORE_KEYS

# The prompt, the move, and a shorter label if it needs one.
_IN_A_FIGHT = (
    ("interfere", "enhance", ""),
    ("interfere", "monster", "+ Monster"),
    ("fight", "help", ""),
    ("fight", "bribe", ""),
)


def questions(desk: Desk) -> ft.Control:
    asked = standard.main_prompts(desk)
    *before, last = asked
    more = [link("The cult", lambda: desk.open(cult_sheet))] if desk.prompt("cult") else []
    more.append(link("More moves", lambda: desk.open(more_sheet), ft.Icons.MORE_HORIZ))
    main = {"turn": _turn, "fight": _fight}.get(last.key, dock.question)(desk, last)
    earlier = [_aftermath(desk, prompt) for prompt in before if prompt.key != "interfere"]
    return column([column([*earlier, main]), dock.links(desk, asked, more)], 0)


def _turn(desk: Desk, prompt: Prompt) -> ft.Control:
    *steps, charity = desk.frame.view["guide"]
    answers = (answer for answer in prompt.answers if answer.style != "minor")
    buttons = [dock.answer_button(desk, prompt, answer, height=theme.TOUCH + 4) for answer in answers]
    words = [
        dock.asks(prompt.question, 22) if len(standard.main_prompts(desk)) == 1 else None,
        quiet(prompt.hint, 12.5) if steps else None,
        plain(charity, 12.5 if steps else 14, color=theme.QUIET if steps else theme.TEXT),
    ]
    return column([column(words, 1), grid(buttons, len(buttons))], 6, key=prompt.id)


def _fight(desk: Desk, prompt: Prompt) -> ft.Control:
    combat = desk.frame.view["combat"]
    cards = [
        found.button(label)
        for key, do, label in _IN_A_FIGHT
        if (found := parts.offer(desk, key, do)) and found.answer.style != "minor"
    ]
    kill, run = (parts.offer(desk, "fight", do) for do in ("kill", "run"))
    assert kill and run

    def ends(ready: bool) -> ft.Control:
        # While losing, a tap on it says why not.
        killing = kill.button() if ready else button("Kill", None)
        return column([grid([run.button(), killing], 2)], key=prompt.id)

    if combat["winning"]:
        ending = window(combat, 14, ends)
    else:
        needs = strong(f"It takes {combat['short_by']} more to win. Get help or run.", 14, height=14 * 1.6)
        ending = column([needs, ends(True)], 6)
    return column([grid(cards, len(cards), gap=6), ending], 6)


def _aftermath(desk: Desk, prompt: Prompt) -> ft.Control:
    if prompt.key == "penalty":
        return column([strong(prompt.question, 14), dock.answer_buttons(desk, prompt, prompt.answers)], 4)

    def bad_stuff(name: str) -> ft.Control:
        theirs = (offer for offer in parts.offers(desk, prompt.key) if offer.answer.sends["player"] == name)
        buttons = [offer.button(spoken=f"{offer.answer.label}, {name}") for offer in theirs]
        return column([strong(f"Bad Stuff for {name}", 14, color=theme.HARM), grid(buttons, 3, gap=4)], 4)

    return column([*map(bad_stuff, desk.frame.view["caught"])], 4)


def more_sheet(desk: Desk) -> ft.Control:
    closing = replace(desk, after_move=desk.close)

    def body() -> ft.Control:
        offers = [offer for key in MORE_KEYS for offer in parts.offers(closing, key)]
        buttons = [dock.answer_button(closing, offer.prompt, offer.answer) for offer in offers]
        return column(buttons or [plain("There are no other moves right now.")], 6)

    return sheet("More moves", [dock.or_blanks(closing, body)], desk.close)


def cult_sheet(desk: Desk) -> ft.Control:
    closing = replace(desk, after_move=desk.close)

    def body() -> ft.Control:
        prompt = desk.prompt("cult")
        rule = quiet(
            "The last player outside the cult gains a level, which can win. When all are in it, the game ends."
        )
        buttons = dock.answer_buttons(closing, prompt, prompt.answers) if prompt else None
        return column([parts.cult(desk, 15) or plain("Nobody is a Cultist."), rule, buttons])

    return sheet("The cult", [dock.or_blanks(closing, body)], desk.close)
