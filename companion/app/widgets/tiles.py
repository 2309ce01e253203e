"""Players at a glance. The figure that matters is the biggest thing on a tile."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import one_line, plain, quiet, strong
from companion.engine.panels import Badge, Pips, Tile

_INK = {"plain": theme.TEXT, "accent": theme.ACCENT, "harm": theme.HARM, "good": theme.GOOD}
_EDGE = {"turn": theme.ACCENT, "target": theme.HARM}
MOST_PIPS = 12

# Below this height a tile has three tight lines, and its badges are bare words.
ROOMY = 92


def badge(item: Badge, size: float = 11) -> ft.Control:
    words = one_line(plain(item.text, size, color=_INK[item.tone]))
    return ft.Container(
        words, bgcolor=theme.BUTTON, border_radius=99, padding=ft.Padding.symmetric(horizontal=size * 0.65, vertical=1)
    )


def badge_words(badges: Sequence[Badge], detail: str, size: float) -> ft.Control:
    spans = [(item.text, _INK[item.tone]) for item in badges] + ([(detail, theme.QUIET)] if detail else [])
    parts = [ft.TextSpan(f"{' · ' if n else ''}{text}", ft.TextStyle(color=ink)) for n, (text, ink) in enumerate(spans)]
    return one_line(ft.Text(spans=parts, size=size))


def pips(shown: Pips, size: float) -> ft.Control:
    if shown.shape == "bar":
        share = min(1, shown.count / max(shown.of, 1))
        colour = theme.HARM if share <= 0.3 else theme.GOOD
        return ft.ProgressBar(share, color=colour, bgcolor=theme.LINE, bar_height=size * 0.45, border_radius=size)
    full = min(shown.count, MOST_PIPS)
    # One strip or one run of glyphs is far cheaper to send and draw than a control for each.
    if shown.shape == "card":
        pitch = size * 0.8
        strip = ft.Image("art/cards.svg", width=pitch * MOST_PIPS, height=size, color=theme.TEXT, left=0, top=0)
        return row([ft.Stack([strip], width=max(0, pitch * full - 1), height=size)])
    empty = min(shown.of, MOST_PIPS) - full
    spans = [
        ft.TextSpan("♥" * full, ft.TextStyle(color=theme.HARM)),
        ft.TextSpan("♥" * empty, ft.TextStyle(color=theme.LINE)),
    ]
    return ft.Text(spans=spans, size=size, no_wrap=True, style=ft.TextStyle(height=1))


def tile_face(tile: Tile, height: float, dimmed: bool = False) -> ft.Container:
    out = tile.mark == "out"
    ink = theme.QUIET if out or dimmed else theme.TEXT
    roomy = height >= ROOMY
    scale = height / (100 if roomy else 70)
    name = one_line(strong(tile.label, (16 if roomy else 13.5) * scale, color=ink))
    big = strong(tile.figure or ("–" if out else ""), (34 if roomy else 24) * scale, color=ink, no_wrap=True)
    big.style = ft.TextStyle(height=1.05)
    unit = one_line(quiet(tile.unit, (12 if roomy else 11) * scale, expand=True))
    figure = row([big, unit], 5 * scale)
    lines: list[ft.Control | None]
    if roomy:
        name.expand = True
        first, rest = tile.badges[:1], tile.badges[1:]
        beside = first if first and len(first[0].text) <= 11 else ()
        under = rest if beside else tile.badges
        lines = [row([name, *(badge(item, 11 * scale) for item in beside)], 4), figure if tile.figure or out else None]
        lines.append(pips(tile.pips, 14 * scale) if tile.pips else None)
        if under or tile.detail:
            words = badge_words(under, tile.detail, 12 * scale)
            if tile.pips and tile.figure:
                figure.controls[1] = ft.Container(words, expand=True, alignment=ft.Alignment.CENTER_RIGHT)
            else:
                lines.append(words)
    else:
        if tile.pips and tile.pips.shape != "card":
            figure.controls[1] = ft.Container(pips(tile.pips, 11 * scale), expand=True)
        last = badge_words(tile.badges, tile.detail, 11 * scale) if tile.badges or tile.detail else None
        lines = [name, figure if tile.figure or out else None, last]
    return ft.Container(
        column(lines, 1 if roomy else 0),
        height=height,
        bgcolor=None if out else theme.TILE,
        border=ft.Border.all(2, _EDGE.get(tile.mark or "", theme.TILE)),
        border_radius=theme.RADIUS,
        padding=ft.Padding.symmetric(horizontal=(10 if roomy else 7) * scale, vertical=(7 if roomy else 2) * scale),
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )


def tile_shape(count: int, width: float, height: float, tallest: float = 104) -> tuple[int, float]:
    """The columns and the tile height that show this many tiles largest in a space."""

    def tall(columns: int) -> float:
        rows = -(-count // columns)
        return min(tallest, (height - theme.GAP * (rows - 1)) / rows, width / columns * 0.66)

    fewest = max(2, min(count, round(width / tallest / 2.4)))
    columns = max(range(fewest, max(fewest, int(width // 104)) + 1), key=lambda columns: round(tall(columns) / 4))
    size = max(tall(columns), 66)
    return columns, size if size >= ROOMY else min(size, 76)
