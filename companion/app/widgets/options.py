"""A control for each option that a game asks for at set-up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.boards import Draft
from companion.app.guard import Action, component
from companion.app.visit import visit
from companion.app.widgets.buttons import button
from companion.app.widgets.inputs import stepper, switch, text_field
from companion.app.widgets.layout import column
from companion.app.widgets.words import plain, quiet, written
from companion.engine.errors import Refusal
from companion.engine.game import About
from companion.engine.language import Language
from companion.engine.messages import Text, message
from companion.engine.model import Json
from companion.engine.options import Options
from companion.engine.typed import as_typed, read_number


def new_draft(about: About, shape: type[Options], earlier: Mapping[str, Json]) -> Draft:
    """As this game was last set up, without its house rules, and with the box as its family last had it."""
    options, suggested = {}, {}
    for name, asked in shape.asked().items():
        own = None if asked.house_rule and not asked.matters else earlier.get(about.id, {}).get(name)
        boxes = [other[name] for other in earlier.values() if asked.of_the_box and other.get(name) is not None]
        field = shape.model_fields[name]
        if boxes:
            suggested[name] = boxes[-1]
        # An option that can be off is not switched on because another game needed it.
        if field.default is not None or own is not None:
            options[name] = suggested.get(name, own)
        if field.is_required() and options[name] is None:
            options[name] = asked.suggested
    return Draft(
        about, options={name: value for name, value in options.items() if value is not None}, suggested=suggested
    )


@component
def NumberField(
    draft: Draft,
    name: Text,
    value: int,
    read: Callable[[str, Language], int],
    change: Callable[[int], object],
    **style: Any,
) -> ft.Control:
    """A number at set-up that can be typed. `read` refuses bad text, and `name` labels that refusal."""
    # What was typed stays in the field until something else changes the number.
    untouched: tuple[str, int | None] = "", None
    (typed, stands_for), set_typed = ft.use_state(untouched)
    digits = as_typed(value, visit().language, style.pop("cents", False))

    def note(fault: Text) -> None:
        if draft.faults.get(name, "") != fault:
            draft.faults = {other: why for other, why in {**draft.faults, name: fault}.items() if why}

    def take(text: str) -> None:
        try:
            number = read(text, visit().language)
        except Refusal as refusal:
            set_typed((text, value))
            note(refusal.reason)
        else:
            set_typed((text, number))
            note("")
            change(number)

    ft.use_effect(lambda: None, [value], cleanup=lambda: note(""))
    field = text_field(style.pop("label", None), typed if stands_for == value else digits, take, **style)
    if name in draft.faults:
        field.color = theme.HARM
    return ft.Semantics(content=field, label=written(name)) if field.label is None else field


def option_control(draft: Draft, shape: type[Options], name: str) -> ft.Control:
    asked, field = shape.asked()[name], shape.model_fields[name]
    value = draft.options.get(name, field.default)

    def choose(chosen: Any) -> Action:
        return lambda: draft.choose(name, chosen)

    if asked.choices:
        buttons = [
            button(label, choose(choice), "chosen" if choice == value else "plain", meaning)
            for choice, (label, meaning) in asked.choices.items()
        ]
        return column([plain(asked.label), quiet(asked.note) if asked.note else None, *buttons], 6)
    if isinstance(value, bool):
        return switch(asked.label, value, lambda on: draft.choose(name, on), asked.note)

    def number(label: Text, note: Text) -> ft.Control:
        less = choose(max(value - asked.step, asked.low)) if value > asked.low else None
        more = choose(min(value + asked.step, asked.high)) if value < asked.high else None
        read = partial(read_number, low=asked.low, high=asked.high, cents=asked.cents)
        style: dict[str, Any] = {
            "width": 84 if asked.cents else 60,
            "text_align": ft.TextAlign.CENTER,
            "content_padding": 4,
        }
        change, keys = partial(draft.choose, name), ft.KeyboardType.NUMBER
        typed = NumberField(draft, asked.label, value, read, change, cents=asked.cents, keyboard_type=keys, **style)
        fault = draft.faults.get(asked.label)
        return column(
            [stepper(label, typed, less, more, note), plain(fault, 13, color=theme.HARM) if fault else None], 0
        )

    if field.default is not None:
        return number(asked.label, asked.note)
    first = draft.suggested.get(name, asked.low if asked.suggested is None else asked.suggested)
    toggle = switch(asked.label, value is not None, lambda on: draft.choose(name, first if on else None), asked.note)
    return column([toggle, None if value is None else number(message("How many"), "")], 0)
