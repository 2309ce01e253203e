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
from companion.engine.model import Figure, Name, PlayerId, Seated
from companion.engine.moves import Move
from companion.games.open_table import events, rules
from companion.games.open_table.box.moves import BOX_MOVES
from companion.games.open_table.deals.moves import DEAL_MOVES
from companion.games.open_table.sheet.moves import SHEET_MOVES
from companion.games.open_table.state import USUAL_COUNTER, Draw, Tabletop


class Count(Move):
    do, noun = "count", message("count")
    player: Seated | None = None
    players: Annotated[list[Seated], Field(max_length=99)] | None = None
    counter: Name | None = None
    by: Figure

    def _whose(self, game: Tabletop) -> list[PlayerId]:
        return [self.player] if self.player else game.in_seat_order(self.players or ())

    def owner(self, game: Tabletop) -> PlayerId | None:
        return self.player

    def check(self, game: Tabletop) -> None:
        require(self._whose(game), message("Say whose counter changes."))
        require(not (self.player and self.players), message("A count takes one player or a list of them, not both."))
        for player in self._whose(game):
            game.require_in(player)
            rules.after_change(game, player, game.counter(self.counter), self.by)

    def apply(self, game: Tabletop) -> None:
        counter = game.counter(self.counter)
        for player in self._whose(game):
            now = rules.after_change(game, player, counter, self.by)
            by = now - game.figure(player, counter.name)
            own = counter.name == USUAL_COUNTER and len(game.options.counters) > 1
            game.tell(events.Counted(player=player, counter=counter.name, by=by, now=now, own=own))
            rules.count(game, player, counter.name, by)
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


MOVES: Sequence[type[Move]] = (Count, Adjust, EndTurn, Flip, Spin, Roll, *SHEET_MOVES, *BOX_MOVES, *DEAL_MOVES)
