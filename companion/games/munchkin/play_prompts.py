"""The questions of the moment: the turn, the fight, running away, and what follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt, Wait
from companion.engine.words import listed, signed
from companion.games.munchkin import display
from companion.games.munchkin.blanks import DIE_FACE, MONSTER, NEWCOMER, choice, number, which_monster
from companion.games.munchkin.character_moves import Die, EndTurn, Gear, Level
from companion.games.munchkin.combat import WINDOW_SECONDS
from companion.games.munchkin.combat_moves import AddMonster, Boost, Enhance, Fight, Help, Kill, NoteBribe, Side
from companion.games.munchkin.rules import Dungeon
from companion.games.munchkin.running_moves import Roll, Run
from companion.games.munchkin.sheet_prompts import REALLY_DIE, sale

# A phone throws these in with one tap.
ONE_SHOTS = (1, 2, 3, 4, 5)


def turn(game: Dungeon) -> Prompt:
    character, steps = game.players[game.active], display.guide(game)
    end = Answer("End turn", EndTurn(), "main")
    if game.fought:
        answers = [end, Answer("Fight again", Fight(level=1, treasures=1), "minor", blanks=NEWCOMER)]
    else:
        answers = [
            Answer("Fight", Fight(level=1, treasures=1), "main", "for 1 level", blanks=MONSTER),
            # A button of its own, so that the big monsters cost no extra tap.
            Answer("Fight for 2 levels", Fight(level=1, treasures=1, levels=2), blanks=MONSTER),
            end,
        ]
    if not character.dead:
        answers.append(replace(sale(game), style="minor"))
    if len(steps) == 1:
        return Prompt(
            "turn", f"{character.name}'s turn is ending", answers, steps[0], game.turn, to_owner="Your turn is ending"
        )
    question = f"{character.name}: {steps[0][0].lower()}{steps[0][1:-1]}"
    return Prompt("turn", question, answers, steps[1], game.turn, to_owner=steps[0][:-1])


def fight(game: Dungeon, extras: Sequence[Answer]) -> Iterator[Prompt]:
    combat = game.current
    numbers = [monster.number for monster in combat.monsters]
    enhancer = [
        *which_monster(game, numbers),
        number("by", "What does the enhancer add?", -5, 10),
        number("treasures", "How many treasures does it add?", -2, 3),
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
            number("treasures", "How many treasures is the helper promised?", 0, min(combat.treasures, 20)),
            Blank("text", ("note",), "Is anything else promised?", skip="Nothing else"),
        ]
        answers.append(Answer("Bribe", NoteBribe(), blanks=terms))
    return answers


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


def running(game: Dungeon) -> Iterator[Prompt]:
    """The referee takes one runner at a time, so that Bad Stuff is entered as it happens."""
    runners = [request.by for request in game.requests() if request.by]
    first, real = runners[0], game.options.real_chance
    which = which_monster(game, game.current.runners[first].chased_by)
    if real:
        answers = [
            Answer("Escaped", Roll(by=first, escaped=True), "main", blanks=which),
            Answer("Caught", Roll(by=first, escaped=False), "harm", blanks=which),
            replace(_roll(game, first), label="Let the app roll", style="minor"),
        ]
    else:
        shown = Answer("We rolled a real one", Roll(by=first, value=1), "minor", blanks=[*which, DIE_FACE])
        answers = [_roll(game, first), shown]
    yield Prompt("chance", f"Does {game.name(first)} get away?", answers, display.odds(game, first))
    for player in () if real else runners:
        yield Prompt("chance", "Run away!", [_roll(game, player)], display.odds(game, player), player, seat_only=True)


def _roll(game: Dungeon, player: PlayerId) -> Answer:
    monster = game.among_several(game.current.runners[player].chased_by[0])
    return Answer("Roll", Roll(by=player), "main", f"for monster {monster}" if monster else "")


def counters(game: Dungeon) -> Iterator[Prompt]:
    """Between fights, a phone has its own level and gear under the thumb."""
    for player in game.living:
        answers = [
            Answer(signed(by), move(player=player, by=by), note=figure, repeats=True)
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
    lost = [choice("by", "How much is lost?", (Choice(by, signed(by)) for by in range(-1, -10, -1)))]
    return [
        Answer("Lose levels", Level(player=player, by=-1), blanks=lost),
        Answer("Lose gear", Gear(player=player, by=-1), blanks=lost),
        Answer("Death", Die(player=player), "harm", confirm_on_seat=REALLY_DIE),
    ]
