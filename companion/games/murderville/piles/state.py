"""The piles, the cards on the table, and the count at the end."""

from typing import Annotated

from pydantic import Field

from companion.engine.chance import Contest
from companion.engine.messages import message
from companion.engine.model import Model, Natural, PlayerId
from companion.engine.options import Asked
from companion.games.murderville.state import Duel, Duellist, DuelOptions, TopLevel


class PileOptions(DuelOptions):
    deck: Annotated[
        int, Field(ge=1, le=9999), Asked(message("Cards in the box"), low=3, high=999, suggested=54, of_the_box=True)
    ]
    top_level: TopLevel = 10


class Collector(Duellist):
    pile: Natural = 0
    unplayed: int = 0  # the hand that joined the pile at the count, which comes back if play goes on


class PileDuel(Duel):
    played: dict[PlayerId, int] = {}  # the cards on the table
    tied: bool = False  # the coin decides the round
    winner: PlayerId | None = None
    drawn: list[tuple[PlayerId, int]] = []  # in the order of drawing

    @property
    def spoils(self) -> int:
        return sum(self.played.values())


class Tally(Model):
    """The count at the end. It outlasts the game, so that a correction does not reopen a tie that was broken."""

    last_turn: PlayerId | None
    leaders: list[PlayerId] = []
    spin_off: Contest | None = None
    winner: PlayerId | None = None
