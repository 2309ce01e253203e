"""The ring: the two of a Murderville round face to face, each with the cards that they have on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import flet as ft

from companion.app import theme
from companion.app.table.desk import Desk
from companion.app.widgets.fitting import size_to_fit, width_of
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.tiles import LINE, name_tag
from companion.app.widgets.words import heading, plain, quiet, strong, written
from companion.engine.messages import Phrase, Text, joined, message, number
from companion.engine.panels import Badge

# The ring's size on a phone. With more room, everything in it is scaled up.
WIDTH, HEIGHT = 336, 156
MOST_CARDS = 5
VERSUS = message("vs")
INK = {"plain": theme.TEXT, "accent": theme.ACCENT, "harm": theme.HARM, "good": theme.GOOD}


@dataclass(frozen=True)
class Card:
    # A "place" is an outline where a card may still be played.
    side: Literal["up", "down", "place"]
    face: Text | int = ""  # its level, or a word in place of one


@dataclass(frozen=True)
class Corner:
    name: Text
    cards: Sequence[Card] = ()
    figure: int | None = None
    unit: Text = ""
    status: Badge | None = None

    @property
    def spoken(self) -> Phrase:
        levels = joined((number(each.face) for each in self.cards if isinstance(each.face, int)), " + ")
        figure = None if self.figure is None else joined([number(self.figure), self.unit])
        details = joined([levels, figure, self.status.text if self.status else None], ", ")
        return message("{name}: {details}", name=self.name, details=details)


def wins_on(side: int) -> Badge:
    """Which face of the coin favours this corner: 0 is the challenger's and 1 the target's."""
    return Badge(message("wins on Death") if side else message("wins on Life"), "accent")


def before_a_round(desk: Desk, cards: Sequence[Card], rule: Text, height: float) -> ft.Control:
    name = desk.frame.names[desk.frame.turn] if desk.frame.turn else ""
    challenger = Corner(name, cards, status=Badge(message("picks a target"), "accent"))
    return ring(desk, [challenger, Corner(message("Who?"), [Card("place")] * len(cards))], rule, height)


def ring(desk: Desk, corners: Sequence[Corner], foot: Text, height: float, middle: Text = VERSUS) -> ft.Control:
    """A `foot` of more than one line adds to its height."""
    scale = min(height / HEIGHT, desk.width / WIDTH)
    inside = desk.width - 16 * scale - 2
    between = min(max(40 * scale, width_of(written(middle), 20 * scale)), 90 * scale) if len(corners) == 2 else 0
    drawn = [_corner(corner, desk.colours, (inside - between) / len(corners), scale) for corner in corners]
    if between:
        size = size_to_fit(written(middle), between, 20 * scale)
        words = (
            heading(middle, size, color=theme.QUIET) if middle is VERSUS else strong(middle, size, color=theme.ACCENT)
        )
        words.width, words.text_align, words.no_wrap = between, ft.TextAlign.CENTER, True
        drawn.insert(1, words)
    rule = quiet(foot, 12 * scale, text_align=ft.TextAlign.CENTER, style=ft.TextStyle(height=LINE))
    body = column([row(drawn, 0, height=height - 31 * scale - 2), rule], 0)
    spoken = written(joined([*(corner.spoken for corner in corners), foot], ". "))
    panel = card(body, padding=8 * scale, bgcolor=None, border=ft.Border.all(1, theme.LINE))
    return ft.Semantics(content=panel, label=spoken, exclude_semantics=True, container=True)


def _corner(corner: Corner, colours: Mapping[str, int], width: float, scale: float) -> ft.Control:
    shown, status = corner.cards[:MOST_CARDS], corner.status or Badge(" ")
    digits = "" if corner.figure is None else written(number(corner.figure))
    wide = min((29 if digits else 38) * scale, (width - 8 * scale) / max(len(shown), 1) - 4 * scale)
    cards = row([_card(each, wide) for each in shown], 4 * scale, tight=True) if shown else None
    size = size_to_fit(digits, width, (32 if shown else 48) * scale)
    big = strong(digits, size, no_wrap=True, style=ft.TextStyle(height=1.05))
    figure = row([big, quiet(corner.unit, 11 * scale) if corner.unit else None], 4 * scale, tight=True)
    lines = [
        name_tag(written(corner.name), colours, width, 15 * scale),
        cards,
        figure if digits else None,
        plain(
            status.text, size_to_fit(written(status.text), width, 12.5 * scale), color=INK[status.tone], no_wrap=True
        ),
    ]
    return centred(lines, (2 if digits else 7) * scale, width=width)


def _card(shown: Card, width: float) -> ft.Control:
    fill, edge, ink = {
        "up": (theme.DARK.text, theme.QUIET, theme.DARK.background),
        "down": (theme.BUTTON, theme.ACCENT, theme.ACCENT),
        "place": (None, theme.LINE, theme.QUIET),
    }[shown.side]
    face = written(number(shown.face) if isinstance(shown.face, int) else shown.face) or (
        "?" if shown.side == "down" else ""
    )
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
