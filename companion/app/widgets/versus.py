"""Two sides against each other, as any game's `Versus` panel describes them."""

from collections.abc import Mapping, Sequence
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.widgets.buttons import grid
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import cell_width, fitted_name, size_to_fit, width_of
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import EDGE, LINE, TOKEN_GAP, token_room
from companion.app.widgets.words import heading, quiet, read_as, strong, written
from companion.engine.messages import Text, capitalised, listed, message, number
from companion.engine.model import PlayerId
from companion.engine.panels import Share, Side, Versus

_MIDDLE = ft.TextAlign.CENTER
_PADDING = 4
_INK = {"good": theme.GOOD, "harm": theme.HARM, None: None}


def big_figure(text: Text, size: float, room: float, **style: Any) -> ft.Text:
    """As large as `size`, unless it would be wider than `room`."""
    fitted = size_to_fit(written(text), room, size)
    return strong(text, fitted, no_wrap=True, text_align=_MIDDLE, style=ft.TextStyle(height=1.05), **style)


def versus(
    panel: Versus,
    names: Mapping[PlayerId, str],
    colours: Mapping[str, int],
    width: float,
    scale: float,
    figure_size: float,
    beneath: Sequence[ft.Control | None] = (None, None),
) -> list[ft.Control | None]:
    """`beneath` has a control for the foot of each side."""
    room, small, among = cell_width(width, 2) - 2 * (EDGE + _PADDING), 11.5 * scale, list(names.values())
    large = 14 * scale

    def share(each: Share) -> str:
        amount = "" if each.amount is None else f" {written(number(each.amount))}"
        label = written(each.label)
        if each.player:
            name = names[each.player]
            spare = room - width_of(label.replace(name, "", 1), small)
            return label.replace(name, fitted_name(name, among, spare, small), 1) + amount
        return (fitted_name(label, among, room - width_of(amount, small), small) if amount else label) + amount

    sides = [(side, [*map(share, side.shares)]) for side in (panel.left, panel.right)]
    lines = max(2, *(len(_in_lines(shares, room, small)) for _, shares in sides))

    def draw(side: Side, shares: list[str], foot: ft.Control | None) -> ft.Control:
        title = written(listed(names[player] for player in side.players) or side.title)
        tokens = [token(names[player], colours[names[player]], large * LINE) for player in side.players]
        left = room - len(tokens) * token_room(large)
        too_long = len(side.players) > 1 and width_of(title, large) > left
        shown = side.title if too_long or not side.players else fitted_name(title, among, left, large)
        figure = "–" if side.figure is None else number(side.figure)
        parts = [
            row([*tokens, strong(shown, large, no_wrap=True)], large * TOKEN_GAP, tight=True),
            big_figure(figure, figure_size, room - 12, color=_INK[side.lead] or theme.TEXT),
            quiet(
                "\n".join(_in_lines(shares, room, small)), small, text_align=_MIDDLE, style=ft.TextStyle(height=LINE)
            ),
        ]
        words = centred(parts, 0, height=21 * scale + figure_size * 1.05 + lines * (small * LINE + 0.5))
        said = message("{side}: {figure}, from {shares}", side=title, figure=figure, shares=listed(shares))
        edge = ft.Border.all(EDGE, _INK[side.lead] or theme.TILE)
        return card(column([read_as(said, words), foot], 0), padding=_PADDING, border=edge)

    ink = _INK[panel.left.lead or panel.right.lead]
    stakes = [
        heading(capitalised(panel.verdict), 24 * scale, text_align=_MIDDLE, color=ink) if panel.verdict else None,
        quiet(panel.stakes, 12.5 * scale, text_align=_MIDDLE) if panel.stakes else None,
        strong(panel.alarm, 13 * scale, color=theme.HARM, text_align=_MIDDLE) if panel.alarm else None,
    ]
    return [grid([draw(*side, foot) for side, foot in zip(sides, beneath, strict=True)], 2), column(stakes, 0)]


def _in_lines(shares: Sequence[str], width: float, size: float) -> list[str]:
    """Each share stays whole on its line."""
    lines: list[str] = []
    for share in shares:
        if lines and width_of(f"{lines[-1]} · {share}", size) <= width:
            lines[-1] += f" · {share}"
        else:
            lines.append(share)
    return lines
