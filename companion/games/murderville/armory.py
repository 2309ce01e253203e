"""The Shared Armory and the discard pile, as counts."""

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Json, Model, Names, Natural, PlayerId
from companion.engine.words import counted


class Dealt(Event):
    kind, tone = "murderville.dealt", "instruction"
    cards: int
    player: PlayerId | None = None

    def words(self, name: Names) -> str:
        to = name[self.player] if self.player else "each player"
        return f"Deal {counted(self.cards, 'card')} to {to}."


class Drew(Event):
    kind, tone = "murderville.drew", "instruction"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        if not self.cards:
            return f"The Armory is empty, so {name[self.player]} draws nothing."
        return f"{name[self.player]}, draw {self.cards} from the Armory."


class Discarded(Event):
    kind, tone = "murderville.discarded", "instruction"
    player: PlayerId
    cards: int

    def words(self, name: Names) -> str:
        return f"{name[self.player]}, discard your {counted(self.cards, 'card')}."


class Reshuffled(Event):
    kind, tone = "murderville.reshuffled", "instruction"

    def words(self, name: Names) -> str:
        return "The Armory runs out: shuffle the discards to make a new one."


def check_deck(deck: int | None, dealt: int) -> None:
    require(deck is None or deck > dealt, f"The deal takes {dealt} cards, so the deck needs more than {deck}.")


class Armory(Model):
    cards: Natural | None = None  # None when the table is not counting, and it never runs out
    discard: Natural = 0

    def fill(self, deck: int | None, dealt: int) -> None:
        check_deck(deck, dealt)
        self.cards = None if deck is None else deck - dealt

    def holds(self, cards: int) -> bool:
        return self.cards is None or self.cards + self.discard >= cards

    def short_of(self, owed: int) -> bool:
        """Will this draw go into the discards?"""
        return self.cards is not None and self.cards < owed and self.discard > 0

    def reshuffle(self) -> None:
        self.cards, self.discard = (self.cards or 0) + self.discard, 0

    def take(self, owed: int) -> int:
        """As many as there are."""
        if self.cards is None:
            return owed
        taken = min(owed, self.cards)
        self.cards -= taken
        return taken

    def recover(self, owed: int) -> int:
        """For a correction: the discards come first, since that is where mislaid cards went."""
        back = min(owed, self.discard)
        self.discard -= back
        return back + self.take(owed - back)

    def figures(self) -> Json:
        return {"armory": self.cards, "discard": None if self.cards is None else self.discard}

    def facts(self) -> list[str]:
        return [] if self.cards is None else [f"Armory {self.cards}", f"Discards {self.discard}"]
