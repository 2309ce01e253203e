"""The moves of an open table. They are public: see docs/games/open-table.md."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.engine import corrections
from companion.engine.chance import Device, Value
from companion.engine.chance_moves import ChanceMove, Pick
from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import AnyGame
from companion.engine.model import LARGEST_FIGURE, Figure, Name, Names, PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.engine.words import signed
from companion.games.open_table.box import Box, Cleared, HandedIn, Opens, Posed, Said, Takes, Text
from companion.games.open_table.rules import Draw, TableRules


class Counted(Event):
    # Logged only, so that scoring leaves the box's answers or the last roll on screen.
    kind, tone = "open-table.counted", "log"
    player: PlayerId
    counter: str
    by: int
    now: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s {self.counter} {signed(self.by)}, to {self.now}."


class TurnPassed(Event):
    kind, tone = "open-table.turn-passed", "headline"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]}'s turn"


class Count(Move):
    do = "count"
    player: Seated
    counter: Name | None = None
    by: Figure

    def owner(self, game: TableRules) -> PlayerId:
        return self.player

    def check(self, game: TableRules) -> None:
        game.require_in(self.player)
        counter = game.counter(self.counter)
        after = game.figure(self.player, counter.name) + self.by
        require(abs(after) <= LARGEST_FIGURE, f"A counter goes no further than {LARGEST_FIGURE:,} either way.")

    def apply(self, game: TableRules) -> None:
        counter = game.counter(self.counter).name
        before = game.figure(self.player, counter)
        now = max(before + self.by, game.lowest(counter))
        game.tell(Counted(player=self.player, counter=counter, by=now - before, now=now))
        game.change(self.player, counter, now - before)
        game.judge()


class Adjust(corrections.Adjust):
    def allow(self, game: AnyGame) -> None:
        require(game.adjustable, "This table has no counters.")
        super().allow(game)


class EndTurn(Move):
    do, noun = "end-turn", "end of turn"

    def owner(self, game: TableRules) -> PlayerId | None:
        return game.turn

    def check(self, game: TableRules) -> None:
        game.require_marker()

    def apply(self, game: TableRules) -> None:
        game.round += 1
        game.pass_turn()
        assert game.turn is not None
        game.tell(TurnPassed(player=game.turn))


class Toss(ChanceMove):
    """Nothing waits for it here: the move asks for the draw and answers it."""

    device: ClassVar[Device]
    by: Seated | None = None
    value: Value | None = None

    def owner(self, game: AnyGame) -> PlayerId | None:
        return self.by

    def open_to(self, game: AnyGame, player: PlayerId) -> bool:
        return player == self.by and self.value is None

    def check(self, game: AnyGame) -> None:
        if self.by:
            game.require_in(self.by)

    def apply(self, game: TableRules) -> None:  # type: ignore[override]
        game.draws[self.device] = game.draws.get(self.device, 0) + 1
        game.draw = Draw(device=self.device, by=self.by)

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        return [Pick(request, self.value) for request in game.requests()]


class Flip(Toss):
    do, noun, device = "flip", "coin flip", "coin"
    value: Literal["life", "death"] | None = None


class Spin(Toss):
    do, device = "spin", "spinner"
    value: Annotated[int, Field(ge=1, le=10)] | None = None


class Roll(Toss):
    do, device = "roll", "die"
    value: Annotated[int, Field(ge=1, le=6)] | None = None


class Ask(Move):
    do, noun = "ask", "question"
    question: Text | None = None
    takes: Takes = "text"
    opens: Opens = "together"

    def check(self, game: TableRules) -> None:
        require(not game.awaited, "The box already holds a question. Open it or cancel it first.")
        alone = self.opens == "referee"
        require(not (alone and game.options.managerless), "The referee is playing, so nothing opens to them alone.")

    def apply(self, game: TableRules) -> None:
        game.box = Box(question=self.question, takes=self.takes, opens=self.opens)
        game.tell(Posed(question=self.question, takes=self.takes, opens=self.opens))


class HandIn(Move):
    do, noun = "hand-in", "answer"
    too_late = "Too late: the question was closed, so your answer did not count."
    by: Seated
    text: Text | None = None
    number: Sum | None = None
    player: Seated | None = None

    def _given(self) -> dict[str, Said]:
        fields = {"text": self.text, "number": self.number, "player": self.player}
        return {takes: said for takes, said in fields.items() if said is not None}

    def owner(self, game: TableRules) -> PlayerId:
        return self.by

    def check(self, game: TableRules) -> None:
        takes = game.sealed_box.takes
        game.require_in(self.by)
        require([*self._given()] == [takes], f"This question takes one {takes}, and nothing else.")
        if self.player:
            game.require_in(self.player)

    def apply(self, game: TableRules) -> None:
        box = game.sealed_box
        box.answers[self.by] = self._given()[box.takes]
        game.tell(HandedIn(player=self.by))
        game.judge()


class OpenBox(Move):
    do, noun = "open-box", "opening"

    def check(self, game: TableRules) -> None:
        box = game.sealed_box
        require(box.answers, "The box is empty.")
        require(len(box.answers) > 1 or box.opens != "tally", "A tally of one answer would give its owner away.")

    def apply(self, game: TableRules) -> None:
        game.open_box()


class CancelBox(Move):
    do, noun = "cancel-box", "cancelled question"

    def check(self, game: TableRules) -> None:
        require(game.awaited, "No question is waiting for answers.")

    def apply(self, game: TableRules) -> None:
        game.empty_box()


class PutAway(Move):
    do, noun = "put-away", "clearing of the box"

    def check(self, game: TableRules) -> None:
        require(game.box and not game.box.sealed, "No open box is on the table.")

    def apply(self, game: TableRules) -> None:
        game.box = None
        game.tell(Cleared())


MOVES: Sequence[type[Move]] = (Count, Adjust, EndTurn, Flip, Spin, Roll, Ask, HandIn, OpenBox, CancelBox, PutAway)
