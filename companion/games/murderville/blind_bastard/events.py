"""What Blind Bastard tells the table."""

from collections.abc import Sequence

from companion.engine.events import Event
from companion.engine.messages import Message, message, plural
from companion.engine.model import Names, PlayerId
from companion.engine.moments import Moment
from companion.games.murderville.events import BRIEFLY, tie_moment


class Committed(Event):
    kind, tone = "blind-bastard.committed", "instruction"
    says = message("Each puts a card face down.")


class BetMade(Event):
    kind = "blind-bastard.bet"
    player: PlayerId
    cents: int
    raised: bool = False

    def sentence(self, names: Names) -> Message:
        if self.raised:
            return message("{player} raises to {cents:money}.")
        return message("{player} bets {cents:money}.") if self.cents else message("{player} bets nothing.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return [Moment("news", self.words(names), players=[self.player], seconds=BRIEFLY)] if self.cents else ()


class Called(Event):
    kind = "blind-bastard.called"
    says = message("{player} calls.")
    player: PlayerId


class Walked(Event):
    kind = "blind-bastard.walked"
    says = message("{player} walks away, and loses a card but no money.")
    player: PlayerId


class Wagered(Event):
    kind, tone = "blind-bastard.wagered", "instruction"
    player: PlayerId
    cards: int
    total: int | None = None

    def sentence(self, names: Names) -> Message:
        if not self.cards:
            return message("{player} wagers no cards. Turn the two over.")
        if self.total is None:
            return plural("{player} wagers {count} card face up.", "{player} wagers {count} cards face up.", self.cards)
        return plural(
            "{player} wagers {count} card face up, worth {total}.",
            "{player} wagers {count} cards face up, worth {total}.",
            self.cards,
        )


class Matched(Event):
    kind, tone = "blind-bastard.matched", "instruction"
    player: PlayerId
    cards: int

    def sentence(self, names: Names) -> Message:
        return plural(
            "{player} matches with {count} card. Turn the two over.",
            "{player} matches with {count} cards. Turn the two over.",
            self.cards,
        )


class Conceded(Event):
    kind = "blind-bastard.conceded"
    says = message("{player} cannot match, and concedes.")
    player: PlayerId


class Tied(Event):
    kind = "blind-bastard.tied"
    empty_handed: list[PlayerId] = []

    def sentence(self, names: Names) -> Message:
        if len(self.empty_handed) == 1:
            return message("A tie, and {empty_handed} has no card left to throw.")
        if self.empty_handed:
            return message("A tie, and neither has a card left to throw.")
        return message("A tie. Each throws another card.")

    def moments(self, names: Names) -> Sequence[Moment]:
        return tie_moment(
            message("A hand is empty, so there is no other throw.")
            if self.empty_handed
            else message("Both throw again.")
        )


class WonBet(Event):
    kind = "blind-bastard.won-bet"
    says = message("{winner} wins {cents:money} from {loser}.")
    winner: PlayerId
    loser: PlayerId
    cents: int


class MoneyAdjusted(Event):
    kind = "blind-bastard.money-adjusted"
    player: PlayerId
    against: PlayerId
    cents: int

    def sentence(self, names: Names) -> Message:
        gain = message("The referee moves {amount:money} from {against} to {player}.")
        loss = message("The referee moves {amount:money} from {player} to {against}.")
        return (loss if self.cents < 0 else gain).given({"amount": abs(self.cents)})


class Owed(Event):
    # The end screen lays the payments out, and each payer's tile has their own.
    kind, tone = "blind-bastard.owed", "log"
    says = message("{payer} pays {payee} {cents:money}.")
    payer: PlayerId
    payee: PlayerId
    cents: int


class AllSquare(Event):
    kind, tone = "blind-bastard.all-square", "instruction"
    says = message("Nobody owes anything.")
