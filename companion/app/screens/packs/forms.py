"""Typing a killer or an event card in, with its effects checked as they are typed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_own
from companion.app.screens.packs.cards import applies
from companion.app.screens.records.parts import are_you_sure
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, covered, row, sheet
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.errors import Malformed, Refusal
from companion.engine.messages import Text, in_context, message
from companion.engine.model import LARGEST_FIGURE, read
from companion.engine.names import quoted
from companion.engine.typed import read_number
from companion.games.killers.notation import MOST_STEPS, parse, written
from companion.games.killers.pack import MOST_COPIES, Card, KillerCard

Save = Callable[[Card], Awaitable[object]]

# Each number's label, and its lowest and highest value.
NUMBERS = {
    "health": (message("Health"), 1, LARGEST_FIGURE),
    "attack": (in_context("a killer's figure", "Attack"), 0, LARGEST_FIGURE),
    "block": (in_context("a killer's figure", "Block"), 0, LARGEST_FIGURE),
    "copies": (message("Copies"), 1, MOST_COPIES),
}
EXAMPLES = {
    message("Damage"): "damage target by 3",
    message("Heal"): "heal self by 2",
    message("Cure"): "cure self",
    message("Bleed"): "bleed target",
    message("Maim"): "maim target",
    message("Charm"): "charm target",
    message("Shield"): "shield self",
    in_context("take event cards", "Draw"): "draw 1 card",
    message("Steal"): "steal 1 card from target",
}
WHOM = {
    "self": message("the killer that acts"),
    # Translators: "second target" and "third target" are typed as they are, so they stay English.
    "target": message("one that the player taps; then second target, third target"),
    "others": message("every other killer"),
    "rivals": message("the other players' killers"),
    "everyone": message("itself too"),
    "weakest, strongest": message("the rival with the least or most health"),
}


@ft.observable
@dataclass(eq=False)
class Form:
    typed: dict[str, str] = field(default_factory=dict)
    fault: Text = ""

    def put(self, name: str, text: str) -> None:
        self.typed, self.fault = {**self.typed, name: text}, ""

    def input(self, name: str, label: Text, **style: Any) -> ft.TextField:
        return text_field(label, self.typed.get(name, ""), lambda text: self.put(name, text), **style)

    def whole(self, name: str) -> int:
        text, (label, low, high) = self.typed.get(name, "").strip(), NUMBERS[name]
        with suppress(Malformed):
            return read_number(text, visit().language, low, high)
        if text:
            needs = message("{field} needs a whole number from {low} to {high:,}, not {typed}.", typed=quoted(text))
        else:
            needs = message("{field} needs a whole number from {low} to {high:,}.")
        raise Refusal(needs.given({"field": label, "low": low, "high": high}))

    def submit(self, label: Text, save: Callable[[], Awaitable[object]]) -> ft.Control:
        """A refusal stays above the button, and what was typed stays too."""

        async def go() -> None:
            try:
                await save()
            except Refusal as refusal:
                self.fault = refusal.reason

        return column([fault(self.fault) if self.fault else None, button(label, go, "main", key="submit")])


def fault(text: Text) -> ft.Control:
    words = row([ft.Icon(ft.Icons.ERROR_OUTLINE, color=theme.HARM), plain(text, 14, color=theme.HARM, expand=True)])
    return ft.Semantics(content=words, live_region=True, container=True)


@component
def CardSheet(
    title: Text,
    shape: type[Card],
    old: Card | None,
    done: Text,
    save: Save,
    close: Action,
    delete: Action | None = None,
) -> ft.Control:
    """A card takes a while to type, so closing its sheet in any way asks before it drops what was typed."""
    first = {name: str(value) for name, value in old} if old else {"copies": "1"}
    form = use_own(lambda: Form(first))
    asking, set_asking = ft.use_state("")

    def leave() -> object:
        is_changed = any(text != first.get(name, "") for name, text in form.typed.items())
        return set_asking("discard") if is_changed else close()

    def stay() -> None:
        set_asking("")

    question = None
    if asking == "discard":
        answers = grid([button(message("Discard"), close, "harm"), button(message("Keep editing"), stay, "main")], 2)
        question = sheet(message("Discard what you typed?"), [plain(message("It has not been saved.")), answers], stay)
    elif asking == "delete" and delete:
        warning = message("It leaves this pack for good.")
        question = are_you_sure(message("Delete {name}?", name=title), warning, message("Delete"), delete, stay)
    remove = (
        row([link(message("Delete it"), lambda: set_asking("delete"), ft.Icons.DELETE_OUTLINE)]) if delete else None
    )
    return covered(sheet(title, [_fields(form, shape, old, done, save), remove], leave, tall=True), question)


def _fields(form: Form, shape: type[Card], old: Card | None, done: Text, save: Save) -> ft.Control:
    is_killer = shape is KillerCard
    text, numbers = ("skill", ["health", "attack", "block"]) if is_killer else ("text", ["copies"])

    async def submit() -> None:
        words = {name: form.typed.get(name, "") for name in ("name", text, "effects")}
        await save(read(shape, words | {name: form.whole(name) for name in numbers}, message("The card")))

    return column(
        [
            ft.Container(height=0),  # room for the first label, which rides on its field's edge
            form.input("name", message("Name"), autofocus=old is None, capitalization=ft.TextCapitalization.WORDS),
            grid([form.input(name, NUMBERS[name][0], keyboard_type=ft.KeyboardType.NUMBER) for name in numbers], 3),
            form.input(
                text, message("Its skill, in words") if is_killer else message("What the card says"), max_lines=3
            ),
            form.input("effects", message("Effects, for the app to apply"), max_lines=3),
            _checked(form.typed.get("effects", "")),
            form.submit(done, submit),
            _Notation(lambda clause: form.put("effects", _with(form.typed.get("effects", ""), clause))),
        ],
        10,
    )


def _with(effects: str, clause: str) -> str:
    return "; ".join(filter(None, [effects.strip("; \n"), clause]))


def _checked(effects: str) -> ft.Control:
    try:
        return applies(written(parse(effects)))
    except Refusal as refusal:
        return plain(message("Not yet: {reason}", reason=refusal.reason), 12, color=theme.HARM)


@component
def _Notation(append: Callable[[str], object]) -> ft.Control:
    opened, set_opened = ft.use_state(False)
    icon = ft.Icons.EXPAND_LESS if opened else ft.Icons.HELP_OUTLINE
    toggle = row([link(message("How to write effects"), lambda: set_opened(not opened), icon)])
    if not opened:
        return column([toggle])

    def adds(clause: str) -> Action:
        return lambda: append(clause)

    examples = grid([button(verb, adds(clause), note=clause, height=66) for verb, clause in EXAMPLES.items()], 3)
    whom = [row([strong(aim, 13, width=84), quiet(meaning, expand=True)]) for aim, meaning in WHOM.items()]
    # Translators: Effects are typed in English in every language. Say so.
    how = message(
        "Up to {most}, in order, with semicolons between. Tap one, then change its number or whom it falls on.",
        most=MOST_STEPS,
    )
    return column([toggle, quiet(how), examples, card(column(whom, 4))])
