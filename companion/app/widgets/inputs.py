"""Switches, steppers and text fields, for set-up and the few things that are typed."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action, guarded_with, tapped, unless_slip
from companion.app.slips import Repeating
from companion.app.widgets.buttons import icon_button
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import plain, quiet, strong, written
from companion.engine.messages import Phrase, Text, message


def labelled(label: Text, note: Text, control: ft.Control) -> ft.Control:
    words = column([plain(label), quiet(note) if note else None], 0, expand=True, tight=True)
    return ft.Container(row([words, control]), padding=ft.Padding.symmetric(vertical=2))


def switch(label: Text, on: bool, change: Callable[[bool], object], note: Text = "") -> ft.Control:
    flip = tapped(lambda: change(not on))
    # It would slide over by itself on a tap that is then ignored as a slip, so only the row takes taps.
    drawn = ft.Container(ft.Switch(value=on, height=theme.TOUCH, on_change=flip), ignore_interactions=True)
    whole = labelled(label, note, drawn)
    # People tap the words as well. Only a container with a colour takes taps in its gaps.
    target = ft.Container(whole, bgcolor=ft.Colors.TRANSPARENT)
    return ft.MergeSemantics(ft.GestureDetector(target, on_tap=flip, exclude_from_semantics=True))


def stepper(
    label: Text, shown: Text | ft.Control, less: Action | None, more: Action | None, note: Text = ""
) -> ft.Control:
    if isinstance(shown, str | Phrase):
        shown = strong(shown, 18, width=max(40, 12 * len(written(shown))), text_align=ft.TextAlign.CENTER)
    down = icon_button(
        ft.Icons.REMOVE_CIRCLE_OUTLINE, message("{label}: less", label=label), less and Repeating(less), theme.TEXT
    )
    up = icon_button(
        ft.Icons.ADD_CIRCLE_OUTLINE, message("{label}: more", label=label), more and Repeating(more), theme.TEXT
    )
    return labelled(label, note, row([down, shown, up], 0, tight=True))


def text_field(
    label: Text | None,
    value: str,
    change: Callable[[str], object],
    submit: Callable[[str], object] | None = None,
    **style: Any,
) -> ft.TextField:
    return ft.TextField(
        value=value,
        label=written(label) if label else None,
        on_change=guarded_with(lambda event: change(event.data)),
        on_submit=guarded_with(lambda event: unless_slip(lambda: submit(event.data))) if submit else None,
        filled=True,
        # Its label floats above its own top edge.
        margin=ft.Margin.symmetric(vertical=3),
        bgcolor=theme.TILE,
        border=ft.OutlineInputBorder(border_radius=theme.RADIUS, side=ft.BorderSide(1, theme.LINE)),
        autocorrect=False,
        **style,
    )
