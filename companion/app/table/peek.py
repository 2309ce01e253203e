"""Secrets that show only while a button is held. They are not even sent to the browser until then."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import component, guarded
from companion.app.visit import visit
from companion.app.widgets.buttons import PHONE_ROW, SMALLEST_LABEL, grid
from companion.app.widgets.fitting import cell_width, lines_of, size_within
from companion.app.widgets.layout import MARGIN, art, card, centred, column, is_on_its_side
from companion.app.widgets.words import heading, plain, strong, written
from companion.engine.messages import Text, message
from companion.engine.panels import Board, Card

SEE_SECRETS = message("Hold to see your secrets")
_PEEK = message("Hold to peek")
_NO_CARD = Card(message("Your secrets"), "")
_WIDEST_CARD, _TALLEST_CARD = 520, 560
# Left free beneath a card, for the finger that holds it open.
_THUMB_ROOM = 76


def use_held() -> tuple[bool, Callable[[bool], None]]:
    """Whether a secret is showing. The device is told, and hides it by itself if the connection drops."""
    held, set_held = ft.use_state(False)
    device = visit().device

    def show(shown: bool) -> None:
        device.note_secret(shown)
        set_held(shown)

    ft.on_unmounted(lambda: device.note_secret(False))
    return held, show


def hold_button(label: Text, show: Callable[[bool], None]) -> ft.Control:
    let_go = guarded(lambda: show(False))
    # It may have only half of a phone's row.
    size = size_within(written(label), cell_width(PHONE_ROW, 2), 16, 2, SMALLEST_LABEL) or SMALLEST_LABEL
    face = ft.Container(
        strong(label, size, text_align=ft.TextAlign.CENTER, style=ft.TextStyle(height=1.2)),
        height=theme.TOUCH,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.BUTTON,
        border_radius=theme.RADIUS,
    )
    hold = ft.GestureDetector(face, on_tap_down=guarded(lambda: show(True)), on_tap_up=let_go, on_tap_cancel=let_go)
    return ft.Semantics(content=hold, button=True, container=True, key="hold")


@component
def Peek(secrets: Sequence[Text], beside: ft.Control | None = None, label: Text = _PEEK) -> ft.Control:
    held, show = use_held()
    shown = card(column([plain(line, 14) for line in secrets], 2), border=ft.Border.all(1, theme.ACCENT), key="secrets")
    buttons = grid([hold_button(label, show), *filter(None, [beside])], 2, fill=True)
    buttons.key = "buttons"
    return column([shown if held else None, buttons])


def card_face(board: Board) -> ft.Control:
    """A player's card and other secrets, to lay over the screen. Its size depends on the screen alone."""
    place, held = visit().place, board.card or _NO_CARD
    width = min(place.width - 2 * MARGIN, _WIDEST_CARD)
    height = min(place.height - MARGIN - _THUMB_ROOM, _TALLEST_CARD)
    lines = [line for line in map(written, (held.words, *held.notes, *board.secrets)) if line]
    if not (lines or board.card):
        lines = [written(message("You have no secrets now."))]
    inside, title = width - 2 * MARGIN - 2, written(held.title)

    def spare(size: float) -> float:
        words = sum(lines_of(line, inside, size) * size * 1.45 + 6 for line in lines)
        return height - 2 * MARGIN - words - lines_of(title, inside, size * 1.8) * size * 2.1

    # It cannot be scrolled while it is held, so the picture gives way first, and then the type.
    size = next((size for size in range(16, 9, -1) if spare(size) >= 0), 9)
    pictured = held.art and spare(size) > 110 and not is_on_its_side()
    middle = ft.TextAlign.CENTER
    parts = [
        art(held.art, 96) if pictured else None,
        heading(title, size * 1.8, text_align=middle),
        *(plain(line, size, text_align=middle) for line in lines),
    ]
    face = card(centred(parts, 6), width=width, height=height, border=ft.Border.all(1, theme.QUIET))
    return ft.Container(
        ft.Semantics(content=face, container=True, live_region=True),
        alignment=ft.Alignment.TOP_CENTER,
        padding=ft.Padding.only(top=MARGIN),
        bgcolor=theme.BACKGROUND,
        key="card",
    )
