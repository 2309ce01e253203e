"""The phrases that Munchkin's events, prompts and view share."""

from collections.abc import Sequence

from companion.engine.messages import Phrase, Text, in_context, joined, listed, message, plural
from companion.engine.model import Names, PlayerId
from companion.games.munchkin.state import Character, Item, ItemProblem

_TITLES = {
    "warrior": message("Warrior"),
    "wizard": message("Wizard"),
    "thief": message("Thief"),
    "cleric": message("Cleric"),
    "investigator": message("Investigator"),
    "professor": message("Professor"),
    "monster-whacker": message("Monster Whacker"),
    "cultist": message("Cultist"),
    "human": message("Human"),
    "elf": message("Elf"),
    "dwarf": message("Dwarf"),
    "halfling": message("Halfling"),
    "male": message("Male"),
    "female": message("Female"),
}
SEXES = {"male": message("male"), "female": message("female")}
# Each as it is on a button, and in a list of an item's features.
SLOTS = {
    "headgear": (message("Headgear"), message("headgear")),
    "armour": (message("Armour"), message("armour")),
    "footgear": (message("Footgear"), message("footgear")),
    "one-hand": (message("One Hand"), message("one hand")),
    "two-hands": (message("Two Hands"), message("two hands")),
}

UNNAMED_CURSE = in_context("a curse with no name", "Curse")
CARD_WINS = message("Does the card say that it can win the game?")
REALLY_DIE = message("Does your character die? You lose all your gear and items.")


def titled(kind: str) -> Text:
    """A class, race or sex. One from an expansion keeps the capitals that it was typed with."""
    return _TITLES.get(kind) or (kind.replace("-", " ").title() if kind.islower() else kind)


def curse(name: str) -> Text:
    return UNNAMED_CURSE if name == str(UNNAMED_CURSE) else name


def kinds(character: Character) -> Phrase:
    """As the table says them: Half Elf Super Warrior."""
    races, classes = [*map(titled, character.races)], [*map(titled, character.classes)]
    if character.half_breed and len(races) == 1:
        races = [message("Half {race}", race=races[0])]
    if character.super_munchkin and len(classes) == 1:
        classes = [message("Super {kind}", kind=classes[0])]
    return joined([*races, *classes])


def features(character: Character, item: Item) -> Phrase:
    idle = message("adds nothing now") if character.is_barred_from(item) else None
    said = [
        message("{bonus:+} bonus", bonus=item.bonus),
        message("{gold:,} gold", gold=item.gold),
        SLOTS[item.slot][1] if item.slot else None,
        message("big") if item.big else None,
        message("{kind} only", kind=titled(item.only)) if item.only else None,
        message("used with a cheat") if item.cheat else None,
        idle if item.equipped else message("put away"),
    ]
    return joined(said, ", ")


def problem(found: ItemProblem) -> Phrase:
    said = {
        "headgear": plural(
            "{count} piece of headgear, and the limit is 1",
            "{count} pieces of headgear, and the limit is 1",
            found.count,
        ),
        "armour": plural(
            "{count} piece of armour, and the limit is 1", "{count} pieces of armour, and the limit is 1", found.count
        ),
        "footgear": plural(
            "{count} piece of footgear, and the limit is 1",
            "{count} pieces of footgear, and the limit is 1",
            found.count,
        ),
        "hands": plural(
            "{count} hand in use, and the limit is 2", "{count} hands in use, and the limit is 2", found.count
        ),
        "big": plural("{count} big item, and the limit is 1", "{count} big items, and the limit is 1", found.count),
        "adds-nothing": message("{item} is {kind} only, so it adds nothing"),
        "meant-for-another": message("{item} is {kind} only"),
    }
    return said[found.about].given({"item": found.item, "kind": titled(found.only)})


def treasures(count: int) -> Phrase:
    return plural("{count} treasure", "{count} treasures", count)


def bribe(count: int, note: str | None) -> Phrase:
    promised: list[Text | None] = [treasures(count) if count else None, note]
    return listed(filter(None, promised)) or message("nothing")


def looting(order: Sequence[Sequence[PlayerId]], names: Names) -> Text:
    def rank(tied: Sequence[PlayerId]) -> Text:
        who = listed(names[player] for player in tied)
        return message("{players} (roll for it)", players=who) if len(tied) > 1 else who

    if len(order) < 2:
        return joined(map(rank, order))
    return message("{first}, then {rest}", first=rank(order[0]), rest=looting(order[1:], names))


def odds(needs: int) -> Phrase:
    if not 1 < needs <= 6:
        return message("Any roll escapes.") if needs <= 1 else message("No roll escapes without a card.")
    return message("Roll {needs} or more to escape.", needs=needs) if needs < 6 else message("Roll a 6 to escape.")


def would_add(adds: int, enough: bool) -> Phrase:
    return message("Adds {adds}: enough", adds=adds) if enough else message("Adds {adds}: not enough", adds=adds)
