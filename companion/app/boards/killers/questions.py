"""The referee's questions in Killers, short enough to leave twelve tiles in view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards.killers import draft
from companion.app.boards.killers.tiles import NARROW
from companion.app.table import dock, standard
from companion.app.table.arrangement import dock_width
from companion.app.table.desk import Desk, Offer
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link, shared_row
from companion.app.widgets.fitting import size_to_fit
from companion.app.widgets.layout import column, entry, row, sheet
from companion.app.widgets.words import heading, quiet, written
from companion.engine.messages import Text, joined, message
from companion.engine.prompts import Prompt
from companion.games.killers.effect_words import effects_in_words
from companion.games.killers.moves import Block, Cancel, KillersMove, Pass, Ready, Resolve, UseEvent, UseSkill
from companion.games.killers.prompts import Ask
from companion.games.killers.starter import worded
from companion.games.killers.view import KillersView, KillerView

GAP = 6
TALL = 66  # a button with two lines of small print
FITS_A_BUTTON = 52  # letters
KNOWN_IN_VIEW = 2


def questions(desk: Desk) -> ft.Control:
    for key, ask in ((Ask.PICK, draft.question), (Ask.TURN, _turn), (Ask.TARGET, _target), (Ask.EFFECTS, _effects)):
        if prompt := desk.prompt(key):
            # With its own key, a new question gets new controls, so a late tap on the old ones does nothing.
            return column([column([ask(desk, prompt)], key=prompt.id)])
    return standard.questions(desk)


def _asks(desk: Desk, prompt: Prompt, beside: Sequence[ft.Control] = ()) -> ft.Control:
    # A second line would push the event card out of view on a phone, so a long name shrinks a little first.
    room = desk.width - theme.TOUCH * len(beside)
    size = max(15, size_to_fit(written(prompt.question), room, 19 if desk.width < NARROW else 23))
    question = heading(prompt.question, size)
    return row([column([question, quiet(prompt.hint)], 1, expand=True, tight=True), *beside], 0)


def _links(offers: Sequence[Offer[Any]]) -> list[ft.Control]:
    return [link(offer.answer.label, offer.tap) for offer in offers]


def _turn(desk: Desk, prompt: Prompt) -> ft.Control:
    killers = desk.view(KillersView).killers
    fighters = {name: own for name, own in killers.items() if own.player == desk.frame.turn and not own.out}
    other_skills = [offer for offer in desk.offers(UseSkill) if offer.answer.style == "minor"]
    beside = [icon_button(ft.Icons.EDIT, offer.answer.label, offer.tap) for offer in other_skills]
    beside += _links(desk.offers(Pass))
    known = [
        button(
            message("Event"),
            offer.tap,
            note=effects_in_words(offer.move.button),
            spoken=offer.answer.label,
            height=TALL,
        )
        for offer in desk.offers(UseEvent)
        if offer.move.button
    ]
    actions = [(_of_two if len(fighters) > 1 else _of_one)(desk, name, killer) for name, killer in fighters.items()]
    return column([_asks(desk, prompt, beside), *actions, grid(known, 3, fill=True, gap=GAP) if known else None], GAP)


def _actions(desk: Desk, name: str) -> list[Offer[KillersMove]]:
    """This killer's block, skill and event card."""
    own = [offer for offer in desk.offers(KillersMove) if offer.move.killer == name and offer.answer.style != "minor"]
    return [next(offer for offer in own if isinstance(offer.move, shape)) for shape in (Block, UseSkill, UseEvent)]


def _act(offer: Offer[Any], label: Text, **more: Any) -> ft.Button:
    return button(label, offer.tap, "dim" if offer.answer.refusal else "plain", **more)


def _of_one(desk: Desk, name: str, killer: KillerView) -> ft.Control:
    block, skill, event = _actions(desk, name)
    does = skill.answer.note or message("Enter what it does")
    if desk.width < NARROW and len(written(does)) > FITS_A_BUTTON:
        does = effects_in_words(killer.effects) or does
    notes = (block, message("stops {block}", block=killer.block), 2), (skill, does, 5), (event, event.answer.note, 2)
    buttons = [_act(offer, offer.answer.label, note=note, expand=share, height=TALL) for offer, note, share in notes]
    return shared_row(buttons, dock_width(), GAP)


def _of_two(desk: Desk, name: str, killer: KillerView) -> ft.Control:
    """Either killer's block, skill or card is one tap. To attack with the other, switch first."""
    block, skill, event = _actions(desk, name)
    label = message("Attack {attack}", attack=killer.attack)
    if switch := desk.offer(Ready, where=lambda move: move.killer == name):
        attack = _act(switch, label, spoken=switch.answer.label, expand=18)
    else:
        spoken = message("{killer} attacks", killer=worded(name, killer.starter))
        attack = button(label, lambda: visit().say(block.prompt.hint), "chosen", spoken=spoken, expand=18)
    labels = (
        (block, message("Block {block}", block=killer.block), 13),
        (skill, message("Skill"), 10),
        (event, message("Event {cards}", cards=killer.events), 13),
    )
    rest = [_act(offer, text, spoken=offer.answer.label, expand=share) for offer, text, share in labels]
    caption = quiet(
        joined([worded(name, killer.starter), skill.answer.note], " · "), 12, style=ft.TextStyle(height=1.2)
    )
    return column([caption, shared_row([attack, *rest], dock_width(), 4)], 1)


def _target(desk: Desk, prompt: Prompt) -> ft.Control:
    hint = joined([prompt.hint, message("Tap their tile.")])
    return _asks(desk, replace(prompt, hint=hint), _links(desk.offers(Cancel)))


def _known(desk: Desk) -> list[Offer[Resolve]]:
    """The remembered buttons and the pack's cards, each as one tap."""
    offers = desk.offers(Resolve)
    printed = [
        replace(offer, answer=replace(offer.answer, label=card.label, note=card.note)).choosing(card.value)
        for offer in offers
        for blank in offer.answer.blanks
        for card in blank.choices
    ]
    return [offer for offer in offers if offer.move.button] + printed


def _effects(desk: Desk, prompt: Prompt) -> ft.Control:
    known = [offer.answer for offer in _known(desk)]
    apart = [offer.answer for offer in desk.offers(Resolve) if offer.move.button or offer.answer.blanks]
    rest = [answer for answer in prompt.answers if answer not in apart and not isinstance(answer.move, Cancel)]
    first = [*known[:KNOWN_IN_VIEW], *(answer for answer in rest if answer.style == "main")]
    more = [link(message("Another known card"), lambda: desk.open(_known_sheet))] if len(known) > KNOWN_IN_VIEW else []
    return column(
        [
            _asks(desk, prompt, _links(desk.offers(Cancel))),
            *(dock.answer_button(desk, prompt, answer) for answer in first),
            grid([dock.answer_button(desk, prompt, answer) for answer in rest if answer.style == "plain"], 3, gap=GAP),
            dock.links(desk, [replace(prompt, answers=rest)], more),
        ],
        GAP,
    )


def _known_sheet(desk: Desk) -> ft.Control:
    known = [entry(offer.answer.label, offer.answer.note, offer.tap) for offer in _known(desk.closing)]
    return sheet(message("Which card is it?"), known, desk.close, tall=True)
