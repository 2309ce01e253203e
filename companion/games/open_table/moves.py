"""The moves of an open table. They are public: see docs/games/open-table.md."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.engine import corrections
from companion.engine.chance import Device, Value
from companion.engine.chance_moves import ChanceMove, Pick
from companion.engine.errors import require
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, Figure, Name, PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.games.open_table import events, rules
from companion.games.open_table.state import Box, Draw, Opens, Said, Tabletop, Takes, TypedText

_TAKES_ONLY = {
    "text": message("This question takes one text, and nothing else."),
    "number": message("This question takes one number, and nothing else."),
    "player": message("This question takes one player, and nothing else."),
}


class Count(Move):
    do, noun = "count", message("count")
    player: Seated
    counter: Name | None = None
    by: Figure

    def owner(self, game: Tabletop) -> PlayerId:
        return self.player

    def check(self, game: Tabletop) -> None:
        game.require_in(self.player)
        counter = game.counter(self.counter)
        after = game.figure(self.player, counter.name) + self.by
        too_far = message("A counter goes no further than {most:,} either way.", most=LARGEST_FIGURE)
        require(abs(after) <= LARGEST_FIGURE, too_far)

    def apply(self, game: Tabletop) -> None:
        counter = game.counter(self.counter).name
        before = game.figure(self.player, counter)
        now = max(before + self.by, game.lowest(counter))
        game.tell(events.Counted(player=self.player, counter=counter, by=now - before, now=now))
        rules.count(game, self.player, counter, now - before)
        rules.judge(game)


class Adjust(corrections.Adjust):
    def allow(self, game: AnyGame) -> None:
        require(game.adjustable, message("This table has no counters."))
        super().allow(game)


class EndTurn(Move):
    do, noun = "end-turn", message("end of turn")

    def owner(self, game: Tabletop) -> PlayerId | None:
        return game.turn

    def check(self, game: Tabletop) -> None:
        rules.require_marker(game)

    def apply(self, game: Tabletop) -> None:
        game.round += 1
        game.pass_turn()
        assert game.turn is not None
        game.tell(events.TurnPassed(player=game.turn))


class Toss(ChanceMove):
    """No rule asks for this draw, so the move both makes the request and answers it."""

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

    def apply(self, game: Tabletop) -> None:  # type: ignore[override]
        game.draws[self.device] = game.draws.get(self.device, 0) + 1
        game.draw = Draw(device=self.device, by=self.by)

    def picks(self, game: AnyGame) -> Sequence[Pick]:
        return [Pick(request, self.value) for request in game.requests()]


class Flip(Toss):
    do, noun, device = "flip", message("coin flip"), "coin"
    value: Literal["life", "death"] | None = None


class Spin(Toss):
    do, noun, device = "spin", message("spin"), "spinner"
    value: Annotated[int, Field(ge=1, le=10)] | None = None


class Roll(Toss):
    do, noun, device = "roll", message("roll"), "die"
    value: Annotated[int, Field(ge=1, le=6)] | None = None


class Pose(Move):
    do, noun = "ask", message("question")
    question: TypedText | None = None
    takes: Takes = "text"
    opens: Opens = "together"

    def check(self, game: Tabletop) -> None:
        require(not game.awaited, message("The box already holds a question. Open it or cancel it first."))
        alone = self.opens == "referee"
        require(
            not (alone and game.options.managerless), message("The referee is playing, so nothing opens to them alone.")
        )

    def apply(self, game: Tabletop) -> None:
        game.box = Box(question=self.question, takes=self.takes, opens=self.opens)
        game.tell(events.Posed(question=self.question, takes=self.takes, opens=self.opens))


class HandIn(Move):
    do, noun = "hand-in", message("answer")
    too_late = message("Too late: the question was closed, so your answer did not count.")
    by: Seated
    text: TypedText | None = None
    number: Sum | None = None
    player: Seated | None = None

    def _given(self) -> dict[str, Said]:
        fields = {"text": self.text, "number": self.number, "player": self.player}
        return {takes: said for takes, said in fields.items() if said is not None}

    def owner(self, game: Tabletop) -> PlayerId:
        return self.by

    def check(self, game: Tabletop) -> None:
        takes = game.sealed_box.takes
        game.require_in(self.by)
        require([*self._given()] == [takes], _TAKES_ONLY[takes])
        if self.player:
            game.require_in(self.player)

    def apply(self, game: Tabletop) -> None:
        box = game.sealed_box
        box.answers[self.by] = self._given()[box.takes]
        game.tell(events.HandedIn(player=self.by))
        rules.judge(game)


class OpenBox(Move):
    do, noun = "open-box", message("opening")

    def check(self, game: Tabletop) -> None:
        box = game.sealed_box
        require(box.answers, message("The box is empty."))
        require(
            len(box.answers) > 1 or box.opens != "tally", message("A tally of one answer would give its owner away.")
        )

    def apply(self, game: Tabletop) -> None:
        rules.open_box(game)


class CancelBox(Move):
    do, noun = "cancel-box", message("cancelled question")

    def check(self, game: Tabletop) -> None:
        require(game.awaited, message("No question is waiting for answers."))

    def apply(self, game: Tabletop) -> None:
        rules.empty_box(game)


class PutAway(Move):
    do, noun = "put-away", message("clearing of the box")

    def check(self, game: Tabletop) -> None:
        require(game.box and not game.box.sealed, message("No open box is on the table."))

    def apply(self, game: Tabletop) -> None:
        game.box = None
        game.tell(events.Cleared())


MOVES: Sequence[type[Move]] = (Count, Adjust, EndTurn, Flip, Spin, Roll, Pose, HandIn, OpenBox, CancelBox, PutAway)
