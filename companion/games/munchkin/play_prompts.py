"""The questions of the moment: the turn, the fight, running away, and what follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.engine.words import counted, listed, signed
from companion.games.munchkin import display
from companion.games.munchkin.character_moves import GOLD_PER_LEVEL, Die, EndTurn, Gear, Level, Sell
from companion.games.munchkin.combat_moves import (
    AddMonster,
    Boost,
    Enhance,
    Fight,
    Help,
    Kill,
    NoteBribe,
    Remove,
    Roll,
    Run,
)
from companion.games.munchkin.rules import Dungeon
from companion.games.munchkin.sheet_prompts import choice, item_choices, number

MONSTER = (number("level", "The monster's level?", 1, 20), number("treasures", "Its treasures?", 0, 9))
NEWCOMER = (*MONSTER, number("levels", "Levels for killing it?", 1, 3))


def turn(game: Dungeon) -> Prompt:
    character, steps = game.players[game.active], display.guide(game)
    answers = [
        Answer("Fight", Fight(level=1, treasures=1), "plain" if game.fought else "main", blanks=MONSTER),
        # A button of its own, so that the big monsters cost no extra tap.
        Answer("Big fight", Fight(level=1, treasures=1, levels=2), note="worth 2 levels", blanks=MONSTER),
        Answer("End turn", EndTurn(), "main"),
        Answer("Another reward", Fight(level=1, treasures=1), "minor", blanks=NEWCOMER),
    ]
    if not character.dead:
        answers += _sales(game)
    if len(steps) == 1:
        return Prompt("turn", f"{character.name}'s turn is ending", answers, steps[0], game.turn)
    question = f"{character.name}: {steps[0][0].lower()}{steps[0][1:-1]}"
    return Prompt("turn", question, answers, steps[1], game.turn, to_owner=steps[0][:-1])


def _sales(game: Dungeon) -> Iterator[Answer]:
    character = game.players[game.active]
    levels = range(1, min(game.goal - character.level, 10))
    sums = (Choice(count * GOLD_PER_LEVEL, f"{count * GOLD_PER_LEVEL:,}", counted(count, "level")) for count in levels)
    yield Answer("Sell", Sell(gold=GOLD_PER_LEVEL), "minor", blanks=[choice("gold", "For at least how much?", sums)])
    if character.items:
        blanks = [
            Blank("several", ("items",), "Which items?", item_choices(character.items), fewest=1),
            Blank("money", ("gold",), "And how much gold from the hand?", high=9999),
        ]
        yield Answer("Sell listed items", Sell(gold=GOLD_PER_LEVEL, items=[]), "minor", blanks=blanks)


def fight(game: Dungeon, extras: Sequence[Answer]) -> Iterator[Prompt]:
    combat = game.current
    losing = game.short_by(combat.party) > 0
    answers = [Answer("Kill", Kill(), "main", explain=True), Answer("Run away", Run(), "harm" if losing else "plain")]
    if helpers := game.could_help():
        who = (Choice(game.name(other), game.name(other), display.help_note(game, other)) for other in helpers)
        answers.append(Answer("Get help", Help(player=helpers[0]), blanks=[choice("player", "Who helps?", who)]))
    if combat.helper:
        terms = [
            number("treasures", "How many treasures?", 0, min(combat.treasures, 20)),
            Blank("text", ("note",), "Anything else?", skip="Nothing else"),
        ]
        answers.append(Answer("Note the bribe", NoteBribe(), blanks=terms))
        answers.append(Answer(f"{game.name(combat.helper)} stops helping", Help(player=None), "minor"))
    numbers = [monster.number for monster in combat.monsters]
    answers.append(Answer("A monster leaves", Remove(monster=numbers[0]), "minor", blanks=_which(game, numbers)))
    worth = f"Worth {counted(combat.levels, 'level')} and {counted(combat.treasures, 'treasure')}."
    yield Prompt("fight", display.standing(game), answers, worth, combat.fighter)

    size = [number("by", "By how much?", -5, 10)]
    enhancer = [*_which(game, numbers), number("by", "By how much?", -10, 10), number("treasures", "Treasure?", -2, 3)]
    throws = [
        Answer("Party", Boost(side="party", by=1), note="one-shot", blanks=size),
        Answer("Monsters", Boost(side="monsters", by=1), note="one-shot", blanks=size),
        Answer("Enhancer", Enhance(monster=numbers[0], by=5), blanks=enhancer),
        Answer("Another monster joins", AddMonster(level=1, treasures=1), "minor", blanks=NEWCOMER),
    ]
    yield Prompt("interfere", "Does anyone interfere?", [*throws, *extras], standing=True)
    for player in game.living:
        hint = "" if player == combat.fighter else display.standing(game)
        yield Prompt("interfere", "Throw something in", throws, hint, player, seat_only=True, standing=True)


def _which(game: Dungeon, numbers: Sequence[int]) -> list[Blank]:
    monsters = map(game.current.monster, numbers)
    choices = [Choice(monster.number, f"Monster {monster.number}", f"level {monster.level}") for monster in monsters]
    return [choice("monster", "Which monster?", choices)] if len(choices) > 1 else []


def running(game: Dungeon) -> Iterator[Prompt]:
    """The referee takes one runner at a time, so that Bad Stuff is entered as it happens."""
    runners = [request.by for request in game.requests() if request.by]
    first, real = runners[0], game.options.real_chance
    rolls = _rolls(game, first)
    which = _which(game, game.current.runners[first].chased_by)
    if real:
        answers = [
            Answer("Escaped", Roll(by=first, escaped=True), "main", blanks=which),
            Answer("Caught", Roll(by=first, escaped=False), "harm", blanks=which),
            replace(rolls[1], move=Roll(by=first, value=1), blanks=[*rolls[1].blanks, _shown()]),
            replace(rolls[0], label="Let the app roll", style="minor"),
        ]
    else:
        answers = [*rolls, Answer("We rolled a real one", Roll(by=first, value=1), "minor", blanks=[*which, _shown()])]
    yield Prompt("chance", f"Does {game.name(first)} get away?", answers, _odds(game, first))
    for player in () if real else runners:
        yield Prompt("chance", "Run away!", _rolls(game, player), _odds(game, player), player, seat_only=True)


def _shown() -> Blank:
    return number("value", "What did the die show?", 1, 6)


def _rolls(game: Dungeon, player: PlayerId) -> list[Answer]:
    which = _which(game, game.current.runners[player].chased_by)
    modifier = number("modifier", "What do the cards add to this roll?", -5, 5)
    return [
        Answer("Roll", Roll(by=player), "main", f"monster {which[0].choices[0].value}" if which else ""),
        Answer("Another monster or a modifier" if which else "With a modifier", Roll(by=player), "minor",
               blanks=[*which, modifier]),
    ]  # fmt: skip


def _odds(game: Dungeon, player: PlayerId) -> str:
    needs = game.needs(player)
    if not 1 < needs <= 6:
        return "Any roll escapes." if needs <= 1 else "No roll escapes without a modifier."
    return f"{needs}{' or more' * (needs < 6)} escapes: {7 - needs} in 6."


def aftermath(game: Dungeon) -> Iterator[Prompt]:
    """Neither question has to be answered: the next turn clears both."""
    caught = game.caught()
    for player in caught:
        yield Prompt("bad-stuff", "Your Bad Stuff", _bad_stuff(player), owner=player, seat_only=True, standing=True)
    owing = [player for player in game.still_in if game.players[player].owes_penalty]
    for player in owing:
        sizes = [Answer(signed(by) if by else "None", Gear(player=player, by=by)) for by in range(0, -6, -1)]
        question, curses = f"What penalty do {game.name(player)}'s curses leave?", game.players[player].curses
        yield Prompt("penalty", question, sizes, listed(curses[:3]), player, aside=player != owing[0])
    if caught:
        notes = {player: game.name(player) if len(caught) > 1 else "" for player in caught}
        answers = [replace(answer, note=notes[player]) for player in caught for answer in _bad_stuff(player)]
        question = f"Bad Stuff for {listed(map(game.name, caught))}"
        yield Prompt("bad-stuff", question, answers, aside=bool(owing), standing=True)


def _bad_stuff(player: PlayerId) -> list[Answer]:
    lost = [choice("by", "How much?", (Choice(by, signed(by)) for by in range(-1, -11, -1)))]
    return [
        Answer("Lose levels", Level(player=player, by=-1), blanks=lost),
        Answer("Lose gear", Gear(player=player, by=-1), blanks=lost),
        Answer("Death", Die(player=player), "harm"),
    ]
