"""What Munchkin Cthulhu remembers besides: who is in the cult, and who is being asked for a goth."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.options import Asked
from companion.games.munchkin.state import CLASSES, RACES, Dungeon, MunchkinOptions

CULTIST = "cultist"
CTHULHU_CLASSES = ("investigator", "professor", "monster-whacker", CULTIST)

_MIXED = Asked(message("Mixed with Munchkin"), message("Both sets' classes, and the races."))
_BONUS = Asked(message("A Cultist's bonus"), message("What each other Cultist adds in a fight."), low=0, high=9)


class CthulhuOptions(MunchkinOptions):
    mixed: Annotated[bool, _MIXED] = False
    cultist_bonus: Annotated[int, Field(ge=0, le=9999), _BONUS] = 2


class CthulhuDungeon(Dungeon):
    options: CthulhuOptions
    one_sane: bool = False  # as it was after the move before
    owed: PlayerId | None = None  # the last sane player, while death keeps them from their level
    # Those who have yet to be asked for a goth, in order.
    to_ask: list[PlayerId] = []
    # The monsters that have summoned, or were summoned.
    spent: list[int] = []

    @property
    def classes(self) -> Sequence[str]:
        return CTHULHU_CLASSES + CLASSES if self.options.mixed else CTHULHU_CLASSES

    @property
    def races(self) -> Sequence[str]:
        return RACES if self.options.mixed or self.options.expansions else ()

    @property
    def cultists(self) -> list[PlayerId]:
        return [player for player in self.still_in if CULTIST in self.players[player].classes]

    @property
    def sane(self) -> list[PlayerId]:
        return [player for player in self.still_in if CULTIST not in self.players[player].classes]

    @property
    def cult_bonus(self) -> int:
        return self.options.cultist_bonus * max(len(self.cultists) - 1, 0)

    @property
    def summoner(self) -> PlayerId | None:
        """Who is being asked for a goth."""
        if self.combat is None or self.combat.running:
            return None
        return next((player for player in self.to_ask if player in self.living), None)

    def might(self, player: PlayerId) -> int:
        return super().might(player) + self.cult_bonus * (CULTIST in self.players[player].classes)

    def check_classes(self, player: PlayerId, classes: Sequence[str]) -> None:
        stays = CULTIST in classes or CULTIST not in self.players[player].classes
        require(stays, message("Nobody leaves the cult by choice: it takes a card that cures."))

    def close_combat(self) -> None:
        super().close_combat()
        self.to_ask, self.spent = [], []
