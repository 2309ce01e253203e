"""A character's sheet, as the prompts behind its tile. They stand open and send differences."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import get_args

from companion.engine.errors import Refusal
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import counted, signed
from companion.games.munchkin.blanks import choice, number
from companion.games.munchkin.character import SEXES, Character, Item, Slot, titled
from companion.games.munchkin.character_moves import (
    GOLD_PER_LEVEL,
    Class,
    Curse,
    Die,
    Gear,
    Level,
    Lift,
    Race,
    Sell,
    SetSex,
)
from companion.games.munchkin.item_moves import Cheat, Equip, GiveItem, ListItem, LoseItem, users
from companion.games.munchkin.rules import Dungeon

REALLY_DIE = "Does your character die? You lose all your gear and items."
CARD_WINS = "Does the card say that it can win the game?"
_GOLD = [Choice(gold, f"{gold:,}") for gold in (*range(0, 2000, 100), 2000, 3000, 4000, 5000)]


def sheet(game: Dungeon, player: PlayerId, extras: Sequence[Answer]) -> Iterator[Prompt]:
    level = [Answer(signed(by), Level(player=player, by=by), repeats=True) for by in (-1, 1)]
    if game.players[player].level == game.goal - 1:
        level.append(Answer("Win with a card", Level(player=player, by=1, wins=True), confirm=CARD_WINS))
    gear = [Answer(signed(by), Gear(player=player, by=by), repeats=True) for by in (-1, 1)]
    amount = number("by", "By how much does the gear change?", -9, 10)
    gear.append(Answer("Another amount", Gear(player=player, by=0), blanks=[amount]))
    for key, answers, hint in (
        ("level", level, ""),
        ("gear", gear, ""),
        ("character", [*_character(game, player), *extras], ""),
        ("items", [*_items(game, player)], _inventory(game.players[player])),
    ):
        yield Prompt(key, key.title(), answers, hint, player, aside=True, standing=True)


def sale(game: Dungeon) -> Answer:
    """By the player whose turn it is. One who lists their items is asked which of them go."""
    character = game.players[game.active]
    if character.items:
        blanks = [
            Blank("several", ("items",), "Which listed items are sold?", _item_choices(character.items)),
            choice("gold", "How much gold do unlisted cards add?", _GOLD),
        ]
    else:
        levels = range(1, min(game.goal - character.level, 10))
        sums = (Choice(n * GOLD_PER_LEVEL, f"{n * GOLD_PER_LEVEL:,}", f"buys {counted(n, 'level')}") for n in levels)
        blanks = [choice("gold", "How much gold are the items worth, rounded down?", sums)]
    return Answer("Sell items", Sell(gold=GOLD_PER_LEVEL), blanks=blanks)


def _inventory(character: Character) -> str:
    """A line for each item, and then one for each warning."""
    items = [f"{item.name}: {character.describe(item)}" for item in character.items]
    return "\n".join([*items, *(f"Check your cards: {warning}." for warning in character.warnings())])


def _item_choices(items: Iterable[Item]) -> list[Choice]:
    return [Choice(item.number, item.name, f"{signed(item.bonus)}, {item.gold:,} gold") for item in items]


def _named(kinds: Iterable[str]) -> list[Choice]:
    return [Choice(kind, titled(kind)) for kind in kinds]


def _now(kinds: Iterable[str]) -> str:
    return ", ".join(map(titled, kinds))


def _character(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    character = game.players[player]
    classes = []
    for one in ([], *([kind] for kind in game.known_classes)):
        with suppress(Refusal):
            game.check_classes(player, one)
            classes.append(Choice(one, titled(one[0]) if one else "None"))
    which = choice("classes", "Which class?", classes)
    yield Answer("Class", Class(player=player, classes=classes[0].value), note=_now(character.classes), blanks=[which])
    two = Blank("several", ("classes",), "Which one or two?", _named(game.known_classes), fewest=1, most=2)
    yield Answer("Super Munchkin", Class(player=player, classes=character.classes, super=True), blanks=[two])
    if game.races:
        races = [Choice([], "Human"), *(Choice([race], titled(race)) for race in game.known_races)]
        which = choice("races", "Which race?", races)
        yield Answer("Race", Race(player=player, races=[]), note=_now(character.races), blanks=[which])
        two = Blank("several", ("races",), "Which one or two?", _named(game.known_races), fewest=1, most=2)
        yield Answer("Half-Breed", Race(player=player, races=character.races, half_breed=True), blanks=[two])
    if game.options.expansions:
        yield from _from_expansions(game, player)
    sexes = choice("sex", "Which sex?", _named(SEXES))
    yield Answer("Sex", SetSex(player=player, sex=None), note=character.sex or "", blanks=[sexes])
    called = Blank("text", ("name",), "What is the curse?", skip="No name")
    yield Answer("Curse", Curse(player=player, name="Curse"), blanks=[called])
    if character.curses:
        which = choice("name", "Which curse?", (Choice(curse, curse) for curse in dict.fromkeys(character.curses)))
        lift = Lift(player=player, name=character.curses[0])
        yield Answer("Lift a curse", lift, note=", ".join(character.curses[:3]), blanks=[which])
    yield Answer("Dies", Die(player=player), "harm", confirm_on_seat=REALLY_DIE)


def _from_expansions(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    """A typed class or race replaces the only one, or the second if a card allows two."""
    character = game.players[player]
    # It stands in for the name to be typed.
    unnamed = "…"
    kept: list[str] = []
    for one in character.classes if character.super_munchkin else ():
        with suppress(Refusal):
            game.check_classes(player, [one])
            kept = kept or [one]
    typed = Blank("text", ("classes", len(kept)), "What is the class called?")
    move = Class(player=player, classes=[*kept, unnamed], super=character.super_munchkin)
    yield Answer("Another class", move, blanks=[typed])
    kept = character.races[:1] if character.half_breed else []
    typed = Blank("text", ("races", len(kept)), "What is the race called?")
    yield Answer(
        "Another race", Race(player=player, races=[*kept, unnamed], half_breed=character.half_breed), blanks=[typed]
    )


def _items(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    only = choice("only", "Who may use it?", _named(users(game)), "Anyone")
    if game.options.expansions:
        only = Blank("text", ("only",), "Which class or race may use it?", skip="Anyone")
    blanks = [
        Blank("text", ("name",), "What is it called?", skip="No name"),
        number("bonus", "What is its bonus?", 0, 10),
        choice("gold", "How much gold is it worth?", _GOLD),
        choice("slot", "Where does it go?", _named(get_args(Slot)), "Nowhere"),
        choice("big", "Is it big?", [Choice(False, "Small"), Choice(True, "Big")]),
        only,
    ]
    yield Answer("List an item", ListItem(player=player), note="adds its bonus to gear", blanks=blanks)
    items = game.players[player].items
    for label, equipped in (("Equip", True), ("Put away", False)):
        if some := [item for item in items if item.equipped != equipped]:
            move = Equip(player=player, item=some[0].number, equipped=equipped)
            yield Answer(label, move, blanks=[choice("item", "Which item?", _item_choices(some))])
    restricted = [item for item in items if item.only and (item.cheat or not game.players[player].is_a(item.only))]
    for label, cheat in (("Use with a cheat", True), ("Remove a cheat", False)):
        if some := [item for item in restricted if bool(item.cheat) != cheat]:
            marked = Cheat(player=player, item=some[0].number, cheat=cheat)
            yield Answer(label, marked, blanks=[choice("item", "Which item?", _item_choices(some))])
    if items:
        which = choice("item", "Which item?", _item_choices(items))
        yield Answer("Lose", LoseItem(player=player, item=items[0].number), blanks=[which])
        if others := [other for other in game.living if other != player]:
            give = GiveItem(player=player, item=items[0].number, to=others[0])
            yield Answer("Give", give, blanks=[which, choice("to", "To whom?", game.choices(others))])
    if items and player == game.turn:
        yield sale(game)
