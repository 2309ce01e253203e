"""What is to be dealt. A set-up saves it, and the `deal` move has the same fields."""

from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.messages import message, plural
from companion.engine.model import Model, Name
from companion.engine.names import name_key

MOST_KINDS = 50
MOST_OF_A_KIND = 99
SMALLEST_RING = 3


class CardKind(Model):
    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = 1
    # Its holder learns who else holds any of these.
    knows: Annotated[list[Name], Field(max_length=MOST_KINDS + 1)] = []


class DealPlan(Model):
    cards: Annotated[list[CardKind], Field(max_length=MOST_KINDS)] = []
    rest: Name | None = None  # the card for everyone else
    ring: bool = False

    def check_whole(self) -> None:
        """Refuse a plan that no table could deal."""
        has_cards = self.cards or self.rest
        require(has_cards or self.ring, message("There is nothing to deal. Name at least one card, or deal a ring."))
        require(not (has_cards and self.ring), message("A deal is either cards or a ring, and not both."))

    def check_for(self, players: int) -> None:
        self.check_whole()
        if self.ring:
            require(players >= SMALLEST_RING, message("A ring needs at least three players."))
            return
        too_few = plural(
            "There is only {count} card for {players} players. Add more, or name a card for everyone else.",
            "There are only {count} cards for {players} players. Add more, or name a card for everyone else.",
            self.counted,
            players=players,
        )
        require(self.rest or self.counted >= players, too_few)

    @property
    def counted(self) -> int:
        """How many cards there are without the rest."""
        return sum(kind.count for kind in self.cards)

    def deck(self, players: int) -> list[CardKind]:
        """One entry for each card. A rest that is also listed knows what the listed card knows."""
        deck = [kind for kind in self.cards for _ in range(kind.count)]
        if self.rest:
            listed = (kind for kind in self.cards if name_key(kind.name) == name_key(self.rest))
            deck += [next(listed, CardKind(name=self.rest))] * (players - len(deck))
        return deck
