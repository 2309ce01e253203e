"""The Shared Armory and the discard pile, as counts."""

from typing import Literal

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.model import Json, Model, Names, Natural, PlayerId
from companion.engine.words import counted

Place = Literal["armory", "discards"]


class Dealt(Event):
    kind, tone = "murderville.dealt", "instruction"
    cards: int
    player: PlayerId | None = None
    discards: int = 0  # how many of them come from there

    def words(self, name: Names) -> str:
        to, cards = name[self.player] if self.player else "each player", counted(self.cards, "card")
        if not self.discards:
            return f"Deal {cards} to {to}."
        if self.discards == self.cards:
            return f"Deal {cards} to {to} from the discards."
        return f"Deal {cards} to {to}: {self.discards} from the discards, and the rest from the Armory."


class Accounted(Event):
    """Where the cards of a correction come from, or go to if they are fewer than none."""

    kind = "murderville.accounted"
    player: PlayerId
    cards: int
    place: Place

    def words(self, name: Names) -> str:
        who, cards = name[self.player], counted(abs(self.cards), "card")
        if self.place == "armory":
            return f"{who} gets {cards} from the Armory." if self.cards > 0 else f"{who} returns {cards} to the Armory."
        return f"{who} gets {cards} from the discards." if self.cards > 0 else f"{who} discards {cards}."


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
    # What corrections have taken from the Armory and put on the discards since the last challenge, so that the
    # opposite correction puts the counts back as they were.
    lent: dict[str, Natural] = {}  # by the hand or the pile that has them
    set_aside: Natural = 0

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

    def recover(self, owed: int) -> dict[Place, int]:
        """For a correction: the discards come first, since that is where mislaid cards went."""
        back = min(owed, self.discard)
        self.discard -= back
        return {"discards": back, "armory": self.take(owed - back)}

    def correct(self, holder: str, by: int, discards_first: bool) -> dict[Place, int]:
        """Give a hand or a pile `by` cards, or take them if it is negative, and say how many are from each place."""
        if by < 0:
            returned = min(-by, self.lent.get(holder, 0))
            moved: dict[Place, int] = {"armory": -returned, "discards": by + returned}
            self.cards = None if self.cards is None else self.cards + returned
        else:
            mislaid = min(by, self.discard, by if discards_first else self.set_aside)
            drawn = self.take(by - mislaid)
            moved = {"armory": drawn, "discards": by - drawn}
        self.discard -= moved["discards"]
        self.lent[holder] = self.lent.get(holder, 0) + moved["armory"]
        self.set_aside = max(self.set_aside - moved["discards"], 0)
        return moved

    def figures(self) -> Json:
        return {"armory": self.cards, "discard": None if self.cards is None else self.discard}

    def facts(self) -> list[str]:
        return [] if self.cards is None else [f"Armory {self.cards}", f"Discards {self.discard}"]
