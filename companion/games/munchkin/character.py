"""A character, and the optional list of its items."""

from collections.abc import Iterator
from typing import Literal

from companion.engine.errors import Refusal
from companion.engine.game import Player
from companion.engine.model import Model
from companion.engine.words import counted

Sex = Literal["male", "female"]
Slot = Literal["headgear", "armour", "footgear", "one-hand", "two-hands"]

CLASSES = ("warrior", "wizard", "thief", "cleric")
RACES = ("elf", "dwarf", "halfling")
HANDS = {"one-hand": 1, "two-hands": 2}


def titled(word: str) -> str:
    return word.replace("-", " ").title()


class Item(Model):
    number: int  # its own for the whole game, whoever holds it
    name: str
    bonus: int
    gold: int
    slot: Slot | None
    big: bool
    equipped: bool
    only: str | None  # the class, race or sex that may use it


class Character(Player):
    level: int = 1
    unlisted: int = 0  # the gear that no listed item accounts for
    items: list[Item] = []
    classes: list[str] = []
    super_munchkin: bool = False
    races: list[str] = []
    half_breed: bool = False
    sex: Sex | None = None
    curses: list[str] = []
    dead: bool = False
    redraws: bool = False  # died, and has not had a turn since
    owes_penalty: bool = False  # died under a curse, and has not said what it leaves

    @property
    def gear(self) -> int:
        return self.unlisted + sum(item.bonus for item in self.items if item.equipped)

    @property
    def strength(self) -> int:
        return self.level + self.gear

    @property
    def hand_limit(self) -> int:
        return 6 if self.is_a("dwarf") else 5

    @property
    def kinds(self) -> list[str]:
        """As the table says them: Half Elf Super Warrior."""
        half, super_ = self.half_breed and len(self.races) == 1, self.super_munchkin and len(self.classes) == 1
        return [*["half"] * half, *self.races, *["super"] * super_, *self.classes]

    def is_a(self, kind: str) -> bool:
        return kind in self.classes or kind in self.races or kind == self.sex or (kind == "human" and not self.races)

    def item(self, number: int) -> Item:
        for item in self.items:
            if item.number == number:
                return item
        raise Refusal(f"{self.name} has no such item.")

    def warnings(self) -> Iterator[str]:
        """Never refusals, because cards override them."""
        worn = [item for item in self.items if item.equipped]
        for slot in ("headgear", "armour", "footgear"):
            count = sum(item.slot == slot for item in worn)
            if count > 1:
                yield f"{count} pieces of {slot}, and the limit is 1"
        hands = sum(HANDS.get(item.slot or "", 0) for item in worn)
        if hands > 2:
            yield f"{hands} hands in use, and the limit is 2"
        big = sum(item.big for item in self.items)
        if big > 1 and not self.is_a("dwarf"):
            yield f"{counted(big, 'big item')}, and the limit is 1"
        for item in worn:
            if item.only and not self.is_a(item.only):
                yield f"{item.name} is {titled(item.only)} only"
