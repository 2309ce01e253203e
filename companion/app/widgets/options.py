"""A control for each option that a game asks for at set-up."""

from typing import Any

import flet as ft

from companion.app.boards import Draft
from companion.app.guard import Action
from companion.app.widgets.buttons import button
from companion.app.widgets.inputs import stepper, switch
from companion.app.widgets.layout import column
from companion.app.widgets.words import plain, quiet
from companion.engine.model import Json
from companion.engine.options import Options


def starting_options(shape: type[Options]) -> Json:
    """A value for each that must have one."""
    return {name: asked.suggested for name, asked in shape.asked().items() if shape.model_fields[name].is_required()}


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

    def number(label: str, note: str) -> ft.Control:
        less = choose(max(value - asked.step, asked.low)) if value > asked.low else None
        more = choose(min(value + asked.step, asked.high)) if value < asked.high else None
        return stepper(label, f"{value / 100:.2f}" if asked.cents else str(value), less, more, note)

    if field.default is not None:
        return number(asked.label, asked.note)
    first = asked.low if asked.suggested is None else asked.suggested
    toggle = switch(asked.label, value is not None, lambda on: draft.choose(name, first if on else None), asked.note)
    return column([toggle, None if value is None else number("How many", "")], 0)
