"""A character's sheet, as the prompts behind its tile. They stand open and send differences."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import get_args

from companion.engine.errors import Refusal
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import signed
from companion.games.munchkin.character import Item, Slot, titled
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
from companion.games.munchkin.item_moves import Equip, GiveItem, ListItem, LoseItem, users
from companion.games.munchkin.rules import Dungeon

_GOLD = [Choice(gold, f"{gold:,}") for gold in range(0, 2000, 100)]


def sheet(game: Dungeon, player: PlayerId, extras: Sequence[Answer]) -> Iterator[Prompt]:
    level = [Answer(signed(by), Level(player=player, by=by)) for by in (-1, 1)]
    if game.players[player].level == game.goal - 1:
        sure = "Does the card say that it can win the game?"
        level.append(Answer("A card gives the winning level", Level(player=player, by=1, wins=True), confirm=sure))
    gear = [Answer(signed(by), Gear(player=player, by=by)) for by in (-1, 1)]
    gear.append(Answer("More…", Gear(player=player, by=0), blanks=[number("by", "Gear changes by?", -9, 10)]))
    for key, answers in (
        ("level", level),
        ("gear", gear),
        ("character", [*_character(game, player), *extras]),
        ("items", [*_items(game, player)]),
    ):
        yield Prompt(key, key.title(), answers, owner=player, aside=True, standing=True)


def number(field: str, question: str, low: int, high: int) -> Blank:
    return Blank("number", (field,), question, low=low, high=high)


def choice(field: str, question: str, choices: Iterable[Choice], skip: str = "") -> Blank:
    return Blank("choice", (field,), question, list(choices), skip=skip)


def item_choices(items: Iterable[Item]) -> list[Choice]:
    return [Choice(item.number, item.name, f"{signed(item.bonus)}, {item.gold:,} gold") for item in items]


def _named(kinds: Iterable[str]) -> list[Choice]:
    return [Choice(kind, titled(kind)) for kind in kinds]


def _now(kinds: Iterable[str]) -> str:
    return ", ".join(map(titled, kinds))


def _character(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    character = game.players[player]
    classes = []
    for one in ([], *([kind] for kind in game.classes)):
        with suppress(Refusal):
            game.check_classes(player, one)
            classes.append(Choice(one, titled(one[0]) if one else "None"))
    which = choice("classes", "Which class?", classes)
    yield Answer("Class", Class(player=player, classes=classes[0].value), note=_now(character.classes), blanks=[which])
    two = Blank("several", ("classes",), "Which one or two?", _named(game.classes), fewest=1, most=2)
    yield Answer("Super Munchkin", Class(player=player, classes=character.classes, super=True), blanks=[two])
    if game.races:
        races = [Choice([], "Human"), *(Choice([race], titled(race)) for race in game.races)]
        which = choice("races", "Which race?", races)
        yield Answer("Race", Race(player=player, races=[]), note=_now(character.races), blanks=[which])
        two = Blank("several", ("races",), "Which one or two?", _named(game.races), fewest=1, most=2)
        yield Answer("Half-Breed", Race(player=player, races=character.races, half_breed=True), blanks=[two])
    sexes = choice("sex", "Which sex?", _named(["male", "female"]))
    yield Answer("Sex", SetSex(player=player, sex=None), note=character.sex or "", blanks=[sexes])
    called = Blank("text", ("name",), "What is the curse?", skip="No name")
    yield Answer("Curse", Curse(player=player, name="Curse"), blanks=[called])
    if character.curses:
        which = choice("name", "Which curse?", (Choice(curse, curse) for curse in dict.fromkeys(character.curses)))
        lift = Lift(player=player, name=character.curses[0])
        yield Answer("Lift a curse", lift, note=", ".join(character.curses[:3]), blanks=[which])
    yield Answer("Dies", Die(player=player), "harm")


def _items(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    blanks = [
        Blank("text", ("name",), "What is it called?", skip="No name"),
        number("bonus", "Its bonus?", 0, 10),
        choice("gold", "Its worth in gold?", _GOLD),
        choice("slot", "Where does it go?", _named(get_args(Slot)), "Nowhere"),
        choice("big", "Is it big?", [Choice(False, "Small"), Choice(True, "Big")]),
        choice("only", "Who may use it?", _named(users(game)), "Anyone"),
    ]
    yield Answer("List an item", ListItem(player=player), note="adds its bonus to gear", blanks=blanks)
    items = game.players[player].items
    for label, equipped in (("Equip", True), ("Put away", False)):
        if some := [item for item in items if item.equipped != equipped]:
            move = Equip(player=player, item=some[0].number, equipped=equipped)
            yield Answer(label, move, blanks=[choice("item", "Which item?", item_choices(some))])
    if items:
        which = choice("item", "Which item?", item_choices(items))
        yield Answer("Lose", LoseItem(player=player, item=items[0].number), blanks=[which])
        if others := [other for other in game.living if other != player]:
            give = GiveItem(player=player, item=items[0].number, to=others[0])
            yield Answer("Give", give, blanks=[which, choice("to", "To whom?", game.choices(others))])
    if items and player == game.turn:
        sale = [
            Blank("several", ("items",), "Which items?", item_choices(items), fewest=1),
            choice("gold", "And how much gold from the hand?", _GOLD),
        ]
        yield Answer("Sell items", Sell(gold=GOLD_PER_LEVEL, items=[]), blanks=sale)
