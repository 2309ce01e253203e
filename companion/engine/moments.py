"""What the room is shown as a move lands, one thing at a time. It plays once, and never again on a reload."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.engine.messages import Text
from companion.engine.model import PlayerId

# How a screen stages a moment: its picture, motion and sound.
Staging = Literal["news", "out", "win", "strike", "block", "nightfall", "murder", "dawn", "revival", "vote", "unmask"]


@dataclass(frozen=True)
class Votes:
    """Those that were cast for one answer."""

    label: Text
    voters: Sequence[PlayerId]
    player: PlayerId | None = None  # whom the label names
    carried: bool = False  # it decides the matter


@dataclass(frozen=True)
class Moment:
    staging: Staging
    headline: Text
    caption: Text = ""
    players: Sequence[PlayerId] = ()  # whom it is about
    seconds: float = 2.0
    # Every screen plays it, so that no phone tells the result before the TV does. Otherwise only the TV does.
    everywhere: bool = False
    # Of a "vote", in the order that they are shown. The TV counts them out one by one.
    tally: Sequence[Votes] = ()
    # A picture in assets/art, without its ending. The TV turns it over like a card.
    art: str = ""
