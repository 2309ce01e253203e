"""Two cards thrown against each other, told by their levels or just by which is higher."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Figure, Names, PlayerId
from companion.engine.moves import Move
from companion.engine.prompts import Answer, Blank
from companion.games.murderville.duel import AnyStyle

SPECIAL_LEVEL = 6

Result = Literal["challenger", "target", "tie", "special-tie"]


def higher_side(challenger: int, target: int) -> Literal["challenger", "target", "tie"]:
    return "tie" if challenger == target else "challenger" if challenger > target else "target"


class Thrown(Event):
    kind, tone = "murderville.thrown", "log"
    challenger: PlayerId
    target: PlayerId
    result: str
    levels: list[int] | None = None

    def words(self, name: Names) -> str:
        challenger, target = name[self.challenger], name[self.target]
        if self.levels:
            return f"{challenger} throws a {self.levels[0]} and {target} a {self.levels[1]}."
        return {
            "challenger": f"{challenger} throws higher.",
            "target": f"{target} throws higher.",
            "tie": f"{challenger} and {target} tie.",
            "special-tie": f"{challenger} and {target} tie at level {SPECIAL_LEVEL} or more.",
            "nobody": f"{challenger} and {target} throw, and a card says that nobody wins.",
        }[self.result]


class Throwing(Move):
    """The base of every move that carries `levels` or `result`."""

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


def check_level(game: AnyStyle, level: int) -> None:
    require(1 <= level <= game.options.top_level, f"Levels run from 1 to {game.options.top_level}, so not {level}.")


def higher_answers(game: AnyStyle, throw: type[Throwing]) -> list[Answer]:
    challenger, target = map(game.name, game.current.pair)
    return [
        Answer(challenger, throw(result="challenger"), "main"),
        Answer("Tie", throw(result="tie")),
        Answer(target, throw(result="target"), "main"),
    ]


def levels_answer(game: AnyStyle, throw: type[Throwing]) -> Answer:
    blanks = [
        Blank("number", ("levels", side), f"What did {game.name(player)} throw?", low=1, high=game.options.top_level)
        for side, player in enumerate(game.current.pair)
    ]
    return Answer("Enter levels", throw(levels=[1, 1]), "minor", blanks=blanks)
