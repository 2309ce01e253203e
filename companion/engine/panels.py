"""What a game shows, as plain panels that any screen can draw without knowing the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Literal["plain", "accent", "harm", "good"] = "plain"


@dataclass(frozen=True)
class Pips:
    shape: Literal["card", "heart", "bar"]
    count: int
    of: int = 0


@dataclass(frozen=True)
class Tile:
    id: str  # a player's id, unless a player has several tiles
    label: str
    figure: str = ""  # the one that matters
    unit: str = ""
    pips: Pips | None = None
    detail: str = ""
    badges: Sequence[Badge] = ()
    mark: Literal["turn", "target", "out"] | None = None
    owner: str | None = None  # the player, if `id` is something else

    @property
    def player(self) -> str:
        return self.owner or self.id

    @property
    def spoken(self) -> str:
        """All that it shows, for a screen reader."""
        parts = (self.label, f"{self.figure} {self.unit}".strip(), self.detail, *(badge.text for badge in self.badges))
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class Board:
    tiles: Sequence[Tile]
    stage: str = ""  # beside the game's title: "round 7"
    facts: Sequence[str] = ()  # of the whole table: "Armory 12"
    topic: str = ""  # the heading of the help page that covers this step
    # What only this viewer may know. The manager's are shown while they peek.
    secrets: Sequence[str] = ()
