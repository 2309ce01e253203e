"""Fills in an answer's blanks, one question at a time."""

from collections.abc import Callable, MutableMapping
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_for, grid, link, link_pair
from companion.app.widgets.inputs import text_field
from companion.app.widgets.keypad import RUB_OUT, SIGN, after_key, key_button, typed_value
from companion.app.widgets.layout import column, is_on_its_side, row
from companion.app.widgets.words import heading, plain, quiet, strong, written
from companion.engine.messages import joined, message, number
from companion.engine.prompts import Answer, Blank
from companion.engine.typed import read_blank

Give = Callable[[Any], object]
# What has been written into blanks of several lines, by the name of each draft.
Drafts = MutableMapping[str, str]

# A wider range of numbers gets a keypad.
MOST_BUTTONS = 24
MOST_DIGITS = 9


@component
def Blanks(answer: Answer, done: Callable[[list[Any]], object], cancel: Action, drafts: Drafts) -> ft.Control:
    """Asks for the confirmation too, if the answer wants one."""
    none: list[Any] = []
    values, set_values = ft.use_state(none)
    back = link(message("Back"), (lambda: set_values(values[:-1])) if values else cancel, ft.Icons.ARROW_BACK)
    if len(values) == len(answer.blanks):
        sure = button(answer.label, lambda: done(values), "main")
        return column([heading(answer.confirm), sure, row([back])])
    blank = answer.blanks[len(values)]

    def give(value: Any) -> object:
        if len(values) + 1 == len(answer.blanks) and not answer.confirm:
            return done([*values, value])
        return set_values([*values, value])

    skip = link(blank.skip, lambda: give(None)) if blank.skip else None
    key = f"blank {len(values)}"
    asker = _Lines(blank, give, drafts, key=key) if blank.kind == "lines" else _ASKERS[blank.kind](blank, give, key=key)
    return column([heading(blank.question), asker, link_pair(back, skip)])


def _later(give: Give, value: Any) -> Action:
    return lambda: give(value)


def _number_buttons(blank: Blank, give: Give) -> ft.Control:
    values = range(blank.low, blank.high + 1)
    return grid([button(number(n), _later(give, n)) for n in values], columns_for([*map(number, values)]))


@component
def _Choice(blank: Blank, give: Give) -> ft.Control:
    buttons = [button(choice.label, _later(give, choice.value), note=choice.note) for choice in blank.choices]
    return grid(
        buttons, columns_for([max(written(c.label), written(c.note)[::2], key=len) for c in blank.choices]), fill=True
    )


@component
def _Several(blank: Blank, give: Give) -> ft.Control:
    none: list[Any] = []
    chosen, set_chosen = ft.use_state(none)

    def toggle(value: Any) -> None:
        # Choosing one too many drops the one that was chosen first.
        set_chosen(lambda now: [v for v in now if v != value] if value in now else [*now, value][-blank.most :])

    buttons = [
        button(c.label, _later(toggle, c.value), "chosen" if c.value in chosen else "plain", c.note)
        for c in blank.choices
    ]
    finish = button(message("Done"), _later(give, chosen) if len(chosen) >= blank.fewest else None, "main")
    return column([grid(buttons, columns_for([joined(["✓", choice.label]) for choice in blank.choices])), finish])


@component
def _Number(blank: Blank, give: Give) -> ft.Control:
    typed, set_typed = ft.use_state("")
    if blank.high - blank.low < MOST_BUTTONS:
        return _number_buttons(blank, give)

    def press(key: str) -> None:
        set_typed(lambda now: after_key(now, key, MOST_DIGITS))

    value = typed_value(typed)
    fits = value is not None and blank.low <= value <= blank.high
    pad = grid([key_button(key, press) for key in [*"1234567890", *([SIGN] if blank.low < 0 else []), RUB_OUT]], 6)
    limits = quiet(message("{low:,} to {high:,}", low=blank.low, high=blank.high))
    shown = row([strong(typed or "–", 28, expand=True), limits])
    return column([shown, pad, button(message("Done"), _later(give, value) if fits else None, "main")])


@component
def _Numbers(blank: Blank, give: Give) -> ft.Control:
    none: list[int] = []
    numbers, set_numbers = ft.use_state(none)

    def add(value: int) -> object:
        return give([*numbers, value]) if len(numbers) + 1 >= blank.most else set_numbers([*numbers, value])

    total = f" = {sum(numbers)}" if len(numbers) > 1 else ""
    so_far = strong(" + ".join(map(str, numbers)) + total or "–", 20, color=theme.ACCENT, expand=True)
    rub_out = (
        link(message("Rub out"), lambda: set_numbers(numbers[:-1])) if numbers else quiet(message("Tap each in turn"))
    )
    # A fresh keypad for each number, where there are too many for a button each.
    pad = _Number(blank, add, key=f"number {len(numbers) if blank.high - blank.low >= MOST_BUTTONS else ''}")
    enough = len(numbers) >= blank.fewest
    finish = (
        button(message("Done"), _later(give, numbers) if enough else None, "main")
        if blank.fewest < blank.most
        else None
    )
    return column([row([so_far, rub_out], height=theme.TOUCH), pad, finish])


@component
def _Typed(blank: Blank, give: Give) -> ft.Control:
    text, set_text = ft.use_state("")

    def finish(typed: str) -> object:
        return give(read_blank(blank, typed, visit().language))

    labels = {"money": message("Amount"), "texts": message("With commas between them"), "text": message("Type it here")}
    # A phone's number pad may have no minus sign.
    keyboard = ft.KeyboardType.NUMBER if blank.kind == "money" and blank.low >= 0 else ft.KeyboardType.TEXT
    field = text_field(labels[blank.kind], text, set_text, finish, autofocus=True, keyboard_type=keyboard, expand=True)
    return row([field, button(message("Done"), lambda: finish(text), "main", width=84)])


@component
def _Lines(blank: Blank, give: Give, drafts: Drafts) -> ft.Control:
    text, set_text = ft.use_state(drafts.get(blank.draft, ""))

    def change(typed: str) -> None:
        drafts[blank.draft] = typed
        set_text(typed)

    # The field's own limit would cut off what is pasted.
    rows, count = 2 if is_on_its_side() else 6, len(text.strip())
    field = text_field(
        message("Type it here"), text, change, autofocus=True, multiline=True, min_lines=min(rows, 4), max_lines=rows
    )
    room = message("{count} of {most} characters", count=count, most=blank.most)
    used = plain(room, 13, color=theme.HARM if count > blank.most else theme.QUIET, expand=True)
    done = button(
        message("Done"),
        lambda: give(read_blank(blank, drafts.get(blank.draft, ""), visit().language)),
        "main",
        width=120,
    )
    return column([field, row([used, done])])


_ASKERS = {
    "choice": _Choice,
    "several": _Several,
    "number": _Number,
    "numbers": _Numbers,
    "money": _Typed,
    "text": _Typed,
    "texts": _Typed,
}
