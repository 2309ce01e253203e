"""What Blind Bastard tells the table."""

from companion.engine.events import Event
from companion.engine.model import Names, PlayerId
from companion.engine.words import counted
from companion.games.murderville.payments import money, signed_money


class Committed(Event):
    kind, tone = "blind-bastard.committed", "instruction"

    def words(self, name: Names) -> str:
        return "Each puts a card face down."


class BetMade(Event):
    kind = "blind-bastard.bet"
    player: PlayerId
    cents: int
    raised: bool = False

    def words(self, name: Names) -> str:
        amount = money(self.cents) if self.cents else "nothing"
        return f"{name[self.player]} {'raises to' if self.raised else 'bets'} {amount}."


class Called(Event):
    kind = "blind-bastard.called"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} calls."


class Walked(Event):
    kind = "blind-bastard.walked"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} walks away, and loses a card but no money."


class Wagered(Event):
    kind, tone = "blind-bastard.wagered", "instruction"
    player: PlayerId
    cards: int
    total: int | None = None

    def words(self, name: Names) -> str:
        if not self.cards:
            return f"{name[self.player]} wagers no cards. Turn the two over."
        worth = "" if self.total is None else f", worth {self.total}"
        return f"{name[self.player]} wagers {counted(self.cards, 'card')} face up{worth}."


class Matched(Event):
    kind, tone = "blind-bastard.matched", "instruction"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]} matches with {counted(self.cards, 'card')}. Turn the two over."


class Conceded(Event):
    kind = "blind-bastard.conceded"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} cannot match, and concedes."


class Tied(Event):
    kind = "blind-bastard.tied"
    empty_handed: list[PlayerId] = []

    def words(self, name: Names) -> str:
        if len(self.empty_handed) == 1:
            return f"A tie, and {name[self.empty_handed[0]]} has no card left to throw."
        return (
            "A tie, and neither has a card left to throw." if self.empty_handed else "A tie. Each throws another card."
        )


class WonBet(Event):
    kind = "blind-bastard.won-bet"
    winner: PlayerId
    loser: PlayerId
    cents: int

    def words(self, name: Names) -> str:
        return f"{name[self.winner]} wins {money(self.cents)} from {name[self.loser]}."


class MoneyAdjusted(Event):
    kind = "blind-bastard.money-adjusted"
    player: PlayerId
    against: PlayerId
    cents: int

    def words(self, name: Names) -> str:
        gain, loss = signed_money(self.cents), signed_money(-self.cents)
        return f"Correction: {name[self.player]}'s money {gain}, and {name[self.against]}'s {loss}."


class Owed(Event):
    # The end screen lays the payments out, and each payer's tile has their own.
    kind, tone = "blind-bastard.owed", "log"
    payer: PlayerId
    payee: PlayerId
    cents: int

    def words(self, name: Names) -> str:
        return f"{name[self.payer]} pays {name[self.payee]} {money(self.cents)}."


class AllSquare(Event):
    kind, tone = "blind-bastard.all-square", "instruction"

    def words(self, name: Names) -> str:
        return "Nobody owes anything."
