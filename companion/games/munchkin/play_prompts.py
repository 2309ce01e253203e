"""The questions of the moment: the turn, the fight, running away, and what follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt, Wait
from companion.engine.words import counted, listed, signed
from companion.games.munchkin import display
from companion.games.munchkin.character_moves import GOLD_PER_LEVEL, Die, EndTurn, Gear, Level, Sell
from companion.games.munchkin.combat import WINDOW_SECONDS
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
    Side,
)
from companion.games.munchkin.rules import Dungeon
from companion.games.munchkin.sheet_prompts import choice, number

MONSTER = (number("level", "The monster's level?", 1, 20), number("treasures", "Its treasures?", 0, 9))
NEWCOMER = (*MONSTER, number("levels", "Levels for killing it?", 1, 3))
# A phone throws these in with one tap.
ONE_SHOTS = (1, 2, 3, 4, 5)


def turn(game: Dungeon) -> Prompt:
    character, steps = game.players[game.active], display.guide(game)
    answers = [
        Answer("Fight", Fight(level=1, treasures=1), "main", blanks=MONSTER),
        # A button of its own, so that the big monsters cost no extra tap.
        Answer("Big fight", Fight(level=1, treasures=1, levels=2), note="2 levels", blanks=MONSTER),
        Answer("End turn", EndTurn(), "main"),
        Answer("Other reward", Fight(level=1, treasures=1), "minor", blanks=NEWCOMER),
    ]
    if game.fought:
        answers[:] = [answers[2], replace(answers[3], label="Fight again")]
    if not character.dead:
        answers.append(_sale(game))
    if len(steps) == 1:
        return Prompt(
            "turn", f"{character.name}'s turn is ending", answers, steps[0], game.turn, to_owner="Your turn is ending"
        )
    question = f"{character.name}: {steps[0][0].lower()}{steps[0][1:-1]}"
    return Prompt("turn", question, answers, steps[1], game.turn, to_owner=steps[0][:-1])


def _sale(game: Dungeon) -> Answer:
    levels = range(1, min(game.goal - game.players[game.active].level, 10))
    sums = (Choice(count * GOLD_PER_LEVEL, f"{count * GOLD_PER_LEVEL:,}", counted(count, "level")) for count in levels)
    return Answer("Sell", Sell(gold=GOLD_PER_LEVEL), "minor", blanks=[choice("gold", "For at least how much?", sums)])


def fight(game: Dungeon, extras: Sequence[Answer]) -> Iterator[Prompt]:
    combat = game.current
    numbers = [monster.number for monster in combat.monsters]
    enhancer = [
        *_which(game, numbers),
        number("by", "What does the enhancer add?", -5, 10),
        number("treasures", "And to its treasure?", -2, 3),
    ]
    cards = [
        Answer("Enhancer", Enhance(monster=numbers[0], by=5), blanks=enhancer),
        Answer("Add a monster", AddMonster(level=1, treasures=1), blanks=NEWCOMER),
        *extras,
    ]
    shots = [_any_shot("party", "Party"), _any_shot("monsters", "Monsters")]
    yield Prompt("interfere", "Does anyone interfere?", [*shots, *cards], standing=True)

    kill, others = Answer("Kill", Kill(), "main", wait=Wait(WINDOW_SECONDS, combat.changes)), _fighters_answers(game)
    yield Prompt("fight", display.standing(game), [replace(kill, explain=True), *others], display.worth(game))
    # On a phone Kill comes last, so that Run away never slides into its place.
    yield Prompt("fight", display.standing(game), [*others, kill], display.worth(game), combat.fighter, seat_only=True)
    for player in game.living:
        yield from _throwing_in(game, player, [replace(card, style="minor") for card in cards])


def _fighters_answers(game: Dungeon) -> list[Answer]:
    combat = game.current
    answers = [Answer("Run away", Run(), "harm" if game.short_by(combat.party) else "plain")]
    if helpers := game.could_help():
        who = (Choice(game.name(other), game.name(other), display.help_note(game, other)) for other in helpers)
        answers.append(Answer("Get help", Help(player=helpers[0]), blanks=[choice("player", "Who helps?", who)]))
    if combat.helper:
        terms = [
            number("treasures", "How many treasures?", 0, min(combat.treasures, 20)),
            Blank("text", ("note",), "Anything else?", skip="Nothing else"),
        ]
        answers.append(Answer("Bribe", NoteBribe(), blanks=terms))
        answers.append(Answer("Drop help", Help(player=None), "minor"))
    numbers = [monster.number for monster in combat.monsters]
    return [*answers, Answer("Monster leaves", Remove(monster=numbers[0]), "minor", blanks=_which(game, numbers))]


def _any_shot(side: Side, label: str) -> Answer:
    return Answer(label, Boost(side=side, by=1), blanks=[number("by", f"What does it add to the {side}?", -5, 10)])


def _throwing_in(game: Dungeon, player: PlayerId, cards: Sequence[Answer]) -> Iterator[Prompt]:
    """A row of one-shots for each side, on a player's phone."""

    def shots(side: Side) -> list[Answer]:
        return [*(Answer(signed(by), Boost(side=side, by=by)) for by in ONE_SHOTS), _any_shot(side, "…")]

    combat = game.current
    ours = f"One-shot for {'your side' if player in combat.party else listed(map(game.name, combat.party))}"
    # The fighter has the totals above already.
    question, hint = (ours, "") if player == combat.fighter else (display.standing(game), ours)
    yield Prompt("for-party", question, shots("party"), hint, player, seat_only=True, standing=True)
    theirs = [*shots("monsters"), *cards]
    yield Prompt("for-monsters", "One-shot for the monsters", theirs, owner=player, seat_only=True, standing=True)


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
    yield Prompt("chance", f"Does {game.name(first)} get away?", answers, display.odds(game, first))
    for player in () if real else runners:
        yield Prompt("chance", "Run away!", _rolls(game, player), display.odds(game, player), player, seat_only=True)


def _shown() -> Blank:
    return number("value", "What did the die show?", 1, 6)


def _rolls(game: Dungeon, player: PlayerId) -> list[Answer]:
    which = _which(game, game.current.runners[player].chased_by)
    modifier = number("modifier", "What do the cards add to this roll?", -5, 5)
    return [
        Answer("Roll", Roll(by=player), "main", f"monster {which[0].choices[0].value}" if which else ""),
        Answer("Choose or modify" if which else "With a modifier", Roll(by=player), "minor",
               blanks=[*which, modifier]),
    ]  # fmt: skip


def counters(game: Dungeon) -> Iterator[Prompt]:
    """Between fights, a phone has its own level and gear under the thumb."""
    for player in game.living:
        answers = [
            Answer(signed(by), move(player=player, by=by), note=figure)
            for figure, move in (("level", Level), ("gear", Gear))
            for by in (-1, 1)
        ]
        yield Prompt("counters", "", answers, owner=player, seat_only=True, standing=True)


def aftermath(game: Dungeon) -> Iterator[Prompt]:
    """Neither question has to be answered: the next turn clears both."""
    caught = game.caught()
    for player in caught:
        yield Prompt("bad-stuff", "Your Bad Stuff", _bad_stuff(player), owner=player, seat_only=True, standing=True)
    owing = [player for player in game.still_in if game.players[player].owes_penalty]
    for player in owing:
        sizes = [Answer(signed(by) if by else "0", Gear(player=player, by=by)) for by in range(0, -6, -1)]
        question, curses = f"What penalty do {game.name(player)}'s curses leave?", game.players[player].curses
        yield Prompt("penalty", question, sizes, listed(curses[:3]), player, aside=player != owing[0])
    if caught:
        notes = {player: game.name(player) if len(caught) > 1 else "" for player in caught}
        answers = [replace(answer, note=notes[player]) for player in caught for answer in _bad_stuff(player)]
        question = f"Bad Stuff for {listed(map(game.name, caught))}"
        yield Prompt("bad-stuff", question, answers, aside=bool(owing), standing=True)


def _bad_stuff(player: PlayerId) -> list[Answer]:
    lost = [choice("by", "How much?", (Choice(by, signed(by)) for by in range(-1, -10, -1)))]
    return [
        Answer("Lose levels", Level(player=player, by=-1), blanks=lost),
        Answer("Lose gear", Gear(player=player, by=-1), blanks=lost),
        Answer("Death", Die(player=player), "harm"),
    ]
