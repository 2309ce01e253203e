"""The houses of a street, and its skies. They are pictures, so they look the same on a light page and a dark one."""

import math
from collections.abc import Callable
from functools import cache

import flet as ft

from companion.engine.colours import colour_at

# From the top down to the horizon.
SKIES = {
    "evening": ("#17143A", "#3B2A63"),
    "night": ("#030309", "#1F1A45"),
    "crime": ("#0B0510", "#6A1624"),
    "morning": ("#2B1E4A", "#5A3258", "#B5603F"),
    "day": ("#1D3F70", "#35699B", "#9A8FA0"),
    "return": ("#0E1F2A", "#1F6B52"),
}
HOUSE_HEIGHT = 0.9  # of its width

_TAPE = (
    '<g transform="rotate(-12 50 62)"><path d="M2 55h96v13H2z" fill="#E8B84B"/>'
    '<path d="M4 61.5h92" stroke="#1A1408" stroke-width="7" stroke-dasharray="6 8"/></g>'
)
_CLAWS = (
    '<path d="M60 34Q44 58 20 76 50 64 60 34zm14 4Q56 66 30 86 62 72 74 38zm11 10Q70 72 48 88 76 78 85 48z"'
    ' fill="#FF7076"/>'
)
_MARKS = {"taped": _TAPE, "clawed": _CLAWS}
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 90">{}</svg>'


def sky(name: str) -> ft.LinearGradient:
    return ft.LinearGradient(list(SKIES[name]), begin=ft.Alignment.TOP_CENTER, end=ft.Alignment.BOTTOM_CENTER)


def best_columns(count: int, most: int, size: Callable[[int], float]) -> int:
    """Fewer rows look more like a street, unless more make the houses much larger. `size` is given the columns."""
    shapes = {math.ceil(count / math.ceil(count / columns)) for columns in range(1, most + 1)}
    return max(sorted(shapes), key=lambda columns: max(size(columns), 1) * 0.75 ** math.ceil(count / columns))


@cache
def _drawing(look: str, colour: int) -> str:
    if look == "grave":
        return _SVG.format(
            '<path d="M29 90V54a21 21 0 0 1 42 0v36z" fill="#6B6580"/><path d="M20 90v-7h60v7z" fill="#4A4560"/>'
            f'<circle cx="50" cy="58" r="10" fill="{colour_at(colour).fill}"/>'
        )
    lit = look == "lit"
    walls, windows = ("#4A4560", "#FFD66B") if lit else ("#26222F", "#0E0C13")
    roof = "M2 40 50 4l18 13.5V7h10v18l20 15z"
    return _SVG.format(
        f'<path d="M13 39h74v51H13z" fill="{walls}"/>'
        f'<path d="{roof}" fill="{colour_at(colour).fill}"/>'
        f'<path d="{roof}" fill="#14121A" opacity="{0 if lit else 0.72}"/>'
        f'<path d="M21 48h18v17H21zm40 0h18v17H61z" fill="{windows}"/>'
        '<path d="M43 66h14v24H43z" fill="#16131D"/>'
        f"{_MARKS.get(look, '')}"
    )


def house(look: str, colour: int, width: float) -> ft.Image:
    """Its roof is in its player's colour."""
    return ft.Image(
        _drawing(look, colour),
        width=width,
        height=width * HOUSE_HEIGHT,
        exclude_from_semantics=True,
        gapless_playback=True,
    )
