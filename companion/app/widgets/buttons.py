"""Whatever can be tapped. Each is at least a fingertip wide, has a label, and has its handler guarded."""

from collections.abc import Sequence
from typing import Any, Literal

import flet as ft

from companion.app import theme
from companion.app.guard import Action, guarded, tapped
from companion.app.visit import visit
from companion.app.widgets.fitting import cell_width, lines_of, longest_word, size_within, width_of
from companion.app.widgets.words import SMALLEST, plain, strong, written
from companion.engine.messages import Text, message

Style = Literal["main", "plain", "harm", "chosen", "dim"]
# What a tap does: something of ours, or something that the client does by itself.
Tap = Action | ft.ClientAction

PHONE_ROW = 336
PHONE = 360
PADDING = 8
SMALLEST_LABEL = 12
NOTE = 12
LINE = 1.2
TICK = "✓ "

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
    """Without an action it is disabled. `spoken` is for a label, such as "+", that needs its surroundings.

    One that is given a `width` is wider where a word needs it.
    """
    fill, ink = _COLOURS[style if action else "dim"]
    words: dict[str, Any] = {"text_align": ft.TextAlign.CENTER, "max_lines": 2, "overflow": ft.TextOverflow.ELLIPSIS}
    words["style"] = ft.TextStyle(height=LINE)
    said = written(spoken or (message("{label}, chosen", label=label) if style == "chosen" else "")) or None
    label, note = written(label), written(note)
    content: ft.Control = strong(
        TICK + label if style == "chosen" else label, size, color=ink, semantics_label=said, **words
    )
    if note:
        small = plain(note, NOTE, color=ink if style == "main" else theme.QUIET, **words)
        content = ft.Column([content, small], spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    # One with much to say is as tall as its words, and its padding keeps it a fingertip tall at least.
    grows = bool(note) and len(label) + len(note) > 36
    if layout.get("width") and any(map(str.isalpha, label)):
        layout["width"] = max(layout["width"], width_of(longest_word(label), size) + 2 * PADDING)
    made = ft.Button(
        ft.Container(content, padding=ft.Padding.symmetric(vertical=8 if grows else 4)) if note else content,
        **_on_tap(action),
        disabled=action is None,
        style=ft.ButtonStyle(
            bgcolor=fill,
            color=ink,
            elevation=0,
            padding=ft.Padding.symmetric(horizontal=PADDING),
            shape=ft.RoundedRectangleBorder(radius=theme.RADIUS),
            side=ft.BorderSide(2, theme.ACCENT) if style == "chosen" else None,
        ),
        **{"height": None if grows else theme.TOUCH + (8 if note else 0), **layout},
    )
    if not layout.get("width"):
        _fit(made, _widest_row())
    return made


def _widest_row() -> float:
    return max(visit().place.width, PHONE) - (PHONE - PHONE_ROW)


def _words_of(cell: ft.Control) -> list[ft.Text]:
    """A button's label, and then its note if it has one. Any other cell has none."""
    content = cell.content if isinstance(cell, ft.Button) else None
    if isinstance(content, ft.Container) and isinstance(content.content, ft.Column):
        return [text for text in content.content.controls if isinstance(text, ft.Text)]
    return [content] if isinstance(content, ft.Text) else []


def _label_size(label: str, size: float, width: float) -> float | None:
    """In two lines, or in three of the smallest type, which a fingertip's height holds too."""
    room, smallest = width - 2 * PADDING, min(size, SMALLEST_LABEL)
    return size_within(label, room, size, 2, smallest) or size_within(label, room, smallest, 3, smallest)


def _fit(cell: ft.Button, width: float) -> None:
    """A button's words shrink to this width, and then it grows for the lines that they still need."""
    words, room = _words_of(cell), width - 2 * PADDING
    if not words:
        return
    label, *notes = words
    size = label.size or SMALLEST_LABEL
    label.size = _label_size(label.value, size, width) or min(size, SMALLEST_LABEL)
    for note in notes:
        note.size = size_within(longest_word(note.value), room, NOTE, 1, SMALLEST) or SMALLEST
    height = 8.0 * len(notes)
    for text in words:
        lines = lines_of(text.value, room, text.size or NOTE)
        text.max_lines = max(2, min(lines, 4))
        height += min(lines, 4) * (text.size or NOTE) * LINE
    if cell.height and height > cell.height:
        cell.height = height + 4


def _fit_side_by_side(buttons: Sequence[ft.Button], widths: Sequence[float]) -> None:
    """Those that were of one height stay so."""
    alike = len({each.height for each in buttons}) == 1
    for each, width in zip(buttons, widths, strict=True):
        _fit(each, width)
    if alike and buttons[0].height:
        tallest = max(each.height or 0 for each in buttons)
        for each in buttons:
            each.height = tallest


def link(label: Text, action: Action, icon: ft.IconData | None = None, **layout: Any) -> ft.TextButton:
    """It takes a second line where its width is bounded."""
    words = plain(label, 13, color=theme.QUIET, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    words.style = ft.TextStyle(height=LINE)
    return ft.TextButton(
        words,
        icon=icon,
        icon_color=theme.QUIET if icon else None,
        on_click=tapped(action),
        height=theme.TOUCH,
        style=ft.ButtonStyle(padding=ft.Padding.symmetric(horizontal=6)),
        **layout,
    )


def room_for(control: ft.Control) -> float:
    """The width of a link on one line, or of an icon button."""
    if isinstance(control, ft.TextButton) and isinstance(control.content, ft.Text):
        return width_of(control.content.value, 13) + (40 if control.icon else 14)
    return theme.TOUCH


def link_pair(left: ft.TextButton, right: ft.TextButton | None) -> ft.Control:
    """At the two ends of a row, which they share by the length of their words."""
    links = [each for each in (left, right) if each]
    for each in links:
        each.expand, each.expand_loose = round(room_for(each)), True
    return ft.Row([*links], spacing=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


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


def grid(
    cells: Sequence[ft.Control], columns: int, fill: bool = False, gap: float = theme.GAP, width: float | None = None
) -> ft.Control:
    """Equal cells in rows. With `fill`, those of a short last row widen.

    Buttons are fitted to their cells, and take fewer columns if a label would be too small to read. For that it is
    taken to be as wide as the screen, unless it is told its `width`.
    """
    width, rows = width or _widest_row(), []
    # Without the tick, since the buttons must not move when one is chosen.
    labels = [words[0].value.removeprefix(TICK) for words in map(_words_of, cells) if words]
    worded = [label for label in labels if any(map(str.isalpha, label))]
    while columns > 1 and not all(
        _label_size(each, SMALLEST_LABEL, cell_width(width, columns, gap)) for each in worded
    ):
        columns, fill = columns - 1, True
        columns = -(-len(cells) // -(-len(cells) // columns))
    for start in range(0, len(cells), columns):
        row = list(cells[start : start + columns])
        row += [] if fill else [ft.Container() for _ in range(columns - len(row))]
        for cell in row:
            cell.expand = 1
        buttons = [cell for cell in row if isinstance(cell, ft.Button)]
        _fit_side_by_side(buttons, [cell_width(width, len(row), gap)] * len(buttons))
        rows.append(ft.Row(row, spacing=gap))
    return ft.Column([*rows], spacing=gap, tight=True)


def shared_row(buttons: Sequence[ft.Button], width: float, gap: float = theme.GAP) -> ft.Control:
    """Buttons that share a row by their `expand`. One whose longest word needs more takes it from the others."""
    room, shares = width - gap * (len(buttons) - 1), [int(each.expand or 1) for each in buttons]
    widths = [
        max(room * share / sum(shares), width_of(longest_word(_words_of(each)[0].value), 14) + 2 * PADDING)
        for each, share in zip(buttons, shares, strict=True)
    ]
    for each, wanted in zip(buttons, widths, strict=True):
        each.expand = round(wanted)
    _fit_side_by_side(buttons, [room * wanted / sum(widths) for wanted in widths])
    return ft.Row([*buttons], spacing=gap)


def columns_within(labels: Sequence[Text], width: float, narrowest: float = 100) -> int:
    """How many choices go in a row of this width, in two lines each at most, with room for the chosen one's tick."""

    def fit(columns: int) -> bool:
        room = width / columns - 22
        return all(width_of(longest_word(label), 16) <= room and lines_of(label, room, 16) <= 2 for label in shown)

    shown = [TICK + written(label) for label in labels]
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
