"""The moves of the sealed box. They are public: see docs/games/open-table.md."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.games.open_table.box import events, rules
from companion.games.open_table.box.state import Box, Question, Said
from companion.games.open_table.state import Tabletop
from companion.games.open_table.texts import Passage

_TAKES_ONLY = {
    "text": message("This question takes one text, and nothing else."),
    "number": message("This question takes one number, and nothing else."),
    "player": message("This question takes one player, and nothing else."),
}


class Pose(Move, Question):
    do, noun = "ask", message("question")

    @classmethod
    def of(cls, question: Question) -> Self:
        return cls(**dict(question))

    def check(self, game: Tabletop) -> None:
        require(not game.awaited, message("The box already holds a question. Open it or cancel it first."))
        alone = self.opens == "referee"
        require(
            not (alone and game.options.managerless), message("The referee is playing, so nothing opens to them alone.")
        )

    def apply(self, game: Tabletop) -> None:
        game.box, game.last_question = Box(**dict(self)), Question(**dict(self))
        game.questions_asked += 1
        game.tell(events.Posed(question=self.question, takes=self.takes, opens=self.opens))


class HandIn(Move):
    do, noun = "hand-in", message("answer")
    too_late = message("Too late: the question was closed, so your answer did not count.")
    by: Seated
    text: Passage | None = None
    number: Sum | None = None
    player: Seated | None = None
    abstains: Annotated[bool, Field(alias="pass")] = False

    @classmethod
    def abstention(cls, by: PlayerId) -> Self:
        return cls.model_validate({"by": by, "pass": True})

    def _given(self) -> dict[str, Said]:
        fields = {"text": self.text, "number": self.number, "player": self.player}
        return {takes: said for takes, said in fields.items() if said is not None}

    def owner(self, game: Tabletop) -> PlayerId:
        return self.by

    def check(self, game: Tabletop) -> None:
        takes = game.sealed_box.takes
        game.require_in(self.by)
        if self.abstains:
            require(not self._given(), message("Hand in an answer or abstain, but not both."))
        else:
            require([*self._given()] == [takes], _TAKES_ONLY[takes])
        if self.player:
            game.require_in(self.player)

    def apply(self, game: Tabletop) -> None:
        box = game.sealed_box
        box.answers[self.by] = self._given().get(box.takes)
        game.tell(events.HandedIn(player=self.by))
        game.judge()


class OpenBox(Move):
    do, noun = "open-box", message("opening")

    def check(self, game: Tabletop) -> None:
        box = game.sealed_box
        require(box.answers, message("The box is empty."))
        require(not box.would_give_away, message("A tally of one answer would give its owner away."))

    def apply(self, game: Tabletop) -> None:
        rules.open_box(game)


class TimeUp(Move):
    """The table makes it when a question's timer runs out."""

    do, noun = "time-up", message("end of the timer")

    def check(self, game: Tabletop) -> None:
        require(game.sealed_box.seconds, message("This question has no timer."))

    def apply(self, game: Tabletop) -> None:
        box = game.sealed_box
        if box.answers and not box.would_give_away:
            game.tell(events.TimeRanOut())
            rules.open_box(game)
        else:
            game.box = None
            game.tell(events.Lapsed(empty=not box.answers))


def timer(game: Tabletop) -> tuple[int, Move] | None:
    box = game.box
    return (box.seconds, TimeUp()) if box and box.sealed and box.seconds else None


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


BOX_MOVES: Sequence[type[Move]] = (Pose, HandIn, OpenBox, TimeUp, CancelBox, PutAway)
