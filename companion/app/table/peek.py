"""Secrets that show only while a button is held."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import component, guarded
from companion.app.visit import visit
from companion.app.widgets.buttons import grid
from companion.app.widgets.layout import card, column
from companion.app.widgets.words import plain, strong
from companion.engine.messages import Text, message

_PEEK = message("Hold to peek")


@component
def Peek(secrets: Sequence[Text], beside: ft.Control | None = None, label: Text = _PEEK) -> ft.Control:
    """The secrets are not even sent to the browser until the button is held."""
    held, set_held = ft.use_state(False)
    device = visit().device

    def show(shown: bool) -> None:
        device.note_secret(shown)
        set_held(shown)

    ft.on_unmounted(lambda: device.note_secret(False))
    let_go = guarded(lambda: show(False))
    face = ft.Container(
        strong(label, 16),
        height=theme.TOUCH,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.BUTTON,
        border_radius=theme.RADIUS,
    )
    hold = ft.GestureDetector(face, on_tap_down=guarded(lambda: show(True)), on_tap_up=let_go, on_tap_cancel=let_go)
    shown = card(column([plain(line, 14) for line in secrets], 2), border=ft.Border.all(1, theme.ACCENT), key="secrets")
    buttons = grid([ft.Semantics(content=hold, button=True, container=True), *filter(None, [beside])], 2, fill=True)
    buttons.key = "buttons"
    return column([shown if held else None, buttons])
