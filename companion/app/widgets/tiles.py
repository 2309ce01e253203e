"""Players at a glance. The figure that matters is the biggest thing on a tile."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import cell_width, fitted_name, lines_of, longest_word, size_to_fit, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import one_line, plain, quiet, strong, written
from companion.engine.messages import Text
from companion.engine.panels import Badge, Pips, Tile

_INK = {"plain": theme.TEXT, "accent": theme.ACCENT, "harm": theme.HARM, "good": theme.GOOD}
_EDGE_INK = {"turn": theme.ACCENT, "target": theme.HARM}
MOST_PIPS = 12
MOST_LINES = 4
EDGE = 2

# Below this height a tile has three tight lines, and its badges are bare words.
ROOMY = 92
LOWEST = 66
NARROWEST = 104
SMALLEST_FIGURE = 14
# Of the small words under a name, as a share of their size.
LINE = 1.25
TOKEN_GAP = 0.25


def badge(item: Badge, size: float = 11) -> ft.Control:
    words = one_line(plain(item.text, size, color=_INK[item.tone]))
    return ft.Container(
        words, bgcolor=theme.BUTTON, border_radius=99, padding=ft.Padding.symmetric(horizontal=size * 0.65, vertical=1)
    )


def badge_words(badges: Sequence[Badge], detail: Text, size: float, wraps: bool = False) -> ft.Text:
    """Whoever lets them wrap leaves `words_height` for them."""
    spans = [(written(item.text), _INK[item.tone]) for item in badges]
    spans += [(written(detail), theme.QUIET)] if detail else []
    spans = [(_unbroken(text), ink) for text, ink in spans] if wraps else spans
    parts = [ft.TextSpan(f"{' · ' if n else ''}{text}", ft.TextStyle(color=ink)) for n, (text, ink) in enumerate(spans)]
    words = ft.Text(spans=parts, size=size)
    if not wraps:
        return one_line(words)
    words.style = ft.TextStyle(height=LINE)
    return words


def _unbroken(text: str) -> str:
    """A count stays on one line with what it counts."""
    return re.sub(r"(?<=\d) (?=\w)", "\xa0", text)


def _joined(badges: Sequence[Badge], detail: Text) -> str:
    return " · ".join(_unbroken(written(text)) for text in (*(item.text for item in badges), detail) if text)


def words_height(badges: Sequence[Badge], detail: Text, size: float, width: float) -> float:
    return lines_of(_joined(badges, detail), width, size) * round(size * LINE)


def name_line(name: Text, among: Sequence[str], width: float, size: float, **style: Any) -> ft.Text:
    fitted = fitted_name(written(name), among, width, size)
    return one_line(strong(fitted, size, style=ft.TextStyle(height=LINE), **style))


def token_room(size: float) -> float:
    """What a player's colour takes from the width of a name of this size."""
    return size * (LINE + TOKEN_GAP)


def name_tag(name: Text, colours: Mapping[str, int], width: float, size: float, **style: Any) -> ft.Control:
    """A name behind its player's colour, in the height of one line. `colours` has all the players, by name."""
    if not isinstance(name, str) or name not in colours:
        return name_line(name, list(colours), width, size, **style)
    layout = {key: style.pop(key) for key in ("expand", "expand_loose") if key in style}
    words = name_line(name, list(colours), width - token_room(size), size, expand=True, expand_loose=True, **style)
    return row([token(name, colours[name], size * LINE), words], size * TOKEN_GAP, tight=True, **layout)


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


def tile_frame(tile: Tile, height: float, content: ft.Control, across: float = 0, down: float = 0) -> ft.Container:
    """`across` and `down` are its padding, inside an edge of `EDGE`."""
    return ft.Container(
        content,
        height=height,
        bgcolor=None if tile.mark == "out" else theme.TILE,
        border=ft.Border.all(EDGE, _EDGE_INK.get(tile.mark or "", theme.TILE)),
        border_radius=theme.RADIUS,
        padding=ft.Padding.symmetric(horizontal=across, vertical=down),
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )


@dataclass(frozen=True)
class _Placed:
    """Where each part of one tile goes. Whatever has no room beside the name or the figure joins the words."""

    pill: Badge | None
    figure: str
    figure_size: float
    unit: str
    pips_beside: bool
    badges: Sequence[Badge]
    detail: Text
    words_beside: bool


@dataclass(frozen=True)
class TileFace:
    """Draws the tiles of one grid."""

    width: float
    usual_height: float  # which sets the size of the type. Words that wrap add to it.
    names: tuple[str, ...]
    colours: Mapping[str, int]  # by name

    @property
    def _roomy(self) -> bool:
        return self.usual_height >= ROOMY

    def _size(self, roomy: float, tight: float) -> float:
        return roomy * self.usual_height / 100 if self._roomy else tight * self.usual_height / 70

    @property
    def _inside(self) -> float:
        return self.width - 2 * (EDGE + self._size(10, 7))

    @property
    def _small(self) -> float:
        return max(11, self._size(12, 11))

    def _name_width(self, tile: Tile) -> float:
        size = self._size(16, 13.5)
        return width_of(written(tile.label), size) + token_room(size) * (tile.label in self.colours)

    def _placed(self, tile: Tile) -> _Placed:
        inside, small = self._inside, self._small
        figure, unit = written(tile.figure) or ("–" if tile.mark == "out" else ""), written(tile.unit)
        said = [written(tile.detail)]
        size = size_to_fit(figure, inside, self._size(34, 24))
        if size < SMALLEST_FIGURE:
            figure, unit, said = "", "", [f"{unit} {figure}".strip(), *said]
        left = inside - width_of(figure, size) - self._size(5, 5)
        pips_beside = bool(figure and tile.pips and tile.pips.shape != "card" and not self._roomy)
        if pips_beside and tile.pips and tile.pips.shape == "heart":
            pips_beside = min(tile.pips.of, MOST_PIPS) * small * 1.1 <= left
        if not pips_beside and width_of(unit, small) > left:
            unit, said = "", [unit, *said]
        pill = tile.badges[0] if tile.badges and self._roomy else None
        if pill and self._name_width(tile) + width_of(written(pill.text), small) + 2 * small > inside:
            pill = None
        badges, detail = tile.badges[bool(pill) :], " · ".join(filter(None, said))
        words = _joined(badges, detail)
        beside = self._roomy and bool(figure and tile.pips and words) and width_of(f"{unit}  {words}", small) <= left
        return _Placed(pill, figure, size, unit, pips_beside, badges, detail, beside)

    def height_of(self, tile: Tile) -> float:
        """The least that shows all of it."""
        placed = self._placed(tile)
        name, figure = self._size(16, 13.5) * LINE, placed.figure_size * 1.05 * bool(placed.figure)
        marks = self._size(14, 0) * bool(tile.pips)
        words = 0 if placed.words_beside else words_height(placed.badges, placed.detail, self._small, self._inside)
        return 2 * (EDGE + self._size(7, 3)) + name + figure + marks + words + self._size(5, 1)

    def is_too_narrow(self, tile: Tile) -> bool:
        placed = self._placed(tile)
        words = _joined(placed.badges, placed.detail)
        splits = width_of(longest_word(words), self._small) > self._inside
        return splits or lines_of(words, self._inside, self._small) > MOST_LINES

    def cramps(self, tile: Tile) -> bool:
        placed = self._placed(tile)
        lines = lines_of(_joined(placed.badges, placed.detail), self._inside, self._small)
        return self.width < 1.5 * NARROWEST and (lines > 2 or self._name_width(tile) > self._inside)

    def __call__(self, tile: Tile, height: float, dimmed: bool = False) -> ft.Container:
        placed, small = self._placed(tile), self._small
        ink = theme.QUIET if tile.mark == "out" or dimmed else theme.TEXT
        name: ft.Control
        if tile.label in self.colours:
            name = name_tag(tile.label, self.colours, self._inside, self._size(16, 13.5), color=ink)
        else:
            name = name_line(tile.label, self.names, self._inside, self._size(16, 13.5), color=ink)
        name.expand = bool(placed.pill)
        words = badge_words(placed.badges, placed.detail, small, True) if placed.badges or placed.detail else None
        figure: list[ft.Control | None] = [
            strong(placed.figure, placed.figure_size, color=ink, no_wrap=True, style=ft.TextStyle(height=1.05))
        ]
        if placed.pips_beside and tile.pips:
            figure.append(ft.Container(pips(tile.pips, small), expand=True))
        elif placed.unit:
            figure.insert(0 if tile.unit_first else 1, quiet(placed.unit, small, no_wrap=True))
        if words and placed.words_beside:
            words.expand, words.text_align = True, ft.TextAlign.END
            figure.append(words)
        lines = [
            row([name, badge(placed.pill, self._size(11, 11))], 4) if placed.pill else name,
            row(figure, self._size(5, 5)) if placed.figure else None,
            pips(tile.pips, min(self._size(14, 0), self._inside / MOST_PIPS * 1.2))
            if tile.pips and self._roomy
            else None,
            None if placed.words_beside else words,
        ]
        return tile_frame(tile, height, column(lines, self._size(1, 0)), self._size(10, 7), self._size(7, 3))


def tile_shape(count: int, width: float, height: float, tallest: float = 104) -> tuple[int, float]:
    """The columns and the tile height that show this many tiles largest in a space."""

    def tall(columns: int) -> float:
        rows = -(-count // columns)
        return min(tallest, (height - theme.GAP * (rows - 1)) / rows, width / columns * 0.66)

    fewest = max(2, min(count, round(width / tallest / 2.4)))
    columns = max(range(fewest, max(fewest, int(width // NARROWEST)) + 1), key=lambda columns: round(tall(columns) / 4))
    size = max(tall(columns), LOWEST)
    return columns, size if size >= ROOMY else min(size, 76)


def tile_grid(
    tiles: Sequence[Tile],
    colours: Mapping[str, int],
    width: float,
    room: float,
    tallest: float = 104,
    at_leisure: bool = False,
) -> tuple[int, float, TileFace]:
    """Columns, a height and a face that show these tiles whole. If the room is too low for that, they overrun it.

    In play it matters most to see everyone at once. For a look back `at_leisure`, whole names matter more.
    """
    columns, usual = tile_shape(len(tiles), width, room, tallest)
    face = TileFace(cell_width(width, columns), usual, tuple(written(tile.label) for tile in tiles), colours)
    while True:
        narrow = any(map(face.is_too_narrow, tiles)) or (at_leisure and columns > 2 and any(map(face.cramps, tiles)))
        height = max([face.usual_height, *map(face.height_of, tiles)])
        overruns = -(-len(tiles) // columns) * (height + theme.GAP) > room + 3 * theme.GAP
        if (narrow or overruns) and face.usual_height > 70:
            smaller = face.usual_height * 0.88
            face = replace(face, usual_height=smaller if smaller >= ROOMY else 70)
        elif narrow and columns > 1:
            columns -= 1
            face = replace(face, width=cell_width(width, columns))
        else:
            return columns, height, face
