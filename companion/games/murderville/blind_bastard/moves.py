"""The moves of a round of Blind Bastard, in the order that they come."""

from typing import Annotated

from pydantic import AliasChoices, Field

from companion.engine import corrections
from companion.engine.errors import require
from companion.engine.messages import message, plural
from companion.engine.model import LARGEST_SUM, Count, Figure, PlayerId, Seated, Sum
from companion.engine.moves import Move
from companion.games.murderville.blind_bastard import events
from companion.games.murderville.blind_bastard.rules import BlindRules
from companion.games.murderville.blind_bastard.state import MOST_WAGERED
from companion.games.murderville.moves import ChallengersMove, TargetsMove, Throwing
from companion.games.murderville.state import Result


class Bet(TargetsMove):
    do, noun = "bet", message("bet")
    amount: Sum

    def check(self, game: BlindRules) -> None:
        game.check_money()
        game.check_step("bet")
        require(
            0 <= self.amount <= game.options.limit,
            message("A bet is from 0 to the limit of {cents:money}.", cents=game.options.limit),
        )

    def apply(self, game: BlindRules) -> None:
        duel = game.current
        duel.bet, duel.step = self.amount, "call"
        game.tell(events.BetMade(player=duel.target, cents=self.amount))


class Raise(ChallengersMove):
    do, noun = "raise", message("raise")
    amount: Sum

    def check(self, game: BlindRules) -> None:
        game.check_money()
        game.check_step("call")
        require(
            self.amount > game.current.bet,
            message("A raise is the new total, so more than {cents:money}.", cents=game.current.bet),
        )
        require(self.amount <= game.options.limit, message("The limit is {cents:money}.", cents=game.options.limit))

    def apply(self, game: BlindRules) -> None:
        duel = game.current
        duel.bet, duel.step = self.amount, "raised"
        game.tell(events.BetMade(player=duel.challenger, cents=self.amount, raised=True))


class BettorsMove(Move):
    def owner(self, game: BlindRules) -> PlayerId | None:
        return game.bettor

    def check(self, game: BlindRules) -> None:
        game.check_money()
        game.check_step("call", "raised")


class Call(BettorsMove):
    do, noun = "call", message("call")

    def apply(self, game: BlindRules) -> None:
        assert game.bettor is not None
        game.tell(events.Called(player=game.bettor))
        game.close_betting()


class Walk(BettorsMove):
    do, noun = "walk", message("walk")

    def apply(self, game: BlindRules) -> None:
        assert game.bettor is not None
        game.tell(events.Walked(player=game.bettor))
        game.current.bet = 0
        winner = game.current.opponent(game.bettor)
        game.players[winner].scared_off += 1
        game.win(winner)


class Wager(TargetsMove):
    do, noun = "wager", message("wager")
    cards: Figure
    total: Count | None = None

    def check(self, game: BlindRules) -> None:
        game.check_step("wager")
        require(
            0 <= self.cards <= MOST_WAGERED,
            plural("A wager is 0 to {count} cards.", "A wager is 0 to {count} cards.", MOST_WAGERED),
        )
        for player in game.current.pair:
            game.check_holds(player, self.cards)

    def apply(self, game: BlindRules) -> None:
        game.wager(self.cards, self.total)


class Match(ChallengersMove):
    do, noun = "match", message("match")
    cards: Figure

    def check(self, game: BlindRules) -> None:
        game.check_step("match")
        require(self.cards >= 1, message("A match is one card or more."))
        game.check_holds(game.current.challenger, self.cards)
        require(
            self.cards <= game.most_matched,
            plural(
                "At this table a match is at most {count} cards.",
                "At this table a match is at most {count} cards.",
                MOST_WAGERED,
            ),
        )

    def apply(self, game: BlindRules) -> None:
        duel = game.current
        game.play_cards(duel.challenger, self.cards)
        duel.step = "throw"
        game.tell(events.Matched(player=duel.challenger, cards=self.cards))


class Concede(ChallengersMove):
    do, noun = "concede", message("concession")

    def check(self, game: BlindRules) -> None:
        game.check_step("match")

    def apply(self, game: BlindRules) -> None:
        game.tell(events.Conceded(player=game.current.challenger))
        game.win(game.current.target)


class Throw(Throwing):
    do, noun = "throw", message("throw")
    result: Result | None = None

    def check(self, game: BlindRules) -> None:
        game.check_step("throw")
        self.check_levels(game)

    def apply(self, game: BlindRules) -> None:
        game.tell(self.event(*game.current.pair))
        game.throw(self.higher)


class Adjust(corrections.Adjust):
    """Money sums to 0, so what one gains another loses: the player that it is `with`.

    The screens always ask who that is. A script that does not say means their last opponent.
    """

    by: Sum
    against: Annotated[Seated | None, Field(alias="with", validation_alias=AliasChoices("with", "against"))] = None

    def allow(self, game: BlindRules) -> None:  # type: ignore[override]
        if self.figure != "money":
            require(self.against is None, message("Only money is adjusted with another player."))
            super().allow(game)
            return
        require(self.against != self.player, message("Nobody pays themselves."))
        after = game.players[self.player].money + self.by
        require(abs(after) <= LARGEST_SUM, message("That is more money than the app can count."))

    def correct(self, game: BlindRules) -> None:  # type: ignore[override]
        if self.figure != "money":
            super().correct(game)
            return
        others = (player for player in (*game.seats_after(self.player), *game.players) if player != self.player)
        against = self.against or game.players[self.player].rival or next(others)
        game.credit_money(self.player, against, self.by)
        game.tell(events.MoneyAdjusted(player=self.player, against=against, cents=self.by))
