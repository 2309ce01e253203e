"""The data that the styles share: the options, the round in progress, a hand and the Armory."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.chance import Value
from companion.engine.game import Family, Player
from companion.engine.messages import message
from companion.engine.model import Model, Name, Natural, PlayerId, Seated
from companion.engine.options import PLAYERS_REPORT, Asked, Options

FAMILY = Family("murderville", message("Murderville"))
DIRECTION = message("to the right")
SPECIAL_LEVEL = 6

Place = Literal["armory", "discards"]
Result = Literal["challenger", "target", "tie", "special-tie"]
TopLevel = Annotated[
    int, Field(ge=1, le=9999), Asked(message("Highest level in the box"), low=5, high=20, of_the_box=True)
]


class DuelOptions(Options):
    players_report: Annotated[bool, PLAYERS_REPORT] = False
    teams: dict[Seated, Name] = {}
    # Every style accepts these two, so that one set-up serves them all. A style that uses one marks it as `Asked`.
    deck: Annotated[int, Field(ge=1, le=9999)] | None = None
    top_level: Annotated[int, Field(ge=1, le=9999)] = 10


class Duel(Model):
    """The round in progress."""

    challenger: PlayerId
    target: PlayerId

    @property
    def pair(self) -> tuple[PlayerId, PlayerId]:
        return self.challenger, self.target

    def opponent(self, player: PlayerId) -> PlayerId:
        return self.target if player == self.challenger else self.challenger

    def side(self, side: str) -> PlayerId:
        return self.challenger if side == "challenger" else self.target

    def favoured(self, coin: Value) -> PlayerId:
        return self.challenger if coin == "life" else self.target


class Contender(Player):
    # For the night's awards.
    rounds_won: Natural = 0
    scared_off: Natural = 0  # rivals who gave up a round sooner than meet their stake
    bluffs_paid: Natural = 0
    cards_taken: Natural = 0


class Duellist(Contender):
    hand: Natural = 0
    discarded: Natural = 0  # the hand that went out with them, which a correction brings back


class Armory(Model):
    """The Shared Armory and the discard pile, as counts."""

    cards: Natural | None = None  # None when the table is not counting, and it never runs out
    discard: Natural = 0
    # What corrections have taken from the Armory and put on the discards since the last challenge, so that the
    # opposite correction puts the counts back as they were.
    lent: dict[str, Natural] = {}  # by the hand or the pile that has them
    set_aside: Natural = 0

    def holds(self, cards: int) -> bool:
        return self.cards is None or self.cards + self.discard >= cards

    def short_of(self, owed: int) -> bool:
        """Will this draw go into the discards?"""
        return self.cards is not None and self.cards < owed and self.discard > 0

    def reshuffle(self) -> None:
        self.cards, self.discard = (self.cards or 0) + self.discard, 0

    def take(self, owed: int) -> int:
        """Take what is owed, or as many as there are, and say how many that was."""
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
