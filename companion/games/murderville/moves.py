"""The challenge, and the bases of the styles' own moves."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.engine.messages import message
from companion.engine.model import Figure, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.murderville.events import Thrown
from companion.games.murderville.rules import AnyStyle, check_level, higher_side
from companion.games.murderville.state import SPECIAL_LEVEL


class ChallengersMove(Move):
    def owner(self, game: AnyStyle) -> PlayerId | None:
        return game.turn


class TargetsMove(Move):
    def owner(self, game: AnyStyle) -> PlayerId | None:
        return game.duel.target if game.duel else None


class Report(Move):
    """What happened on the table in a round. With `players_report`, either of its two players may say."""

    too_late = message("Too late: the round had moved on, so your report did not count.")

    def open_to(self, game: AnyStyle, player: PlayerId) -> bool:
        # If no round is open, `check` says so, which tells a latecomer more than a refusal of their seat would.
        return game.options.players_report and player in (game.duel.pair if game.duel else game.players)


class Challenge(ChallengersMove):
    do, noun = "challenge", message("challenge")
    target: Seated

    def check(self, game: AnyStyle) -> None:
        game.check_challenge(self.target)

    def apply(self, game: AnyStyle) -> None:
        game.open_round(self.target)


class Throwing(Report):
    """Two cards thrown against each other, told by their `levels` or only by the `result`."""

    levels: Annotated[list[Figure], Field(min_length=2, max_length=2)] | None = None
    result: str | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.levels is None) == (self.result is None):
            raise ValueError('give either "levels" or "result"')
        return self

    @property
    def higher(self) -> str:
        if self.levels is None:
            return str(self.result)
        result = higher_side(*self.levels)
        return "special-tie" if result == "tie" and self.levels[0] >= SPECIAL_LEVEL else result

    def check_levels(self, game: AnyStyle) -> None:
        for level in self.levels or ():
            check_level(game, level)

    def event(self, challenger: PlayerId, target: PlayerId) -> Thrown:
        return Thrown(challenger=challenger, target=target, result=self.higher, levels=self.levels)
