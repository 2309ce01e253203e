"""The moves. A refusal gives away nothing that the mover may not know."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from companion.engine import chance_moves, corrections
from companion.engine.chance import Value
from companion.engine.errors import require
from companion.engine.game import AnyGame
from companion.engine.messages import Text, message, plural
from companion.engine.model import Count, PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.games.suburban_assassin import events, rules
from companion.games.suburban_assassin.rules import finale, track
from companion.games.suburban_assassin.state import Action, Order, Square, Suburb


def _label(square: Square | None) -> str | None:
    return None if square is None else str(square)


class SuburbanMove(Move):
    """After each move, the game takes the steps that need nobody."""

    def apply(self, game: Suburb) -> None:
        self.make(game)
        rules.advance(game)

    def make(self, game: Suburb) -> None:
        raise NotImplementedError


class PlayersMove(SuburbanMove):
    player: Seated

    def owner(self, game: Suburb) -> PlayerId:
        return self.player


class HandIn(PlayersMove):
    do, noun = "order", message("order")
    too_late = message("Too late: the round was over, so your order did not count.")
    action: Action
    target: Seated | None = None

    def hidden(self, game: Suburb) -> bool:
        # Second thoughts are nobody else's business.
        return game.players[self.player].order is not None

    def check(self, game: Suburb) -> None:
        track.require_orders(game)
        track.require_on_the_track(game, self.player)
        sits_out = message("{player} lost a knife fight, and sits this round out.")
        game.require(self.player, game.players[self.player].active, sits_out)
        require(self.target or self.action != "kill", message("An order to kill needs a target."))
        if self.target:
            require(self.action == "kill", message("Only an order to kill has a target."))
            require(self.target != self.player, message("The target must be another player."))
            track.require_on_the_track(game, self.target)

    def make(self, game: Suburb) -> None:
        player, action, target = self.player, self.action, self.target
        if not self.hidden(game):
            game.tell(events.HandedIn(player=player))
        game.players[player].order = Order(action=action, target=target)
        game.tell(events.Ordered(round=game.round, player=player, action=action, target=target, audience=[player]))


class Lock(SuburbanMove):
    do, noun = "lock", message("night")

    def check(self, game: Suburb) -> None:
        track.require_orders(game)

    def make(self, game: Suburb) -> None:
        game.unasked = []
        track.lock(game)


class Return(PlayersMove):
    do, noun = "return", message("return")
    square: Square | None = None
    revenge: bool = False

    def private(self, game: Suburb) -> bool:
        return self.revenge

    def check(self, game: Suburb) -> None:
        if self.player in game.unasked:
            game.require(self.player, not self.revenge, message("{player} has no revenge to take."))
            return
        game.require(self.player, self.player in game.returning, message("{player} is not waiting to come back."))
        require(not game.lying_low, message("All of the dead spin first."))
        if self.revenge:
            require(game.players[self.player].killed_by != "revenge", message("There is no revenge for a revenge."))
            require(game.may_avenge(self.player), message("Revenge needs a killer who is alive and has not retired."))

    def make(self, game: Suburb) -> None:
        if self.player not in game.unasked:
            track.return_to_track(game, self.player, _label(self.square), self.revenge)
            return
        seated = game.players[self.player]
        seated.square = _label(self.square) or seated.square
        game.unasked.remove(self.player)
        game.tell(events.Returned(player=self.player, square=_label(self.square)))


class Spin(chance_moves.Spin):
    """Without a manager, whether a player has a secret spin is kept from the host too.

    The host may not spin for anybody. A real spinner's number is accepted for everybody, and used only if it counts.
    """

    def private(self, game: Suburb) -> bool:
        return self.value is None and game.spins_in_secret

    def is_vouched_for(self, game: Suburb) -> bool:
        return self.value is not None and game.options.managerless and game.spins_in_secret

    def hidden(self, game: Suburb) -> bool:  # type: ignore[override]
        return self.is_vouched_for(game) or super().hidden(game)

    def check(self, game: Suburb) -> None:  # type: ignore[override]
        if not self.is_vouched_for(game):
            super().check(game)


class Guess(PlayersMove):
    """A move of the side game, which changes nothing that anybody else can see."""

    guess: ClassVar[events.Guess]
    target: Seated

    def hidden(self, game: Suburb) -> bool:
        return True

    def check(self, game: Suburb) -> None:
        track.require_track(game)
        game.require_in(self.player)
        require(game.players[self.player].dead, message("Only the dead make guesses."))
        require(self.target != self.player, message("The target must be another player."))

    def make(self, game: Suburb) -> None:
        game.tell(events.Guessed(player=self.player, guess=self.guess, target=self.target, audience=[self.player]))


class Suspect(Guess):
    do, noun, guess = "suspect", message("guess"), "suspect"

    def make(self, game: Suburb) -> None:
        super().make(game)
        game.players[self.player].suspect = self.target


class Predict(Guess):
    do, noun, guess = "predict", message("guess"), "predict"
    too_late = message("Too late: night had fallen, so your guess did not count.")

    def check(self, game: Suburb) -> None:
        super().check(game)
        track.require_orders(game)
        track.require_on_the_track(game, self.target)

    def make(self, game: Suburb) -> None:
        super().make(game)
        game.players[self.player].prediction = self.target


class FreeSpin(chance_moves.FreeSpin):
    def check(self, game: Suburb) -> None:  # type: ignore[override]
        track.require_mover(game, self.by)

    def headline(self, game: Suburb, value: Value, nth: int) -> Text:  # type: ignore[override]
        if nth == 1 or not game.moves_together:
            return super().headline(game, value, nth)
        # No move comes between two players' spins, so the count is not this player's own.
        said = message("{player} spins {value} (the table's spin {number})")
        return said.given({"player": game.name(self.by), "value": value, "number": nth})


class AllMoved(SuburbanMove):
    """Nothing happened to those who had yet to move."""

    do, noun = "moved", message("moves")
    too_late = message("Somebody else has already said that everyone has moved.")

    def open_to(self, game: Suburb, player: PlayerId) -> bool:
        return game.moves_together and not game.players[player].out

    def check(self, game: Suburb) -> None:
        track.require_moving(game)

    def make(self, game: Suburb) -> None:
        track.all_have_moved(game)


class MoversMove(PlayersMove):
    too_late = message("Too late: the next round had begun. Ask the referee to undo it.")

    def check(self, game: Suburb) -> None:
        track.require_mover(game, self.player)


class Land(MoversMove):
    do, noun = "land", message("landing")
    square: Square | None = None
    ambush: Seated | None = None
    post: Annotated[Square | None, Field(alias="from")] = None
    meets: Annotated[list[Seated], Field(max_length=99)] | None = None

    def check(self, game: Suburb) -> None:
        super().check(game)
        if self.ambush:
            require(self.ambush != self.player, message("Your own tiny assassins are harmless."))
            game.require_in(self.ambush)
        if self.post is not None:
            require(self.ambush, message("Say whose tiny assassin it is."))
            # Where they are hidden, a refusal would tell where one stands.
            stands = game.options.hidden_assassins or game.assassin_on(str(self.ambush), _label(self.post))
            game.require(self.ambush, stands, message("{player} has no tiny assassin on {square}.", square=self.post))
        for other in self.meets or ():
            require(other != self.player, message("A knife fight is with other players."))
            track.require_on_the_track(game, other)

    def make(self, game: Suburb) -> None:
        track.land(game, self.player, _label(self.square), self.ambush, _label(self.post), self.meets or ())


class Retire(MoversMove):
    do, noun = "retire", message("retirement")

    def make(self, game: Suburb) -> None:
        track.retire(game, self.player)


class ParentsMove(PlayersMove):
    def check(self, game: Suburb) -> None:
        track.require_track(game)
        game.require_in(self.player)


class Children(ParentsMove):
    do, noun = "children", message("children")
    count: Count

    def make(self, game: Suburb) -> None:
        game.tell(events.HasChildren(player=self.player, count=self.count))
        track.set_children(game, self.player, self.count)


class Place(ParentsMove):
    do, noun = "place", message("placing")
    squares: Annotated[list[Square], Field(max_length=9999)]

    def hidden(self, game: Suburb) -> bool:
        return game.options.hidden_assassins

    def check(self, game: Suburb) -> None:
        super().check(game)
        children = game.players[self.player].children
        too_many = plural(
            "{player} has {count} child, and each stands on one square.",
            "{player} has {count} children, and each stands on one square.",
            children,
        )
        game.require(self.player, len(self.squares) <= children, too_many)

    def make(self, game: Suburb) -> None:
        squares = [str(square) for square in self.squares]
        game.players[self.player].placed = list(squares)
        game.tell(events.Placed(player=self.player, squares=squares, audience=game.who_sees_assassins(self.player)))


class End(SuburbanMove):
    do, noun = "end", message("end of the track")

    def check(self, game: Suburb) -> None:
        track.require_track(game)
        require(game.at_a_pause, message("The track ends before the lock, before the dead spin, or between two moves."))

    def make(self, game: Suburb) -> None:
        finale.begin(game)


class Money(PlayersMove):
    do, noun = "money", message("money")
    amount: Sum

    def check(self, game: Suburb) -> None:
        require(game.in_finale, message("Money is counted when the track has ended."))
        require(game.phase == "money" and game.yet_to_count, message("All the money has been counted."))
        game.require_in(self.player)

    def make(self, game: Suburb) -> None:
        game.players[self.player].money = self.amount
        game.tell(events.Counted(player=self.player, amount=self.amount))


class Strike(SuburbanMove):
    do, noun = "strike", message("strike")
    target: Seated

    def owner(self, game: Suburb) -> PlayerId | None:
        return game.turn

    def check(self, game: Suburb) -> None:
        require(game.in_finale and game.turn and not game.target, message("Nobody has a target to choose right now."))
        require(self.target != game.turn, message("The target must be another player."))
        require(self.target != game.boss, message("The boss waits for whoever survives the brawl."))
        game.require_in(self.target)

    def make(self, game: Suburb) -> None:
        finale.aim(game, self.target)


class BringBack(corrections.BringBack):
    """On the track it also raises the dead, and takes back a retirement."""

    def allow(self, game: AnyGame) -> None:
        assert isinstance(game, Suburb)
        seated = game.players[self.player]
        if seated.out or seated.on_the_track or game.in_finale:
            super().allow(game)


MOVES: Sequence[type[Move]] = (
    *(HandIn, Lock, Return, Spin, Land, Retire, Children, Place, End, Money, Strike),
    *(Suspect, Predict, AllMoved, BringBack, FreeSpin),
)
