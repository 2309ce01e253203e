"""The moves. A refusal gives away nothing that the mover may not know."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine import chance_moves
from companion.engine.errors import require
from companion.engine.model import Count, PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.engine.words import counted
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.rounds import Rounds
from companion.games.suburban_assassin.state import Action, Order, Square


def require_on_the_track(game: Rounds, player: PlayerId) -> None:
    game.require_in(player)
    require(not game.players[player].dead, f"{game.name(player)} is dead.")
    require(not game.players[player].retired, f"{game.name(player)} has retired.")


def require_track(game: Rounds) -> None:
    require(not game.in_finale, "The track has ended, and this is the finale.")


def require_orders(game: Rounds) -> None:
    require_track(game)
    require(game.phase == "orders", "This round's orders are locked.")


def require_moving(game: Rounds) -> None:
    require_track(game)
    require(game.phase == "moving", "It is not yet time to move the pawns.")
    require(game.contest is None, "The knife fight comes first.")


def _label(square: Square | None) -> str | None:
    return None if square is None else str(square)


class Step(Move):
    def apply(self, game: Rounds) -> None:
        self.make(game)
        game.advance()

    def make(self, game: Rounds) -> None:
        raise NotImplementedError


class PlayersStep(Step):
    player: Seated

    def owner(self, game: Rounds) -> PlayerId:
        return self.player


class HandIn(PlayersStep):
    do = "order"
    too_late = "Too late: the round was over, so your order did not count."
    action: Action
    target: Seated | None = None

    def hidden(self, game: Rounds) -> bool:
        # Second thoughts are nobody else's business.
        return game.players[self.player].order is not None

    def check(self, game: Rounds) -> None:
        require_orders(game)
        require_on_the_track(game, self.player)
        require(game.players[self.player].active, f"{game.name(self.player)} lost a knife fight, and this round too.")
        require(self.target or self.action != "kill", "An order to kill needs a target.")
        if self.target:
            require(self.action == "kill", "Only an order to kill has a target.")
            require(self.target != self.player, "The target must be another player.")
            require_on_the_track(game, self.target)

    def make(self, game: Rounds) -> None:
        player, action, target = self.player, self.action, self.target
        if not self.hidden(game):
            game.tell(events.HandedIn(player=player))
        game.players[player].order = Order(action=action, target=target)
        game.tell(events.Ordered(round=game.round, player=player, action=action, target=target, audience=[player]))


class Lock(Step):
    do = "lock"

    def check(self, game: Rounds) -> None:
        require_orders(game)

    def make(self, game: Rounds) -> None:
        game.unasked = []
        game.lock()


class Return(PlayersStep):
    do = "return"
    square: Square | None = None
    revenge: bool = False

    def private(self, game: Rounds) -> bool:
        return self.revenge

    def check(self, game: Rounds) -> None:
        name = game.name(self.player)
        if self.player in game.unasked:
            require(not self.revenge, f"{name} has no revenge to take.")
            return
        require(self.player in game.returning, f"{name} is not waiting to come back.")
        require(not game.lying_low, "All of the dead spin first.")
        if self.revenge:
            require(game.players[self.player].killed_by != "revenge", "There is no revenge for a revenge.")
            require(game.may_avenge(self.player), "Revenge needs a killer who is alive and has not retired.")

    def make(self, game: Rounds) -> None:
        if self.player not in game.unasked:
            game.take_up_life(self.player, _label(self.square), self.revenge)
            return
        seated = game.players[self.player]
        seated.square = _label(self.square) or seated.square
        game.unasked.remove(self.player)
        game.tell(events.Returned(player=self.player, square=_label(self.square)))


class Spin(chance_moves.Spin):
    """Without a manager, whether a player has a secret spin is kept from the host too.

    The host may not spin for anybody. What a real spinner showed is taken for everybody, and used if it counts.
    """

    def private(self, game: Rounds) -> bool:
        return self.value is None and game.spins_in_secret

    def is_vouched_for(self, game: Rounds) -> bool:
        return self.value is not None and game.options.managerless and game.spins_in_secret

    def hidden(self, game: Rounds) -> bool:  # type: ignore[override]
        return self.is_vouched_for(game) or super().hidden(game)

    def check(self, game: Rounds) -> None:  # type: ignore[override]
        if not self.is_vouched_for(game):
            super().check(game)


class MoversStep(PlayersStep):
    def check(self, game: Rounds) -> None:
        require_moving(game)
        require(self.player == game.turn, f"It is {game.name(game.turn)}'s move.")


class Land(MoversStep):
    do, noun = "land", "landing"
    square: Square | None = None
    ambush: Seated | None = None
    post: Annotated[Square | None, Field(alias="from")] = None
    meets: Annotated[list[Seated], Field(max_length=99)] | None = None

    def check(self, game: Rounds) -> None:
        super().check(game)
        if self.ambush:
            require(self.ambush != self.player, "Your own tiny assassins are harmless.")
            game.require_in(self.ambush)
        if self.post is not None:
            require(self.ambush, "Say whose tiny assassin it is.")
            # Where they are hidden, a refusal would tell where one stands.
            stands = game.options.hidden_assassins or game.assassin_on(str(self.ambush), _label(self.post))
            require(stands, f"{game.name(self.ambush)} has no tiny assassin on {self.post}.")
        for other in self.meets or ():
            require(other != self.player, "A knife fight is with other players.")
            require_on_the_track(game, other)

    def make(self, game: Rounds) -> None:
        game.land(self.player, _label(self.square), self.ambush, _label(self.post), self.meets or ())


class Retire(MoversStep):
    do, noun = "retire", "retirement"

    def make(self, game: Rounds) -> None:
        game.retire(self.player)


class ParentsStep(PlayersStep):
    def check(self, game: Rounds) -> None:
        require_track(game)
        game.require_in(self.player)


class Children(ParentsStep):
    do = "children"
    count: Count

    def make(self, game: Rounds) -> None:
        game.tell(events.HasChildren(player=self.player, count=self.count))
        game.set_children(self.player, self.count)


class Place(ParentsStep):
    do, noun = "place", "placing"
    squares: Annotated[list[Square], Field(max_length=9999)]

    def hidden(self, game: Rounds) -> bool:
        return game.options.hidden_assassins

    def check(self, game: Rounds) -> None:
        super().check(game)
        seated = game.players[self.player]
        has = counted(seated.children, "child", "children")
        require(len(self.squares) <= seated.children, f"{seated.name} has {has}, and each stands on one square.")

    def make(self, game: Rounds) -> None:
        squares = [str(square) for square in self.squares]
        game.players[self.player].placed = list(squares)
        game.tell(events.Placed(player=self.player, squares=squares, audience=game.knows_assassins(self.player)))


class End(Step):
    do, noun = "end", "end of the track"

    def check(self, game: Rounds) -> None:
        require_track(game)
        require(game.at_a_pause, "The track ends before the lock, before the dead spin, or between two moves.")

    def make(self, game: Rounds) -> None:
        game.begin_finale()


class Money(PlayersStep):
    do = "money"
    amount: Sum

    def check(self, game: Rounds) -> None:
        require(game.in_finale, "Money is counted when the track has ended.")
        require(game.phase == "money" and game.yet_to_count, "All the money has been counted.")
        game.require_in(self.player)

    def make(self, game: Rounds) -> None:
        game.players[self.player].money = self.amount
        game.tell(events.Counted(player=self.player, amount=self.amount))


class Strike(Step):
    do = "strike"
    target: Seated

    def owner(self, game: Rounds) -> PlayerId | None:
        return game.turn

    def check(self, game: Rounds) -> None:
        require(game.in_finale and game.turn and not game.target, "Nobody has a target to choose right now.")
        require(self.target != game.turn, "The target must be another player.")
        require(self.target != game.boss, "The boss waits for whoever survives the brawl.")
        game.require_in(self.target)

    def make(self, game: Rounds) -> None:
        game.aim(self.target)


MOVES: Sequence[type[Move]] = (HandIn, Lock, Return, Spin, Land, Retire, Children, Place, End, Money, Strike)
