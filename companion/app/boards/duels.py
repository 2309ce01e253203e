"""The ring: the two of a Murderville round face to face, each with the cards that they have on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import flet as ft

from companion.app import theme
from companion.app.table.desk import Desk
from companion.app.widgets.fitting import size_to_fit, width_of
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import LINE, name_line
from companion.app.widgets.words import heading, plain, quiet, strong, written
from companion.engine.panels import Badge

# On a phone. Everything in the ring grows from these with its room.
WIDTH, HEIGHT = 336, 156
MOST_CARDS = 5
INK = {"plain": theme.TEXT, "accent": theme.ACCENT, "harm": theme.HARM, "good": theme.GOOD}


@dataclass(frozen=True)
class Card:
    # A place is where a card may yet fall.
    side: Literal["up", "down", "place"]
    face: str = ""


@dataclass(frozen=True)
class Corner:
    name: str
    cards: Sequence[Card] = ()
    figure: str = ""
    unit: str = ""
    status: Badge | None = None

    @property
    def spoken(self) -> str:
        levels = " + ".join(each.face for each in self.cards if each.face.isdigit())
        parts = (levels, f"{self.figure} {self.unit}".strip(), written(self.status.text) if self.status else "")
        return f"{self.name}: {', '.join(filter(None, parts))}"


def calls(side: int) -> Badge:
    """The face of the coin that favours the first corner or the second."""
    return Badge(f"wins on {'Death' if side else 'Life'}", "accent")


def before_a_round(desk: Desk, cards: Sequence[Card], rule: str, height: float) -> ft.Control:
    challenger = Corner(desk.frame.json["turn"] or "", cards, status=Badge("picks a target", "accent"))
    return ring(desk, [challenger, Corner("Who?", [Card("place")] * len(cards))], rule, height)


def ring(desk: Desk, corners: Sequence[Corner], foot: str, height: float, middle: str = "vs") -> ft.Control:
    """A `foot` of more than one line adds to its height."""
    scale = min(height / HEIGHT, desk.width / WIDTH)
    inside = desk.width - 16 * scale - 2
    between = min(max(40 * scale, width_of(middle, 20 * scale)), 90 * scale) if len(corners) == 2 else 0
    names = [*desk.frame.names.values()]
    drawn = [_corner(corner, names, (inside - between) / len(corners), scale) for corner in corners]
    if between:
        size = size_to_fit(middle, between, 20 * scale)
        words = heading(middle, size, color=theme.QUIET) if middle == "vs" else strong(middle, size, color=theme.ACCENT)
        words.width, words.text_align, words.no_wrap = between, ft.TextAlign.CENTER, True
        drawn.insert(1, words)
    rule = quiet(foot, 12 * scale, text_align=ft.TextAlign.CENTER, style=ft.TextStyle(height=LINE))
    body = column([row(drawn, 0, height=height - 31 * scale - 2), rule], 0)
    spoken = ". ".join([*(corner.spoken for corner in corners), foot])
    panel = card(body, padding=8 * scale, bgcolor=None, border=ft.Border.all(1, theme.LINE))
    return ft.Semantics(content=panel, label=spoken, exclude_semantics=True, container=True)


def with_tiles(desk: Desk, ring: ft.Control, tiles: ft.Control) -> list[ft.Control]:
    """The referee has the ring first, where no question is tall enough to push it out of view."""
    return [tiles, ring] if desk.tv else [ring, tiles]


def _corner(corner: Corner, names: Sequence[str], width: float, scale: float) -> ft.Control:
    shown, status = corner.cards[:MOST_CARDS], corner.status or Badge(" ")
    wide = min((29 if corner.figure else 38) * scale, (width - 8 * scale) / max(len(shown), 1) - 4 * scale)
    cards = row([_card(each, wide) for each in shown], 4 * scale, tight=True) if shown else None
    size = size_to_fit(corner.figure, width, (32 if shown else 48) * scale)
    big = strong(corner.figure, size, no_wrap=True, style=ft.TextStyle(height=1.05))
    figure = row([big, quiet(corner.unit, 11 * scale) if corner.unit else None], 4 * scale, tight=True)
    lines = [
        name_line(corner.name, names, width, 15 * scale),
        cards,
        figure if corner.figure else None,
        plain(
            status.text, size_to_fit(written(status.text), width, 12.5 * scale), color=INK[status.tone], no_wrap=True
        ),
    ]
    return centred(lines, (2 if corner.figure else 7) * scale, width=width)


def _card(shown: Card, width: float) -> ft.Control:
    fill, edge, ink = {
        "up": (theme.DARK.text, theme.QUIET, theme.DARK.background),
        "down": (theme.BUTTON, theme.ACCENT, theme.ACCENT),
        "place": (None, theme.LINE, theme.QUIET),
    }[shown.side]
    face = shown.face or ("?" if shown.side == "down" else "")
    # A card whose level the table has not said.
    unnamed = ft.Icon(ft.Icons.GPS_FIXED, size=width * 0.55, color=ink) if shown.side == "up" else None
    return ft.Container(
        strong(face, width * 1.15 / max(2, len(face)), color=ink, no_wrap=True) if face else unnamed,
        width=width,
        height=width * 1.36,
        alignment=ft.Alignment.CENTER,
        bgcolor=fill,
        border=ft.Border.all(max(1, width / 26), edge),
        border_radius=width / 6,
    )
