"""Blind Bastard's options, a player's money, and the round in progress."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.options import Asked, Options
from companion.games.murderville.piles.state import Collector, PileDuel, PileOptions

MOST_WAGERED = 3
HIGHEST_LIMIT = 10**12

# What the round waits for. "call" is the challenger's answer to the bet, and "raised" the target's to a raise.
Step = Literal["bet", "call", "raised", "wager", "match", "throw"]


class MoneyOptions(Options):
    """The limit is in a base class of its own, so that set-up asks for it before the other options."""

    limit: Annotated[
        int,
        Field(ge=0, le=HIGHEST_LIMIT),
        Asked(
            message("Money limit"),
            message("The most that one player stakes in a round. 0 is no money."),
            high=100_000,
            step=25,
            cents=True,
        ),
    ] = 0


class BlindOptions(PileOptions, MoneyOptions):
    deal: Annotated[int, Field(ge=1, le=9999), Asked(message("Cards dealt"), low=1, high=30)] = 12
    refill: Annotated[int, Field(ge=1, le=9999), Asked(message("Draw back up to"), low=1, high=30)] = 6
    target_challenges_next: Annotated[bool, Asked(message("The target challenges next"), house_rule=True)] = False
    three_to_match: Annotated[bool, Asked(message("At most 3 cards to match"), house_rule=True)] = False


class Gambler(Collector):
    money: int = 0
    rival: PlayerId | None = None  # their last opponent


class BlindDuel(PileDuel):
    step: Step
    bet: int = 0
    total: int | None = None  # of the cards wagered, if the table says
    throws: int = 0

    @property
    def cards(self) -> list[int]:
        return [self.played.get(player, 0) for player in self.pair]
