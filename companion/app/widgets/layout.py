"""The frame of a screen, and the panels inside it."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action, OnBack, component, guarded, guarded_with, tapped, use_own
from companion.app.visit import visit
from companion.app.widgets.buttons import Tap, icon_button, room_for, tappable
from companion.app.widgets.fitting import longest_word, size_to_fit
from companion.app.widgets.words import fitted, heading, quiet, strong, written
from companion.engine.messages import Text, joined, message

MARGIN = 12
READING_WIDTH = 680
SHEET_WIDTH = 560


def column(controls: Sequence[ft.Control | None], gap: float = theme.GAP, **layout: Any) -> ft.Column:
    """Full-width rows. Those that are None are not built at all, so they never reach the browser."""
    settings = {"tight": not layout.get("expand"), "horizontal_alignment": ft.CrossAxisAlignment.STRETCH, **layout}
    return ft.Column([control for control in controls if control is not None], spacing=gap, **settings)


def row(controls: Sequence[ft.Control | None], gap: float = theme.GAP, **layout: Any) -> ft.Row:
    return ft.Row([control for control in controls if control is not None], spacing=gap, **layout)


def centred(controls: Sequence[ft.Control | None], gap: float = theme.GAP, **layout: Any) -> ft.Column:
    middle = {"alignment": ft.MainAxisAlignment.CENTER, "horizontal_alignment": ft.CrossAxisAlignment.CENTER}
    return column(controls, gap, **middle, **layout)


def scrolling(controls: Sequence[ft.Control | None], gap: float = theme.GAP, **layout: Any) -> ft.Column:
    return column(controls, gap, expand=True, scroll=_scrollbar(), **layout)


def _scrollbar() -> ft.Scrollbar:
    """It stays for as long as there is more to see."""
    return ft.Scrollbar(thumb_visibility=True, track_visibility=True, thickness=5, radius=3)


@component
def Capped(content: ft.Control, most: float) -> ft.Control:
    """As tall as its content up to `most`, and scrolling beyond. Flet has no such limit: the client measures."""
    measured = use_own(lambda: [0.0])
    _, redraw = ft.use_state(0)

    def resized(event: ft.LayoutSizeChangeEvent[ft.Container]) -> None:
        before, measured[0] = measured[0], event.height
        if (before > most) != (event.height > most):
            redraw(lambda times: times + 1)

    inside = ft.Container(content, on_size_change=guarded_with(resized), size_change_interval=0)
    height = most if measured[0] > most else None
    return column([inside], scroll=_scrollbar(), height=height, alignment=ft.MainAxisAlignment.END)


def is_on_its_side() -> bool:
    """A phone held so has room for two things side by side, and none for one above the other."""
    place = visit().place
    return place.height < 500 and place.width >= 600


def inset(content: ft.Control | None, **layout: Any) -> ft.Container:
    """Within the side margins. Put it inside what scrolls, so that the scrollbar lies in the margin."""
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=MARGIN), **layout)


def card(content: ft.Control, **layout: Any) -> ft.Container:
    return ft.Container(content, **{"bgcolor": theme.TILE, "border_radius": theme.RADIUS, "padding": MARGIN, **layout})


def entry(title: Text, note: Text, action: Tap, lead: ft.Control | None = None, **style: Any) -> ft.Control:
    """A card in a list that leads somewhere."""
    name = strong(title, 16, max_lines=1 if style.get("height") else 2, overflow=ft.TextOverflow.ELLIPSIS)
    words = column([name, quiet(note) if note else None], 1, expand=True)
    words.tight = True
    body = card(row([lead, words, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.QUIET)], MARGIN), **style)
    return tappable(body, joined([title, note], ". "), action)


def art(path: str, size: float) -> ft.Image:
    return ft.Image(f"art/{path}.svg", width=size, height=size, exclude_from_semantics=True)


def top_bar(title: ft.Control, back: Action | None, actions: Sequence[ft.Control | None] = ()) -> ft.Control:
    leave = icon_button(ft.Icons.ARROW_BACK, message("Back"), back) if back else ft.Container(width=MARGIN)
    return row([leave, ft.Container(title, expand=True), *actions], 0, height=52)


def reading_width() -> float:
    return min(visit().place.width - 2 * MARGIN, READING_WIDTH)


def narrowed(content: ft.Control, most: float = READING_WIDTH, **layout: Any) -> ft.Control:
    """With margins that keep it at most so wide."""
    side = max(MARGIN, (visit().place.width - most) / 2)
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=side), **layout)


def screen(
    title: Text,
    body: Sequence[ft.Control | None],
    back: Action | None = None,
    foot: ft.Control | None = None,
    actions: Sequence[ft.Control | None] = (),
    width: float = READING_WIDTH,
) -> ft.Control:
    """A titled page that scrolls, with `foot` kept at thumb height. Back leads home unless it is given."""
    room = min(visit().place.width, width) - theme.TOUCH - sum(map(room_for, filter(None, actions))) - 4
    bar = top_bar(fitted(heading(title, 22), room, 2), back or (lambda: visit().go("/")), actions)
    side = max(0, (visit().place.width - width) / 2 - MARGIN)
    return column(
        [
            ft.Container(bar, padding=ft.Padding.symmetric(horizontal=side)),
            scrolling([narrowed(column([*body, ft.Container(height=MARGIN)]), width)]),
            narrowed(foot, width, margin=ft.Margin.symmetric(vertical=MARGIN)) if foot else None,
        ],
        0,
        expand=True,
    )


def sheet_width() -> float:
    """The room inside a sheet."""
    return min(visit().place.width, SHEET_WIDTH) - 2 * MARGIN - 2


def sheet(title: Text, body: Sequence[ft.Control | None], close: Action, tall: bool = False) -> ft.Control:
    """A panel over the screen: at thumb height on a phone, and in the middle of anything wider.

    One that is `tall` takes the whole height, and keeps its title in view while it scrolls.
    """
    place, wide = visit().place, visit().wide
    size = size_to_fit(longest_word(written(title)), sheet_width() - theme.TOUCH, 22)
    bar = row(
        [heading(title, size, expand=True), OnBack(close), icon_button(ft.Icons.CLOSE, message("Close"), close)], 0
    )
    panel = ft.Container(
        column([inset(bar), scrolling([inset(column(body))])], expand=True) if tall else inset(column([bar, *body])),
        bgcolor=theme.BACKGROUND,
        border=ft.Border.all(1, theme.LINE),
        border_radius=22 if wide else ft.BorderRadius.vertical(top=22),
        padding=ft.Padding.only(top=6, bottom=MARGIN + 2),
    )
    # A tap on the panel itself must not reach the shade.
    held: ft.Control = ft.GestureDetector(panel, on_tap=guarded(lambda: None), exclude_from_semantics=True)
    if not tall:
        held = column([held], scroll=_scrollbar())
        held.alignment = ft.MainAxisAlignment.CENTER if wide else ft.MainAxisAlignment.END
    side = max(0, place.width - SHEET_WIDTH) / 2
    shade = ft.Container(
        held,
        bgcolor=ft.Colors.with_opacity(0.65, ft.Colors.BLACK),
        padding=ft.Padding.only(left=side, right=side, top=24, bottom=24 if wide else 0),
    )
    return ft.GestureDetector(shade, on_tap=tapped(close), exclude_from_semantics=True)


def layers(*controls: ft.Control | None) -> ft.Control:
    return ft.Stack([control for control in controls if control is not None], fit=ft.StackFit.EXPAND, expand=True)


def covered(under: ft.Control, over: ft.Control | None) -> ft.Control:
    """While something lies over a screen, a screen reader gets that alone."""
    return layers(ft.Semantics(content=under, exclude_semantics=over is not None), over)
