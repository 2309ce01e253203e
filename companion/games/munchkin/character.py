"""A character, and the optional list of its items."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from companion.engine.errors import Refusal
from companion.engine.game import Player
from companion.engine.model import Model, Natural
from companion.engine.words import clean_name, counted, name_key, signed

Sex = Literal["male", "female"]
Slot = Literal["headgear", "armour", "footgear", "one-hand", "two-hands"]

CLASSES = ("warrior", "wizard", "thief", "cleric")
RACES = ("elf", "dwarf", "halfling")
SEXES = ("male", "female")
HANDS = {"one-hand": 1, "two-hands": 2}


def titled(word: str) -> str:
    """A name that was typed with capitals keeps them."""
    return word.replace("-", " ").title() if word.islower() else word


@lru_cache(maxsize=256)
def kind_key(kind: str) -> str:
    """Equal for two spellings of one class or race."""
    return name_key(kind.replace("-", " "))


def spelled(typed: str, known: Iterable[str]) -> str:
    """A class or race that may have any name, in the spelling that the table already has for it."""
    name = clean_name(typed)
    return next((kind for kind in known if kind_key(kind) == kind_key(name)), name)


class Item(Model):
    number: int  # its own for the whole game, whoever holds it
    name: str
    bonus: int
    gold: int
    slot: Slot | None
    big: bool
    equipped: bool
    only: str | None  # the class, race or sex that may use it
    # A card lets its owner use it, whoever it is for. None is an item saved by release 0.1.0, where every item counted.
    cheat: bool | None = None


class Character(Player):
    level: Natural = 1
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
        return self.unlisted + sum(item.bonus for item in self.items if item.equipped and not self.is_barred_from(item))

    @property
    def strength(self) -> int:
        return self.level + self.gear

    @property
    def hand_limit(self) -> int:
        return 6 if "dwarf" in self.races else 5

    @property
    def kinds(self) -> list[str]:
        """As the table says them: Half Elf Super Warrior."""
        half, super_ = self.half_breed and len(self.races) == 1, self.super_munchkin and len(self.classes) == 1
        return [*["half"] * half, *self.races, *["super"] * super_, *self.classes]

    def is_a(self, kind: str) -> bool:
        """For items. An ability asks `classes` or `races` itself, so that a class called Elf has none."""
        return kind_key(kind) in map(kind_key, [*self.classes, *(self.races or ["human"]), self.sex or ""])

    def is_barred_from(self, item: Item) -> bool:
        """An item for another class or race adds nothing. One for the other sex only brings a warning."""
        return item.cheat is False and item.only is not None and item.only not in SEXES and not self.is_a(item.only)

    def describe(self, item: Item) -> str:
        parts = [
            f"{signed(item.bonus)} bonus",
            f"{item.gold:,} gold",
            item.slot and item.slot.replace("-", " "),
            "big" * item.big,
            item.only and f"{titled(item.only)} only",
            "used with a cheat" * bool(item.cheat),
            "put away" if not item.equipped else "adds nothing now" * self.is_barred_from(item),
        ]
        return ", ".join(filter(None, parts))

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
        if big > 1 and "dwarf" not in self.races:
            yield f"{counted(big, 'big item')}, and the limit is 1"
        for item in worn:
            if item.only is None or item.cheat or self.is_a(item.only):
                continue
            if self.is_barred_from(item):
                yield f"{item.name} is {titled(item.only)} only, so it adds nothing"
            else:
                yield f"{item.name} is {titled(item.only)} only"
