"""What the referee is asked: the turn, the fight, the goths, running away and what follows it."""

import flet as ft

from companion.app import theme
from companion.app.boards.munchkin import parts
from companion.app.boards.munchkin.window import window
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import PHONE_ROW, button, grid, link
from companion.app.widgets.layout import column, sheet
from companion.app.widgets.words import fitted, plain, quiet, strong
from companion.engine.messages import joined, message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.engine.prompts import Prompt
from companion.games.munchkin.moves.character import Die, Gear, Level
from companion.games.munchkin.moves.combat import AddMonster, Enhance, Kill
from companion.games.munchkin.moves.helping import Help, NoteBribe
from companion.games.munchkin.moves.running import Run
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.view import CombatView, MunchkinView

_MORE = Ask.MORE_IN_THE_TURN, Ask.MORE_IN_A_FIGHT, Ask.MORE_WHILE_RUNNING


def questions(desk: Desk) -> ft.Control:
    asked, combat = standard.main_prompts(desk), desk.view(MunchkinView).combat
    *before, last = asked
    more = [link(message("The cult"), lambda: desk.open(cult_sheet))] if desk.prompt(Ask.CULT) else []
    more.append(link(message("More moves"), lambda: desk.open(more_sheet), ft.Icons.MORE_HORIZ))
    if combat and last.key == Ask.FIGHT:
        main: ft.Control | None = _fight(desk, last, combat)
    else:
        main = _turn(desk, last) if last.key == Ask.TURN else dock.question(desk, last)
    earlier = [_aftermath(desk, prompt) for prompt in before if prompt.key != Ask.INTERFERE]
    return column([column([*earlier, main]), dock.links(desk, asked, more)], 0)


def _turn(desk: Desk, prompt: Prompt) -> ft.Control:
    *steps, charity = desk.view(MunchkinView).guide
    answers = (answer for answer in prompt.answers if answer.style != "minor")
    buttons = [dock.answer_button(desk, prompt, answer, height=theme.TOUCH + 4) for answer in answers]
    words = [
        dock.asks(prompt.question, 22) if len(standard.main_prompts(desk)) == 1 else None,
        quiet(prompt.hint, 12.5) if steps else None,
        plain(charity, 12.5 if steps else 14, color=theme.QUIET if steps else theme.TEXT),
    ]
    return column([column(words, 1), grid(buttons, len(buttons))], 6, key=prompt.id)


def _fight(desk: Desk, prompt: Prompt, combat: CombatView) -> ft.Control:
    cards = [
        *(dock.offer_button(offer, message("Enhancer")) for offer in desk.offers(Enhance)),
        *(dock.offer_button(offer, message("Add monster")) for offer in desk.offers(AddMonster, Ask.INTERFERE)),
        *map(dock.offer_button, desk.offers(Help, Ask.FIGHT)),
        *(dock.offer_button(offer, message("Bribe")) for offer in desk.offers(NoteBribe)),
    ]
    kill, run = desk.offer(Kill), desk.offer(Run)
    assert kill and run

    def ends(ready: bool) -> ft.Control:
        # While losing, a tap on it says why not.
        killing = dock.offer_button(kill) if ready else button(kill.answer.label, None)
        return column([grid([dock.offer_button(run), killing], 2)], key=prompt.id)

    if combat.winning:
        ending = window(combat, 14, ends)
    else:
        needs = message("It takes {short} more to win. Get help or run.", short=combat.short_by)
        ending = column([fitted(strong(needs, 14, height=14 * 1.6), PHONE_ROW), ends(True)], 6)
    return column([grid(cards, len(cards), gap=6), ending], 6)


def _aftermath(desk: Desk, prompt: Prompt) -> ft.Control:
    if prompt.key == Ask.PENALTY:
        return column([strong(prompt.question, 14), dock.answer_buttons(desk, prompt, prompt.answers)], 4)

    def bad_stuff(player: PlayerId) -> ft.Control:
        name, offers = desk.frame.names[player], desk.offers(Move, Ask.BAD_STUFF)
        theirs = (each for each in offers if isinstance(each.move, Level | Gear | Die) and each.move.player == player)
        buttons = [dock.offer_button(each, spoken=joined([each.answer.label, name], ", ")) for each in theirs]
        title = strong(message("Bad Stuff for {players}", players=name), 14, color=theme.HARM)
        return column([title, grid(buttons, 3, gap=4)], 4)

    return column([*map(bad_stuff, desk.view(MunchkinView).caught)], 4)


def more_sheet(desk: Desk) -> ft.Control:
    def body() -> ft.Control:
        offers = [offer for key in _MORE for offer in desk.offers(Move, key)]
        buttons = [dock.answer_button(desk.closing, offer.prompt, offer.answer) for offer in offers]
        return column(buttons or [plain(message("There are no other moves right now."))], 6)

    return sheet(message("More moves"), [dock.or_blanks(desk.closing, body)], desk.close)


def cult_sheet(desk: Desk) -> ft.Control:
    def body() -> ft.Control:
        prompt = desk.prompt(Ask.CULT)
        rule = message(
            "The last player outside the cult gains a level, which can win. When all are in it, the game ends."
        )
        buttons = dock.answer_buttons(desk.closing, prompt, prompt.answers) if prompt else None
        return column([parts.cult(desk, 15) or plain(message("Nobody is a Cultist.")), quiet(rule), buttons])

    return sheet(message("The cult"), [dock.or_blanks(desk.closing, body)], desk.close)
