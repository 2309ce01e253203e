"""A character's sheet, as answers. Their prompts stand open, so they send differences."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from companion.engine import messages
from companion.engine.errors import Refusal
from companion.engine.messages import Phrase, in_context, joined, message, plural, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice
from companion.games.munchkin import words
from companion.games.munchkin.moves.character import (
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
from companion.games.munchkin.moves.items import Cheat, Equip, GiveItem, ListItem, LoseItem, users
from companion.games.munchkin.prompts.blanks import choice, number
from companion.games.munchkin.state import SEXES, Character, Dungeon, Item

_GOLD = [Choice(gold, messages.number(gold, ",")) for gold in (*range(0, 2000, 100), 2000, 3000, 4000, 5000)]


def _steps(move: type[Level | Gear], player: PlayerId) -> list[Answer]:
    figure = message("level") if move is Level else message("gear")
    return [Answer(signed(by), move(player=player, by=by), note=figure, repeats=True) for by in (-1, 1)]


def counters(player: PlayerId) -> list[Answer]:
    return [*_steps(Level, player), *_steps(Gear, player)]


def level(game: Dungeon, player: PlayerId) -> list[Answer]:
    answers = _steps(Level, player)
    if game.players[player].level == game.goal - 1:
        winning = Level(player=player, by=1, wins=True)
        answers.append(Answer(message("Win with a card"), winning, confirm=words.CARD_WINS))
    return answers


def gear(player: PlayerId) -> list[Answer]:
    amount = number("by", message("By how much does the gear change?"), -9, 10)
    return [*_steps(Gear, player), Answer(message("Change gear by more"), Gear(player=player, by=0), blanks=[amount])]


def sale(game: Dungeon) -> Answer:
    """By the player whose turn it is. One who lists their items is asked which of them go."""
    character = game.players[game.active]
    if character.items:
        blanks = [
            Blank("several", ("items",), message("Which listed items are sold?"), _item_choices(character.items)),
            choice("gold", message("How much gold do unlisted cards add?"), _GOLD),
        ]
    else:
        prices = {levels: levels * GOLD_PER_LEVEL for levels in range(1, min(game.goal - character.level, 10))}
        sums = (
            Choice(gold, messages.number(gold, ","), plural("buys {count} level", "buys {count} levels", levels))
            for levels, gold in prices.items()
        )
        blanks = [choice("gold", message("How much gold are the items worth, rounded down?"), sums)]
    return Answer(message("Sell items"), Sell(gold=GOLD_PER_LEVEL), blanks=blanks)


def inventory(character: Character) -> Phrase:
    """A line for each item, and then one for each warning."""
    lines = (joined([item.name, words.features(character, item)], ": ") for item in character.items)
    warnings = (message("Check your cards: {warning}.", warning=words.problem(p)) for p in character.item_problems())
    return joined([*lines, *warnings], "\n")


def _item_choices(items: Iterable[Item]) -> list[Choice]:
    return [Choice(it.number, it.name, message("{by:+}, {gold:,} gold", by=it.bonus, gold=it.gold)) for it in items]


def _named(kinds: Iterable[str]) -> list[Choice]:
    return [Choice(kind, words.titled(kind)) for kind in kinds]


def _now(kinds: Iterable[str]) -> Phrase:
    return joined(map(words.titled, kinds), ", ")


def character(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    character = game.players[player]
    classes = []
    for one in ([], *([kind] for kind in game.known_classes)):
        with suppress(Refusal):
            game.check_classes(player, one)
            classes.append(Choice(one, words.titled(one[0]) if one else in_context("no class", "None")))
    which = choice("classes", message("Which class?"), classes)
    yield Answer(
        message("Class"), Class(player=player, classes=classes[0].value), note=_now(character.classes), blanks=[which]
    )
    two = Blank(
        "several", ("classes",), message("Which one or two classes?"), _named(game.known_classes), fewest=1, most=2
    )
    yield Answer(message("Super Munchkin"), Class(player=player, classes=character.classes, super=True), blanks=[two])
    if game.races:
        races = [Choice([], message("Human")), *(Choice([race], words.titled(race)) for race in game.known_races)]
        which = choice("races", message("Which race?"), races)
        yield Answer(message("Race"), Race(player=player, races=[]), note=_now(character.races), blanks=[which])
        two = Blank(
            "several", ("races",), message("Which one or two races?"), _named(game.known_races), fewest=1, most=2
        )
        yield Answer(message("Half-Breed"), Race(player=player, races=character.races, half_breed=True), blanks=[two])
    if game.options.expansions:
        yield from _from_expansions(game, player)
    sexes = choice("sex", message("Which sex?"), _named(SEXES))
    yield Answer(
        message("Sex"), SetSex(player=player, sex=None), note=words.SEXES.get(character.sex or "", ""), blanks=[sexes]
    )
    called = Blank("text", ("name",), message("What is the curse?"), skip=message("No name"))
    yield Answer(message("Add a curse"), Curse(player=player, name=str(words.UNNAMED_CURSE)), blanks=[called])
    if character.curses:
        which = choice(
            "name",
            message("Which curse?"),
            (Choice(curse, words.curse(curse)) for curse in dict.fromkeys(character.curses)),
        )
        lift = Lift(player=player, name=character.curses[0])
        yield Answer(
            message("Lift a curse"), lift, note=joined(map(words.curse, character.curses[:3]), ", "), blanks=[which]
        )
    yield Answer(message("The character dies"), Die(player=player), "harm", confirm_on_seat=words.REALLY_DIE)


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
    typed = Blank("text", ("classes", len(kept)), message("What is the class called?"))
    move = Class(player=player, classes=[*kept, unnamed], super=character.super_munchkin)
    yield Answer(message("Another class"), move, blanks=[typed])
    kept = character.races[:1] if character.half_breed else []
    typed = Blank("text", ("races", len(kept)), message("What is the race called?"))
    yield Answer(
        message("Another race"),
        Race(player=player, races=[*kept, unnamed], half_breed=character.half_breed),
        blanks=[typed],
    )


def items(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    only = choice("only", message("Who may use it?"), _named(users(game)), message("Anyone"))
    if game.options.expansions:
        only = Blank("text", ("only",), message("Which class or race may use it?"), skip=message("Anyone"))
    slots = [Choice(slot, label) for slot, (label, _) in words.SLOTS.items()]
    blanks = [
        Blank("text", ("name",), message("What is it called?"), skip=message("No name")),
        number("bonus", message("What is its bonus?"), 0, 10),
        choice("gold", message("How much gold is it worth?"), _GOLD),
        choice("slot", message("Where is it worn or held?"), slots, message("None of these")),
        choice("big", message("Is it big?"), [Choice(False, message("Small")), Choice(True, message("Big"))]),
        only,
    ]
    yield Answer(message("Add an item"), ListItem(player=player), note=message("adds its bonus to gear"), blanks=blanks)
    items = game.players[player].items
    for label, equipped in ((message("Equip an item"), True), (message("Put an item away"), False)):
        if some := [item for item in items if item.equipped != equipped]:
            move = Equip(player=player, item=some[0].number, equipped=equipped)
            yield Answer(label, move, blanks=[choice("item", message("Which item?"), _item_choices(some))])
    restricted = [item for item in items if item.only and (item.cheat or not game.players[player].is_a(item.only))]
    for label, cheat in ((message("Use with a cheat"), True), (message("Remove a cheat"), False)):
        if some := [item for item in restricted if bool(item.cheat) != cheat]:
            marked = Cheat(player=player, item=some[0].number, cheat=cheat)
            yield Answer(label, marked, blanks=[choice("item", message("Which item?"), _item_choices(some))])
    if items:
        which = choice("item", message("Which item?"), _item_choices(items))
        yield Answer(message("Lose an item"), LoseItem(player=player, item=items[0].number), blanks=[which])
        if others := [other for other in game.living if other != player]:
            give = GiveItem(player=player, item=items[0].number, to=others[0])
            yield Answer(
                message("Give an item away"),
                give,
                blanks=[which, choice("to", message("To whom?"), game.choices(others))],
            )
    if items and player == game.turn:
        yield sale(game)
