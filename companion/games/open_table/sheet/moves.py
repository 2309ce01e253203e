"""Writing the score sheet, and ending the game. These moves are public: see docs/games/open-table.md."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.events import Shared
from companion.engine.messages import message
from companion.engine.model import Figure, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.open_table import rules as table_rules
from companion.games.open_table.sheet import events, rules
from companion.games.open_table.state import Tabletop


class Score(Move):
    do, noun = "score", message("score")
    too_late = message("Too late: that score had been written already, so yours did not count.")
    player: Seated
    value: Figure
    round: Annotated[int, Field(ge=1)] | None = None

    def _cell(self, game: Tabletop) -> tuple[int, int | None]:
        """Its round, and what it holds."""
        cells, round = game.players[self.player].cells, self.round or rules.first_empty(game, self.player)
        return round, cells[round - 1] if round <= len(cells) else None

    def _total(self, game: Tabletop) -> int:
        _, was = self._cell(game)
        return table_rules.after_change(game, self.player, game.counter(None), self.value - (was or 0))

    def owner(self, game: Tabletop) -> PlayerId:
        return self.player

    def check(self, game: Tabletop) -> None:
        game.require_in(self.player)
        (round, _), empty = self._cell(game), rules.first_empty(game, self.player)
        gap = message("{player} has no score for round {round} yet. Write that one first.", round=empty)
        game.require(self.player, round <= empty, gap)
        full = message("The sheet is full at {most} rounds. End this game and start another.", most=rules.MOST_ROUNDS)
        require(round <= rules.MOST_ROUNDS, full)
        self._total(game)

    def apply(self, game: Tabletop) -> None:
        (round, was), total, counter = self._cell(game), self._total(game), game.counter(None).name
        game.players[self.player].cells[round - 1 : round] = [self.value]
        game.tell(events.Scored(player=self.player, round=round, value=self.value, was=was, total=total))
        table_rules.count(game, self.player, counter, total - game.figure(self.player, counter))
        if was is None and not rules.missing(game):
            # The chart of the game's course has a point for each round, and the last one's news makes way.
            # A turn marker counts the rounds itself.
            game.round, game.news = game.round + (not game.options.turn_marker), []
        table_rules.judge(game)


class CatchUp(Move):
    """A latecomer's first empty cell is in round 1, however long the others have played."""

    do, noun = "catch-up", message("missed rounds")
    player: Seated

    def _missed(self, game: Tabletop) -> int:
        # A round that others have yet to score is still being played, so the latecomer may have a part in it.
        latest = rules.rounds(game)
        in_play = any(rules.first_empty(game, other) == latest for other in game.still_in)
        return latest - in_play - len(game.players[self.player].cells)

    def owner(self, game: Tabletop) -> PlayerId:
        return self.player

    def check(self, game: Tabletop) -> None:
        game.require_in(self.player)
        game.require(self.player, self._missed(game) > 0, message("{player} has missed no round."))

    def apply(self, game: Tabletop) -> None:
        missed = self._missed(game)
        game.players[self.player].cells += [0] * missed
        game.tell(events.CaughtUp(player=self.player, rounds=missed))
        table_rules.judge(game)


class Finish(Move):
    do, noun = "finish", message("ending")
    winners: Annotated[list[Seated], Field(max_length=99)] | None = None
    result: Shared | None = None

    def check(self, game: Tabletop) -> None:
        require(not (self.winners and self.result), message("Nobody wins a draw or a shared loss, so name no winners."))
        nobody = message("Name at least one winner, or end the game as a draw or a shared loss.")
        require(self.result or self.winners != [], nobody)

    def apply(self, game: Tabletop) -> None:
        game.end(self.winners or rules.leaders(game), stopped=True, shared=self.result)


SHEET_MOVES: Sequence[type[Move]] = (Score, CatchUp, Finish)
