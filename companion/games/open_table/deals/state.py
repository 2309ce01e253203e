"""What an open table remembers of its deals and whispers."""

from collections.abc import Collection
from typing import Literal

from companion.engine.dealing import Deal
from companion.engine.model import Model, Natural, PlayerId
from companion.engine.names import name_key
from companion.games.open_table.deals.plan import DealPlan

WHISPERS_KEPT = 20


class Hand(Model):
    card: str
    knows: list[str] = []  # names of cards
    shown: bool = False


class Secrets(Model):
    deals: Natural = 0  # how many there have been
    plan: DealPlan | None = None  # of the last
    dealing: Deal | None = None  # only within the move that deals
    hands: dict[PlayerId, Hand] = {}
    # Each hunts the next who is still in. Those who are out keep their places, in case they are brought back.
    ring: list[PlayerId] = []
    # Who was in the game when the table was last told to look at their targets.
    hunters: list[PlayerId] = []
    whispered: Natural = 0  # how many whispers there have been
    last_hearers: list[PlayerId] = []
    whispers: dict[PlayerId, list[str]] = {}  # oldest first

    @property
    def dealt(self) -> Literal["cards", "ring"] | None:
        return "ring" if self.ring else "cards" if self.hands else None

    def targets(self, still_in: Collection[PlayerId]) -> dict[PlayerId, PlayerId]:
        """By hunter, in the order of the ring. The last player left hunts nobody."""
        hunters = [player for player in self.ring if player in still_in]
        return dict(zip(hunters, hunters[1:] + hunters[:1], strict=True)) if len(hunters) > 1 else {}

    def known_to(self, player: PlayerId) -> set[PlayerId]:
        """Who else holds any of the cards that this player's own card knows."""
        known = set(map(name_key, self.hands[player].knows)) if player in self.hands else set()
        return {other for other, hand in self.hands.items() if known and name_key(hand.card) in known} - {player}
