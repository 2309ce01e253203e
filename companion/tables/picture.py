"""Who went after whom, laid out alike for every screen: the pawns in a ring, and arrows that bend through it."""

import cmath
import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from companion.engine.language import Language
from companion.engine.messages import Text, in_context, in_words
from companion.engine.model import PlayerId
from companion.engine.story import Arrow, Chapter, Fate, Ink, Pawn

# Points are complex numbers: x to the right, and y down.
WIDTH, HEIGHT = 360, 320
MIDDLE, ACROSS, DOWN = complex(180, 150), 128, 94
# In a ring of more, there is no room for the notes; of many more, for those who had no part in the chapter.
ROOMY, CROWDED = 8, 16
MOST_LABELS = 14
SMALLEST_NOTE = 9.5
DASHES = (5, 4)
INKS: dict[Fate, Ink] = {"hit": "harm", "stopped": "good", "missed": "quiet", "chosen": "accent"}
LEGEND: dict[Fate, Text] = {
    "hit": in_context("an arrow in the reveal", "hit"),
    "stopped": in_context("an arrow in the reveal", "stopped"),
    "missed": in_context("an arrow in the reveal", "missed"),
    "chosen": in_context("an arrow in the reveal", "chose"),
}


@dataclass(frozen=True)
class Stroke:
    start: complex
    bend: complex  # the control point of a quadratic curve
    end: complex
    head: Sequence[complex]  # a polygon: a point, or a bar if it was stopped
    width: float
    ink: Ink
    dashed: bool


@dataclass(frozen=True)
class Disc:
    at: complex
    radius: float
    ink: Ink
    player: PlayerId
    art: str


@dataclass(frozen=True)
class Label:
    text: str
    at: complex  # its middle
    size: float
    ink: Ink
    bold: bool = True
    backed: bool = False  # it lies on an arrow


@dataclass(frozen=True)
class Picture:
    strokes: Sequence[Stroke]
    discs: Sequence[Disc]
    labels: Sequence[Label]


def picture(chapter: Chapter, language: Language) -> Picture:
    pawns, arrows = chapter.pawns, chapter.arrows
    if len(pawns) > CROWDED and arrows:
        involved = {player for arrow in arrows for player in (arrow.start, arrow.end)}
        pawns = [pawn for pawn in pawns if pawn.player in involved]
    count = len(pawns)
    apart = math.pi * (ACROSS + DOWN) / count
    radius = min(22, apart / 4.2)
    # An even ring has two at the top, and so nobody at the very side, where a name has least room.
    first = -math.pi / 2 - (0 if count % 2 else math.pi / count)
    ways = [cmath.rect(1, first + math.tau * seat / count) for seat in range(count)]
    places = [MIDDLE + complex(way.real * ACROSS, way.imag * DOWN) for way in ways]
    discs = {
        pawn.player: Disc(place, radius, pawn.ink, pawn.player, "" if pawn.figure else pawn.art)
        for pawn, place in zip(pawns, places, strict=True)
    }
    labels = [label for pawn in pawns for label in _captions(pawn, discs[pawn.player], apart, count <= ROOMY, language)]
    strokes = []
    for arrow in sorted(arrows, key=lambda arrow: arrow.fate == "hit"):
        strokes.append(stroke := _arrow(arrow, discs[arrow.start], discs[arrow.end]))
        if arrow.label and len(arrows) <= MOST_LABELS:
            at = 0.42 * stroke.start + 0.46 * stroke.bend + 0.12 * stroke.end
            labels.append(Label(in_words(arrow.label, language), at, 11, stroke.ink, backed=True))
    fates = [fate for fate in INKS if any(arrow.fate == fate for arrow in arrows)]
    for place, fate in enumerate(fates):
        left = complex(MIDDLE.real + 96 * (place - len(fates) / 2) + 8, HEIGHT - 10)
        strokes.append(_stroke(left, left + 10, left + 28, fate, 2))
        word = in_words(LEGEND[fate], language)
        labels.append(Label(word, left + 35 + 3 * len(word), 11, "quiet", bold=False))
    return Picture(strokes, list(discs.values()), labels)


def _captions(pawn: Pawn, disc: Disc, apart: float, roomy: bool, language: Language) -> Iterator[Label]:
    """Outside the ring, where no arrow goes."""
    size, room, out = min(15, max(7, apart / 5)), min(112, apart * 1.15), disc.at - MIDDLE
    x = min(max(disc.at.real + out.real / (12 if roomy else 6), room / 2), WIDTH - room / 2)
    note, figure = in_words(pawn.note, language), in_words(pawn.figure, language)
    words = [(_cut(pawn.name, room / size), size, True)]
    if roomy and note:
        words.append((note, max(SMALLEST_NOTE, min(11, room / _ends(note)[-1])), False))
    tall = sum(size * 1.15 for _, size, _ in words)
    y = disc.at.imag + disc.radius + 3 if out.imag > 1 else disc.at.imag - disc.radius - 3 - tall
    for text, size, bold in words:
        ink: Ink = pawn.ink if bold or pawn.ink != "plain" else "quiet"
        half = _ends(text)[-1] * size / 2
        yield Label(text, complex(min(max(x, half), WIDTH - half), y + size * 0.55), size, ink, bold)
        y += size * 1.15
    if figure:
        yield Label(figure, disc.at, disc.radius * (1 if len(figure) < 3 else 0.7), pawn.ink)


def _ends(text: str) -> list[float]:
    """About how far from the start each letter ends, in ems."""

    def wide(letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return 0
        return 1 if unicodedata.east_asian_width(letter) in "WF" else 0.8 if letter.isupper() else 0.62

    return list(accumulate(map(wide, text)))


def _cut(name: str, ems: float) -> str:
    ends = _ends(name)
    return name if ends[-1] <= ems else name[: sum(end <= ems - 0.8 for end in ends)].rstrip() + "…"


def _arrow(arrow: Arrow, start: Disc, end: Disc) -> Stroke:
    way, between = _unit(end.at - start.at), (start.at + end.at) / 2
    # Each keeps to its own side, so two who go after each other are two arrows.
    bend = between + (MIDDLE - between) * 0.45 + way * 1j * min(24, abs(end.at - start.at) / 4)
    leaves, lands = (disc.at + _unit(bend - disc.at) * (disc.radius + 4) for disc in (start, end))
    width = min(4.5, (2.6 if arrow.fate == "hit" else 1.5) + 0.4 * (arrow.weight - 1))
    return _stroke(leaves, bend, lands, arrow.fate, width)


def _stroke(start: complex, bend: complex, tip: complex, fate: Fate, width: float) -> Stroke:
    way, size = _unit(tip - bend), 6 + 1.5 * width
    shape = (0.7j, -0.7j, -0.35 - 0.7j, -0.35 + 0.7j) if fate == "stopped" else (0, -1 + 0.5j, -1 - 0.5j)
    end = tip - way * size * (0.3 if fate == "stopped" else 0.9)
    return Stroke(start, bend, end, [tip + way * size * each for each in shape], width, INKS[fate], fate == "missed")


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 1
