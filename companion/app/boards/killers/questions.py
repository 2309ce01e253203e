"""The referee's questions in Killers, short enough to leave twelve tiles in view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import flet as ft

from companion.app.boards.killers import draft
from companion.app.boards.killers.tiles import NARROW
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link
from companion.app.widgets.layout import column, entry, row, sheet
from companion.app.widgets.words import heading, quiet, written
from companion.engine.messages import joined
from companion.engine.prompts import Answer, Prompt

GAP = 6
TALL = 66  # a button with two lines of small print
FITS_A_BUTTON = 52
MINOR = ("skill", "event", "pass")
KNOWN_IN_VIEW = 2


def questions(desk: Desk) -> ft.Control:
    for key, ask in (("pick", draft.question), ("turn", _turn), ("target", _target), ("effects", _effects)):
        if prompt := desk.prompt(key):
            # The key makes a new question new controls, so a tap on the old ones lands nowhere.
            return column([column([ask(desk, prompt)], key=prompt.id)])
    return standard.questions(desk)


def _asks(desk: Desk, prompt: Prompt, beside: Sequence[ft.Control] = ()) -> ft.Control:
    question = heading(prompt.question, 19 if desk.width < NARROW else 23)
    return row([column([question, quiet(prompt.hint)], 1, expand=True, tight=True), *beside], 0)


def _link(desk: Desk, prompt: Prompt, answer: Answer) -> ft.Control:
    return link(answer.label, dock.tap(desk, prompt, answer))


def _turn(desk: Desk, prompt: Prompt) -> ft.Control:
    view = desk.frame.json
    fighters = [name for name in view["players"][view["turn"]]["killers"] if not view["killers"][name]["out"]]
    minor = {do: [a for a in prompt.answers if a.style == "minor" and a.move.do == do] for do in MINOR}
    beside = [icon_button(ft.Icons.EDIT, a.label, dock.tap(desk, prompt, a)) for a in minor["skill"]]
    beside += [_link(desk, prompt, answer) for answer in minor["pass"]]
    known = [
        button("Event", dock.tap(desk, prompt, a), note=a.sends["button"], spoken=a.label, height=TALL)
        for a in minor["event"]
    ]
    actions = [(_of_two if len(fighters) > 1 else _of_one)(desk, prompt, name) for name in fighters]
    return column([_asks(desk, prompt, beside), *actions, grid(known, 3, fill=True, gap=GAP) if known else None], GAP)


def _actions(prompt: Prompt, name: str) -> dict[str, Answer]:
    return {a.move.do: a for a in prompt.answers if a.style != "minor" and getattr(a.move, "killer", "") == name}


def _act(desk: Desk, prompt: Prompt, answer: Answer, label: str, **more: Any) -> ft.Control:
    return button(label, dock.tap(desk, prompt, answer), "dim" if answer.refusal else "plain", **more)


def _of_one(desk: Desk, prompt: Prompt, name: str) -> ft.Control:
    killer, own = desk.frame.json["killers"][name], _actions(prompt, name)
    skill = own["skill"].note or "Enter what it does"
    if desk.width < NARROW and len(written(skill)) > FITS_A_BUTTON:
        skill = killer["effects"] or skill
    notes = {"block": (f"stops {killer['block']}", 2), "skill": (skill, 5), "event": (own["event"].note, 2)}
    buttons = [
        _act(desk, prompt, own[do], do.title(), note=note, expand=share, height=TALL)
        for do, (note, share) in notes.items()
    ]
    return row(buttons, GAP)


def _of_two(desk: Desk, prompt: Prompt, name: str) -> ft.Control:
    """Either killer's block, skill or card is one tap. To attack with the other, switch first."""
    killer, own = desk.frame.json["killers"][name], _actions(prompt, name)
    label = f"Attack {killer['attack']}"
    if "ready" in own:
        attack = _act(desk, prompt, own["ready"], label, spoken=own["ready"].label, expand=18)
    else:
        attack = button(label, lambda: visit().say(prompt.hint), "chosen", spoken=f"{name} attacks", expand=18)
    labels = {
        "block": (f"Block {killer['block']}", 13),
        "skill": ("Skill", 10),
        "event": (f"Event {killer['events']}", 13),
    }
    rest = [
        _act(desk, prompt, own[do], text, spoken=own[do].label, expand=share) for do, (text, share) in labels.items()
    ]
    caption = quiet(joined([name, own["skill"].note], " · "), 12, style=ft.TextStyle(height=1.2))
    return column([caption, row([attack, *rest], 4)], 1)


def _target(desk: Desk, prompt: Prompt) -> ft.Control:
    back = [_link(desk, prompt, answer) for answer in prompt.answers if not answer.tile]
    return _asks(desk, replace(prompt, hint=f"{prompt.hint} Tap their tile."), back)


def _known(prompt: Prompt) -> list[Answer]:
    """The remembered buttons and the pack's cards, each as one tap."""
    known = []
    for answer in prompt.answers:
        if answer.move.do == "resolve" and answer.blanks:
            known += [
                replace(answer, label=card.label, note=card.note, blanks=(), sends=answer.filled([card.value]))
                for card in answer.blanks[0].choices
            ]
        elif answer.sends.get("button"):
            known.append(answer)
    return known


def _effects(desk: Desk, prompt: Prompt) -> ft.Control:
    known = _known(prompt)
    rest = [answer for answer in prompt.answers if answer not in known and answer.move.do != "cancel"]
    rest = [answer for answer in rest if not (answer.move.do == "resolve" and answer.blanks)]
    back = [_link(desk, prompt, answer) for answer in prompt.answers if answer.move.do == "cancel"]
    first = [*known[:KNOWN_IN_VIEW], *(answer for answer in rest if answer.style == "main")]
    more = [link("Another known card", lambda: desk.open(_known_sheet))] if len(known) > KNOWN_IN_VIEW else []
    return column(
        [
            _asks(desk, prompt, back),
            *(dock.answer_button(desk, prompt, answer) for answer in first),
            grid([dock.answer_button(desk, prompt, answer) for answer in rest if answer.style == "plain"], 3, gap=GAP),
            dock.links(desk, [replace(prompt, answers=rest)], more),
        ],
        GAP,
    )


def _known_sheet(desk: Desk) -> ft.Control:
    prompt, closing = desk.prompt("effects"), replace(desk, after_move=desk.close)
    listed = [entry(a.label, a.note, dock.tap(closing, prompt, a)) for a in _known(prompt)] if prompt else []
    return sheet("Which card is it?", listed, desk.close, tall=True)
