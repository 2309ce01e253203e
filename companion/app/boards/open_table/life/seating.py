"""Where each player's panel lies on a device that is flat on the table, and which way it faces."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.engine.model import PlayerId

GAP = 4
HUB = 50


@dataclass(frozen=True)
class Spot:
    left: float
    top: float
    width: float
    height: float
    turns: int = 0  # quarters, clockwise: 0 faces the bottom edge, 1 the left, 2 the top and 3 the right

    @property
    def as_read(self) -> tuple[float, float]:
        """Its width and height to the player whom it faces."""
        return (self.height, self.width) if self.turns % 2 else (self.width, self.height)


@dataclass(frozen=True)
class Seating:
    """How many sit at each edge of an upright device, clockwise from the bottom. An end seats one at most."""

    bottom: int = 0
    left: int = 0
    top: int = 0
    right: int = 0
    propped_up: bool = False  # everyone reads it from the same side


_FLAT = {
    1: [Seating(bottom=1)],
    2: [Seating(bottom=1, top=1), Seating(left=1, right=1)],
    3: [Seating(bottom=1, left=1, right=1), Seating(left=2, right=1)],
    4: [Seating(left=2, right=2), Seating(1, 1, 1, 1)],
    5: [Seating(bottom=1, left=2, right=2), Seating(left=3, right=2)],
    6: [Seating(left=3, right=3), Seating(1, 2, 1, 2)],
}
MOST_PANELS = max(_FLAT)


def seatings(players: int) -> Sequence[Seating]:
    """The usual one first."""
    return [*_FLAT[players], replace(_FLAT[players][0], propped_up=True)]


class Habit(NamedTuple):
    """How a group of one size sits. It is stored as a list."""

    seating: int = 0  # its place among `seatings`
    shift: int = 0  # how many seats everyone has been moved on

    @classmethod
    def stored(cls, content: object, players: int) -> Self:
        """An imported archive may hold anything under this name."""
        match content:
            case [int(seating), int(shift)] if 0 <= seating < len(seatings(players)):
                return cls(seating, shift)
        return cls()

    def in_order(self, colours: Mapping[PlayerId, int]) -> list[PlayerId]:
        """The players, given in seat order, as the panels have them.

        A rematch has another player start though nobody has moved, so this counts from a colour and not from a seat.
        """
        players = list(colours)
        first = (players.index(min(players, key=colours.__getitem__)) - self.shift) % len(players)
        return players[first:] + players[:first]


def laid_out(seating: Seating, width: float, height: float) -> tuple[list[Spot], Spot]:
    """The panels, clockwise, and the strip of shared buttons between them.

    A screen that turns itself leaves every panel where it was on the glass, and so in front of the same player.
    """
    short, long = sorted((width, height))
    spots = [_shrunk(spot) for spot in _upright(seating, short - GAP, long - GAP)]
    if width > height:
        spots = [Spot(s.top, short - s.left - s.width, s.height, s.width, (s.turns - 1) % 4) for s in spots]
    *panels, hub = spots
    return [replace(spot, turns=0) if seating.propped_up else spot for spot in panels], replace(hub, turns=0)


def _shrunk(spot: Spot) -> Spot:
    return Spot(spot.left + GAP, spot.top + GAP, spot.width - GAP, spot.height - GAP, spot.turns)


def _upright(seating: Seating, width: float, height: float) -> Iterator[Spot]:
    """With no gaps yet, and the strip last."""
    hub, ends = HUB + GAP, seating.bottom + seating.top
    if not ends and (seating.left % 2 or seating.left != seating.right):
        # No line across the middle misses every panel, so the strip runs lengthways.
        deep, left, right = (width - hub) / 2, height / seating.left, height / seating.right
        yield from (Spot(0, n * left, deep, left, 1) for n in reversed(range(seating.left)))
        yield from (Spot(deep + hub, n * right, deep, right, 3) for n in range(seating.right))
        yield Spot(deep, 0, hub, height)
        return
    # A panel at an end is as wide as the device, so it can do with less of its length.
    weights = [0.7] * seating.top + [1.0] * seating.left + [0.7] * seating.bottom
    depths = [(height - hub) * weight / sum(weights) for weight in weights]
    above = len(depths) - 1 if ends == 1 else (len(depths) + 1) // 2
    tops = [sum(depths[:band]) + hub * (band >= above) for band in range(len(depths))]
    sides = range(seating.top, seating.top + seating.left)
    if seating.bottom:
        yield Spot(0, tops[-1], width, depths[-1], 0)
    yield from (Spot(0, tops[band], width / 2, depths[band], 1) for band in reversed(sides))
    if seating.top:
        yield Spot(0, 0, width, depths[0], 2)
    yield from (Spot(width / 2, tops[band], width / 2, depths[band], 3) for band in sides)
    yield Spot(0, sum(depths[:above]), width, hub)
