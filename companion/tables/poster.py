"""The night's picture for the group chat, laid out alike for a phone's canvas and for the referee's app."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.engine.colours import COLOURS, colour_at, initial
from companion.engine.language import Language
from companion.engine.messages import Text, dated, first_few, in_context, in_words, joined, message, number, plural
from companion.storage.nights.scoring import Attendee, Award, Standing
from companion.storage.nights.summary import NightGame, NightSummary

# The layout is as wide as a phone's screen, and the PNG has this many pixels to each of its units.
WIDTH, SCALE = 360, 3
_MARGIN, _GAP = 18, 8
_HALF, _THIRD = (WIDTH - 2 * _MARGIN - _GAP) / 2, (WIDTH - 2 * _MARGIN - 2 * _GAP) / 3
_PODIUM_FLOOR = 324
_STEP_HEIGHTS = {1: 96, 2: 74, 3: 58}
_ROW, _CARD, _GAME = 28, 50, 66
_GAMES_ACROSS = 4
_LONGEST_TITLE = 28
_LETTER = 0.56  # about how wide a letter is, for its size

# The app's dark colours, whatever the device is set to.
_BACKGROUND, _TILE, _STEP = "#14121A", "#221F2B", "#2E2A3A"
_TEXT, _QUIET, _GOLD, _DARK = "#F3EDE2", "#A9A2B5", "#E8B84B", "#1A1408"
_GLOW = ("#191622", "#1F1A2B", "#261F36", "#2F2642")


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
        *_spotlight(),
        Words(in_words(when, language), _MARGIN, 22, wide, 12, _QUIET, "sans"),
        *_lines(Words(in_words(night.verdict, language), _MARGIN, 60, wide, 30, font="serif-bold")),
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
        across = 0.5 if at % 2 == 0 and at == len(night.awards) - 1 else at % 2
        shapes += _card(award, _MARGIN + across * (_HALF + _GAP), top + at // 2 * (_CARD + _GAP), language)
    top += -(-len(night.awards) // 2) * (_CARD + _GAP)
    for first in range(0, len(night.games), _GAMES_ACROSS):
        games, each = night.games[first : first + _GAMES_ACROSS], wide / _GAMES_ACROSS
        for at, game in enumerate(games):
            shapes += _game(game, (WIDTH - len(games) * each) / 2 + at * each, top + _GAP, each, language)
        top += _GAME
    played = plural("{count} game, kept by Companion", "{count} games, kept by Companion", len(night.games))
    shapes.append(Words(in_words(played, language), _MARGIN, top + 12, wide, 11, _QUIET, "sans"))
    page = Box(0, 0, WIDTH, top + 34, _BACKGROUND, 0)
    stem = re.sub(r"\W+", "-", in_words(in_context("the name of the picture's file", "game-night"), language))
    return Poster(f"{stem}-{night.started_at.date()}.png", WIDTH, page.height, SCALE, [page, *shapes])


def _lines(words: Words) -> list[Words]:
    """On two lines, if on one it would have to be made much smaller."""
    text, size = words.text, words.size * 0.76
    spaces = [at for at, letter in enumerate(text) if letter == " "]
    if not spaces or len(text) * size * _LETTER <= words.width:
        return [words]
    cut = min(spaces, key=lambda at: abs(at - len(text) / 2))
    halves = ((text[:cut], -0.56), (text[cut + 1 :], 0.56))
    return [replace(words, text=half, middle=words.middle + down * size, size=size) for half, down in halves]


def _spotlight() -> Iterator[Box]:
    """Rings of light behind the champion, and confetti on both sides of them."""
    for ring, fill in enumerate(_GLOW):
        radius = 128 - 22 * ring
        yield Box(WIDTH / 2 - radius, 186 - radius, 2 * radius, 2 * radius, fill, radius)
    for piece in range(26):
        # Steps of an irrational length scatter the pieces evenly, and alike every time.
        across, down = piece * math.sqrt(2) % 1, piece * math.sqrt(3) % 1
        x, size = WIDTH / 2 + (-1) ** piece * (48 + 116 * across), 3 + piece % 3
        yield Box(x, 94 + 62 * down, size, size * (1 + piece % 4 // 3), COLOURS[piece % 10].fill, size / 2)


def _token(person: Attendee, x: float, y: float, size: float) -> Iterator[Box | Words]:
    yield Box(x, y, size, size, colour_at(person.colour).fill, size / 2)
    yield Words(initial(person.name), x, y + size / 2, size, size * 0.48, _DARK)


def _step(standing: Standing, left: float, language: Language) -> Iterator[Box | Words]:
    height, first = _STEP_HEIGHTS[standing.place], standing.place == 1
    top, middle = _PODIUM_FLOOR - height, left + _THIRD / 2
    if first:
        yield Box(middle - 26, top - 132, 52, 52, art="winner")
    yield from _token(standing.person, middle - 21, top - 78, 42)
    yield from _lines(Words(standing.person.name, left, top - 18, _THIRD, 16))
    yield Box(left, top, _THIRD, height, _GOLD if first else _STEP)
    yield Words(in_words(number(standing.place), language), left, top + 21, _THIRD, 24, _DARK if first else _TEXT)
    yield Words(in_words(points(standing), language), left, top + 43, _THIRD, 12, _DARK if first else _TEXT, "sans")


def _row(standing: Standing, left: float, top: float, language: Language) -> Iterator[Box | Words]:
    middle = top + _ROW / 2
    yield Words(in_words(number(standing.place), language), left, middle, 16, 11, _QUIET, "sans", "right")
    yield from _token(standing.person, left + 21, middle - 10, 20)
    yield from _lines(Words(standing.person.name, left + 47, middle, _HALF - 72, 13, align="left"))
    yield Words(in_words(number(standing.points), language), left + _HALF - 30, middle, 26, 13, _QUIET, align="right")


def _card(award: Award, left: float, top: float, language: Language) -> Iterator[Box | Words]:
    title = message("{award}: {player}", award=award.title, player=award.person.name)
    yield Box(left, top, _HALF, _CARD, _TILE)
    yield from _token(award.person, left + 8, top + 11, 28)
    yield from _lines(Words(in_words(title, language), left + 43, top + 17, _HALF - 49, 12, align="left"))
    yield Words(in_words(award.words, language), left + 43, top + 35, _HALF - 49, 11, _QUIET, "sans", "left")


def _game(game: NightGame, left: float, top: float, width: float, language: Language) -> Iterator[Box | Words]:
    if own := game.title.own:
        # Games that go by their own names share one emblem, so the name takes its place.
        yield Box(left + 3, top, width - 6, 34, _TILE, 8)
        name = own if len(own) <= _LONGEST_TITLE else f"{own[: _LONGEST_TITLE - 1].rstrip()}…"
        yield from _lines(Words(name, left + 7, top + 17, width - 14, 13, _GOLD, "serif-bold"))
    else:
        yield Box(left + width / 2 - 17, top, 34, 34, art=f"games/{game.title.rule_set}")
    yield from _lines(Words(in_words(_how_it_went(game), language), left + 3, top + 46, width - 6, 11, font="sans"))


def _how_it_went(game: NightGame) -> Text:
    names = [person.name for person in game.winners]
    if not names:
        return message("A draw") if game.result == "draw" else message("Everyone lost")
    return plural("{winners} won", "{winners} won", len(names), winners=first_few(names, 2))
