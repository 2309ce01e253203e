"""The moves of the sealed box. They are public: see docs/games/open-table.md."""

from collections.abc import Sequence

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.games.open_table.box import events, rules
from companion.games.open_table.box.state import Box, Opens, Said, Takes
from companion.games.open_table.state import Tabletop
from companion.games.open_table.texts import TypedText

_TAKES_ONLY = {
    "text": message("This question takes one text, and nothing else."),
    "number": message("This question takes one number, and nothing else."),
    "player": message("This question takes one player, and nothing else."),
}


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
        game.judge()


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


BOX_MOVES: Sequence[type[Move]] = (Pose, HandIn, OpenBox, CancelBox, PutAway)
