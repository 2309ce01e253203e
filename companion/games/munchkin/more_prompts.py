"""The rare moves, which every screen keeps behind one button: mostly cards that bend a fight."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice, Prompt
from companion.games.munchkin.blanks import DIE_FACE, NEWCOMER, choice, number, which_monster
from companion.games.munchkin.character_moves import Level
from companion.games.munchkin.combat_moves import Fight, HandOver, Help, Remove
from companion.games.munchkin.rules import Dungeon
from companion.games.munchkin.running_moves import Escape, Reroll, Roll
from companion.games.munchkin.sheet_prompts import CARD_WINS

# A key for each part of a turn, so that a late tap cannot land in the next one.
MORE_KEYS = IN_THE_TURN, IN_A_FIGHT, WHILE_RUNNING = "more-turn", "more-fight", "more-running"


def more(game: Dungeon) -> Iterator[Prompt]:
    """A phone is left with those of the answers that are its player's to give."""
    if game.combat is None:
        key = IN_THE_TURN
        answers = [Answer("Fight for 3 or more levels", Fight(level=1, treasures=1), blanks=NEWCOMER)] * (
            not game.fought
        )
    elif game.combat.running:
        key, answers = WHILE_RUNNING, [*_running(game)]
    else:
        key, answers = IN_A_FIGHT, [*_fighting(game)]
    answers = [*_second_rolls(game), *answers]
    yield Prompt(key, "More moves", [*answers, *_several_levels(game)], aside=True)
    for player in game.living:
        own = [*answers, *_shared_win(game, player)]
        yield Prompt(key, "More moves", own, owner=player, seat_only=True, to_owner="More", aside=True)


def _fighting(game: Dungeon) -> Iterator[Answer]:
    combat = game.current
    numbers = [monster.number for monster in combat.monsters]
    which = which_monster(game, numbers)
    slay = Answer("Kill a monster with a card", Remove(monster=numbers[0], slain=True), blanks=which)
    if which:
        yield replace(slay, note="It pays only if the fight is won")
    else:
        # This is a kill without the countdown, so a person vouches that the table has had its chance.
        yield replace(
            slay, note="This wins the fight", confirm="This wins the fight. Has everyone finished interfering?"
        )
    yield _send_away(game)
    leaves = Remove(monster=numbers[0], leaves_treasure=True)
    yield Answer("Send it away and keep its treasure", leaves, note="It gives no level", blanks=which)
    if others := [other for other in game.living if other != combat.fighter]:
        who = choice("player", "Who takes over the fight?", game.choices(others))
        yield Answer(
            "Hand the fight to another player",
            HandOver(player=others[0]),
            note="The turn stays where it is",
            blanks=[who],
        )
    if combat.helper:
        yield Answer("Fight on without the helper", Help(player=None), note=game.name(combat.helper))


def _send_away(game: Dungeon) -> Answer:
    numbers = [monster.number for monster in game.current.monsters]
    note = "Nobody rolls for it" if game.current.running else "It gives no level and no treasure"
    return Answer("Send a monster away", Remove(monster=numbers[0]), note=note, blanks=which_monster(game, numbers))


def _running(game: Dungeon) -> Iterator[Answer]:
    modifier = number("modifier", "What do the cards add to this roll?", -5, 5)
    for player, runner in game.current.runners.items():
        if not runner.chased_by:
            continue
        name, which = game.name(player), which_monster(game, runner.chased_by)
        yield Answer("Escape with a card", Escape(by=player), note=name, blanks=which)
        if game.options.real_chance:
            yield Answer(
                "Roll with a modifier", Roll(by=player, value=1), note=name, blanks=[*which, modifier, DIE_FACE]
            )
            continue
        yield Answer("Roll with a modifier", Roll(by=player), note=name, blanks=[*which, modifier])
        if which:
            yield Answer("Choose which monster to roll for", Roll(by=player), note=name, blanks=which)
    yield _send_away(game)


def _second_rolls(game: Dungeon) -> Iterator[Answer]:
    for player in game.caught():
        yield Answer("Take back the failed roll", Reroll(by=player), note=game.name(player))


def _several_levels(game: Dungeon) -> Iterator[Answer]:
    if len(game.living) < 2:
        return
    blanks = [Blank("several", ("players",), "Who goes up a level?", game.choices(game.living), fewest=1)]
    if game.one_level_short():
        blanks.append(choice("wins", CARD_WINS, [Choice(True, "Yes"), Choice(False, "No")]))
    yield Answer(
        "Give several players a level", Level(players=game.living, by=1), note="One card does it for all", blanks=blanks
    )


def _shared_win(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    near = game.one_level_short()
    if player in near and len(near) > 1:
        who = Blank("several", ("players",), "Who wins, yourself included?", game.choices(near), fewest=2)
        move, blanks = Level(players=near, by=1, wins=True), [who] * (len(near) > 2)
        yield Answer("Win together with one card", move, blanks=blanks, confirm=CARD_WINS)
