"""Whatever can be tapped. Each is at least a fingertip wide, has a label, and has its handler guarded."""

from collections.abc import Sequence
from typing import Any, Literal

import flet as ft

from companion.app import theme
from companion.app.guard import Action, guarded, tapped
from companion.app.widgets.fitting import lines_of, longest_word, width_of
from companion.app.widgets.words import one_line, plain, strong, written
from companion.engine.messages import Text, message

Style = Literal["main", "plain", "harm", "chosen", "dim"]
# What a tap does: something of ours, or something that the client does by itself.
Tap = Action | ft.ClientAction

PHONE_ROW = 336

_COLOURS: dict[Style, tuple[ft.Colors, ft.Colors]] = {
    "main": (theme.GOLD, theme.ON_GOLD),
    "plain": (theme.BUTTON, theme.TEXT),
    "harm": (theme.BUTTON, theme.HARM),
    "chosen": (theme.BUTTON, theme.ACCENT),
    "dim": (theme.TILE, theme.QUIET),
}


def _on_tap(action: Tap | None) -> dict[str, Any]:
    return {"action": action} if isinstance(action, ft.ClientAction) else {"on_click": action and tapped(action)}


def button(
    label: Text,
    action: Tap | None,
    style: Style = "plain",
    note: Text = "",
    spoken: Text = "",
    size: float = 16,
    **layout: Any,
) -> ft.Button:
    """Without an action it is disabled. `spoken` is for a label, such as "+", that needs its surroundings."""
    fill, ink = _COLOURS[style if action else "dim"]
    words: dict[str, Any] = {"text_align": ft.TextAlign.CENTER, "max_lines": 2, "overflow": ft.TextOverflow.ELLIPSIS}
    words["style"] = ft.TextStyle(height=1.2)
    said = written(spoken or (message("{label}, chosen", label=label) if style == "chosen" else "")) or None
    label, note = written(label), written(note)
    content: ft.Control = strong(
        f"✓ {label}" if style == "chosen" else label, size, color=ink, semantics_label=said, **words
    )
    if note:
        small = plain(note, 12, color=ink if style == "main" else theme.QUIET, **words)
        content = ft.Column([content, small], spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    # One with much to say is as tall as its words, and its padding keeps it a fingertip tall at least.
    grows = bool(note) and len(label) + len(note) > 36
    return ft.Button(
        ft.Container(content, padding=ft.Padding.symmetric(vertical=8 if grows else 4)) if note else content,
        **_on_tap(action),
        disabled=action is None,
        style=ft.ButtonStyle(
            bgcolor=fill,
            color=ink,
            elevation=0,
            padding=ft.Padding.symmetric(horizontal=8),
            shape=ft.RoundedRectangleBorder(radius=theme.RADIUS),
            side=ft.BorderSide(2, theme.ACCENT) if style == "chosen" else None,
        ),
        **{"height": None if grows else theme.TOUCH + (8 if note else 0), **layout},
    )


def link(label: Text, action: Action, icon: ft.IconData | None = None, **layout: Any) -> ft.TextButton:
    return ft.TextButton(
        one_line(plain(label, 13, color=theme.QUIET)),
        icon=icon,
        icon_color=theme.QUIET if icon else None,
        on_click=tapped(action),
        height=theme.TOUCH,
        style=ft.ButtonStyle(padding=ft.Padding.symmetric(horizontal=6)),
        **layout,
    )


def icon_button(icon: ft.IconData, label: Text, action: Action | None, colour: ft.Colors = theme.QUIET) -> ft.Control:
    return ft.IconButton(
        ft.Icon(icon, color=colour if action else theme.LINE, semantics_label=written(label)),
        on_click=tapped(action) if action else None,
        disabled=action is None,
        width=theme.TOUCH,
        height=theme.TOUCH,
    )


def tappable(
    content: ft.Control, label: Text, action: Tap, hold: Action | None = None, asks: str = "", **layout: Any
) -> ft.Control:
    """Makes any content a button. `asks` is a prompt's id: when it changes, a tap meant for the old one is lost."""
    ink = ft.Container(
        ink=True, border_radius=theme.RADIUS, on_long_press=guarded(hold) if hold else None, **_on_tap(action)
    )
    cover = ft.Semantics(content=ink, label=written(label), button=True, container=True, key=f"tap {asks}")
    return ft.Stack(
        [
            ft.Semantics(content=content, exclude_semantics=True),
            ft.Container(cover, key=asks or "-", left=0, top=0, right=0, bottom=0),
        ],
        fit=ft.StackFit.PASS_THROUGH,
        **layout,
    )


def grid(cells: Sequence[ft.Control], columns: int, fill: bool = False, gap: float = theme.GAP) -> ft.Control:
    """Equal cells in rows. With `fill`, those of a short last row widen."""
    rows = []
    for start in range(0, len(cells), columns):
        row = list(cells[start : start + columns])
        row += [] if fill else [ft.Container() for _ in range(columns - len(row))]
        for cell in row:
            cell.expand = 1
        rows.append(ft.Row(row, spacing=gap))
    return ft.Column([*rows], spacing=gap, tight=True)


def columns_within(labels: Sequence[Text], width: float, narrowest: float = 100) -> int:
    """How many choices go in a row of this width, in two lines each at most, with room for the chosen one's tick."""

    def fit(columns: int) -> bool:
        room = width / columns - 22
        return all(width_of(longest_word(label), 16) <= room and lines_of(label, room, 16) <= 2 for label in shown)

    shown = [f"✓ {written(label)}" for label in labels]
    most = next(filter(fit, range(min(len(shown), int(width // narrowest)), 1, -1)), 1)
    rows = -(-len(shown) // most)
    return -(-len(shown) // rows) if rows else 1


def columns_for(labels: Sequence[Text], wanted: int = 1) -> int:
    """How many buttons go in a row on a phone, with the rows about equal. At least `wanted`, if they fit."""

    def fit(columns: int) -> bool:
        room = (PHONE_ROW + theme.GAP) / columns - theme.GAP - 16
        return all(width_of(longest_word(label), 16) <= room and lines_of(label, room, 16) <= 2 for label in shown)

    shown = [*map(written, labels)]
    longest = max(map(len, shown), default=0)
    # A long list of long labels takes two lines a button, and half the rows.
    usual = (
        6 if longest <= 2 else 4 if longest <= 5 else 3 if longest <= 10 else 2 if longest <= 18 or labels[4:] else 1
    )
    most = next(filter(fit, range(max(usual, wanted), 1, -1)), 1)
    rows = -(-len(labels) // most)
    return -(-len(labels) // rows) if rows else 1
