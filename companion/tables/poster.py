"""The night's picture for the group chat, laid out alike for a phone's canvas and for the referee's app."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.engine.colours import colour_at, initial
from companion.engine.language import Language
from companion.engine.messages import Text, dated, in_words, joined, message, number, plural
from companion.storage.nights.scoring import Attendee, Award, Standing
from companion.storage.nights.summary import NightSummary

# The layout is as wide as a phone's screen, and the PNG has this many pixels to each of its units.
WIDTH, SCALE = 360, 3
_MARGIN, _GAP = 18, 8
_HALF, _THIRD = (WIDTH - 2 * _MARGIN - _GAP) / 2, (WIDTH - 2 * _MARGIN - 2 * _GAP) / 3
_PODIUM_FLOOR = 300
_STEP_HEIGHTS = {1: 96, 2: 74, 3: 58}
_ROW, _CARD = 28, 50

# The app's dark colours, whatever the device is set to.
_BACKGROUND, _TILE, _STEP = "#14121A", "#221F2B", "#2E2A3A"
_TEXT, _QUIET, _GOLD, _DARK = "#F3EDE2", "#A9A2B5", "#E8B84B", "#1A1408"


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    radius: float = 12
    art: str = ""  # the name of a picture in assets/art, in place of a fill


@dataclass(frozen=True)
class Words:
    """One line, which is made smaller if it would not fit its width."""

    text: str
    x: float
    middle: float
    width: float
    size: float
    ink: str = _TEXT
    font: Literal["sans", "sans-bold", "serif-bold"] = "sans-bold"
    align: Literal["left", "center", "right"] = "center"


@dataclass(frozen=True)
class Poster:
    file_name: str
    width: float
    height: float
    scale: int
    shapes: Sequence[Box | Words]


def points(standing: Standing) -> Text:
    return plural("{count} point", "{count} points", standing.points)


def poster(night: NightSummary, language: Language) -> Poster:
    wide = WIDTH - 2 * _MARGIN
    when = joined([night.title, dated(night.started_at, "yMMMd")], " · ")
    shapes: list[Box | Words] = [
        Words(in_words(when, language), _MARGIN, 26, wide, 12, _QUIET, "sans"),
        Words(in_words(night.verdict, language), _MARGIN, 56, wide, 28, font="serif-bold"),
    ]
    for column, standing in zip((1, 0, 2), night.standings, strict=False):
        # Two players stand in the middle, with no empty step beside them.
        left = _MARGIN + (column + (len(night.standings) == 2) / 2) * (_THIRD + _GAP)
        shapes += _step(standing, left, language)
    top, rest = _PODIUM_FLOOR + 14.0, night.standings[3:]
    rows = -(-len(rest) // 2)
    for at, standing in enumerate(rest):
        shapes += _row(standing, _MARGIN + at // rows * (_HALF + _GAP), top + at % rows * _ROW, language)
    top += rows * _ROW + _GAP * bool(rest)
    for at, award in enumerate(night.awards):
        shapes += _card(award, _MARGIN + at % 2 * (_HALF + _GAP), top + at // 2 * (_CARD + _GAP), language)
    top += -(-len(night.awards) // 2) * (_CARD + _GAP)
    played = plural("{count} game, kept by Companion", "{count} games, kept by Companion", len(night.games))
    shapes.append(Words(in_words(played, language), _MARGIN, top + 12, wide, 11, _QUIET, "sans"))
    page = Box(0, 0, WIDTH, top + 34, _BACKGROUND, 0)
    return Poster(f"game-night-{night.started_at.date()}.png", WIDTH, page.height, SCALE, [page, *shapes])


def _token(person: Attendee, x: float, y: float, size: float) -> Iterator[Box | Words]:
    yield Box(x, y, size, size, colour_at(person.colour).fill, size / 2)
    yield Words(initial(person.name), x, y + size / 2, size, size * 0.48, _DARK)


def _step(standing: Standing, left: float, language: Language) -> Iterator[Box | Words]:
    height, first = _STEP_HEIGHTS[standing.place], standing.place == 1
    top, middle = _PODIUM_FLOOR - height, left + _THIRD / 2
    if first:
        yield Box(middle - 26, top - 124, 52, 52, art="winner")
    yield from _token(standing.person, middle - 21, top - 70, 42)
    yield Words(standing.person.name, left, top - 14, _THIRD, 16)
    yield Box(left, top, _THIRD, height, _GOLD if first else _STEP)
    yield Words(in_words(number(standing.place), language), left, top + 21, _THIRD, 24, _DARK if first else _TEXT)
    yield Words(in_words(points(standing), language), left, top + 43, _THIRD, 12, _DARK if first else _TEXT, "sans")


def _row(standing: Standing, left: float, top: float, language: Language) -> Iterator[Box | Words]:
    middle = top + _ROW / 2
    yield Words(in_words(number(standing.place), language), left, middle, 16, 11, _QUIET, "sans", "right")
    yield from _token(standing.person, left + 21, middle - 10, 20)
    yield Words(standing.person.name, left + 47, middle, _HALF - 78, 13, align="left")
    yield Words(in_words(number(standing.points), language), left + _HALF - 30, middle, 26, 13, _QUIET, align="right")


def _card(award: Award, left: float, top: float, language: Language) -> Iterator[Box | Words]:
    title = message("{award}: {player}", award=award.title, player=award.person.name)
    yield Box(left, top, _HALF, _CARD, _TILE)
    yield from _token(award.person, left + 8, top + 11, 28)
    yield Words(in_words(title, language), left + 43, top + 18, _HALF - 49, 12, align="left")
    yield Words(in_words(award.words, language), left + 43, top + 34, _HALF - 49, 11, _QUIET, "sans", "left")
