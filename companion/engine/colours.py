"""The players' colours. A person keeps a place in this list, so add only at its end."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.engine.messages import Phrase, message


@dataclass(frozen=True)
class Colour:
    name: Phrase
    fill: str  # bright, for a dark page, and beneath a dark initial on any page
    line: str  # a mid-tone, which stands out from a light page too


COLOURS = (
    Colour(message("Red"), "#F27478", "#E5575C"),
    Colour(message("Blue"), "#56C4F5", "#4A90E2"),
    Colour(message("Green"), "#6FCF97", "#2FA36B"),
    Colour(message("Amber"), "#F0D24B", "#C2860F"),
    Colour(message("Violet"), "#BB8CF2", "#A374E8"),
    Colour(message("Teal"), "#35C6C0", "#1E9FA8"),
    Colour(message("Pink"), "#F592CB", "#DE62AC"),
    Colour(message("Olive"), "#BFD866", "#86992B"),
    Colour(message("Orange"), "#F2994A", "#DD7233"),
    Colour(message("Indigo"), "#8F9DFF", "#7C83F0"),
    Colour(message("Brown"), "#CFA583", "#B08463"),
    Colour(message("Grey"), "#B9BDC9", "#8B8F9C"),
)


def place_of(colour: int) -> int:
    """The roster numbers its people's colours on and on, and the list starts again when it runs out."""
    return colour % len(COLOURS)


def colour_at(colour: int) -> Colour:
    return COLOURS[place_of(colour)]


def free_colours(taken: Iterable[int]) -> list[int]:
    """The places that nobody has, or all of them once there are more people than colours."""
    used = set(map(place_of, taken))
    return [place for place in range(len(COLOURS)) if place not in used] or list(range(len(COLOURS)))


def initial(name: str) -> str:
    """What is written on a player's colour."""
    return next((letter for letter in name if letter.isalnum()), name[:1]).upper()[:1]
