"""All that one screen is given: the game's frame for its viewer, and what belongs to the table around the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from companion.engine.events import Line
from companion.engine.frames import Frame
from companion.engine.messages import Text
from companion.engine.model import PlayerId
from companion.tables.playback import RevealPage

Presence = Literal["free", "connected", "offline"]


@dataclass(frozen=True)
class Rewind:
    label: Text  # "Ben's order"
    id: str


@dataclass(frozen=True)
class SeatRequest:
    """A phone that asks for a seat once play has begun, or for one that another phone holds."""

    id: str
    player: PlayerId


@dataclass(frozen=True)
class Scene:
    code: str
    round: int
    frame: Frame
    colours: Mapping[PlayerId, int]  # see engine/colours.py
    notices: Sequence[Text]
    seed_hashes: Sequence[str]
    seeds: Sequence[str]  # those that have been shown: all of them, once the game is over
    deadline: float | None  # of the round's timer, in seconds since the epoch
    followed_by: str | None
    managerless: bool
    has_story: bool  # that can be read now
    reveal: RevealPage | None  # the chapter of it that the referee is showing
    warning: Text  # for this seat alone
    # The rest is not for the seats.
    seats: dict[PlayerId, Presence]
    undo: Rewind | None = None
    redo: Rewind | None = None
    seat_requests: Sequence[SeatRequest] = ()


@dataclass(frozen=True)
class Entry:
    """One step or announcement in the log."""

    lines: Sequence[Line]
    at: datetime
    by: str = ""  # the player, if it came from a seat
