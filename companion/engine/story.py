"""A finished game, retold: chapters of lines and arrows that any screen can draw without knowing the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.engine.messages import Text
from companion.engine.model import PlayerId

Ink = Literal["plain", "quiet", "accent", "harm", "good"]
Fate = Literal["hit", "stopped", "missed", "chosen"]


@dataclass(frozen=True)
class Beat:
    text: Text
    ink: Ink = "plain"


@dataclass(frozen=True)
class Pawn:
    player: PlayerId
    name: str
    figure: Text = ""  # on the pawn
    note: Text = ""  # a word or two, which says what the ink means
    ink: Ink = "plain"
    art: str = ""  # a picture in assets/art, without its ending, for a pawn that has no figure


@dataclass(frozen=True)
class Arrow:
    """A chapter has at most one from each pawn to each other."""

    start: PlayerId
    end: PlayerId
    fate: Fate
    label: Text = ""
    weight: int = 1


@dataclass(frozen=True)
class Chapter:
    title: Text  # "Round 3"
    headline: Text
    beats: Sequence[Beat]
    pawns: Sequence[Pawn]  # in seat order
    arrows: Sequence[Arrow] = ()
    lingers: bool = False  # it is worth reading although it has no arrows

    @property
    def seconds(self) -> float:
        """How long it stays up when the story plays by itself."""
        return min(4 + 1.2 * len(self.beats), 16) if self.arrows or self.lingers else 2.5
