"""The rare moves, which every screen keeps behind one button: mostly cards that bend a fight."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice
from companion.games.munchkin import words
from companion.games.munchkin.moves.character import Level
from companion.games.munchkin.moves.combat import Fight, HandOver, Remove
from companion.games.munchkin.moves.helping import Help
from companion.games.munchkin.moves.running import Escape, Reroll, Roll
from companion.games.munchkin.prompts.blanks import DIE_FACE, NEWCOMER, choice, number, which_monster
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.state import Dungeon


def key(game: Dungeon) -> Ask:
    if game.combat is None:
        return Ask.MORE_IN_THE_TURN
    return Ask.MORE_WHILE_RUNNING if game.combat.running else Ask.MORE_IN_A_FIGHT


def rare(game: Dungeon) -> Iterator[Answer]:
    for player in game.caught():
        yield Answer(message("Take back the failed roll"), Reroll(by=player), note=game.name(player))
    if game.combat:
        yield from _running(game) if game.combat.running else _fighting(game)
    elif not game.fought:
        yield Answer(message("Fight for 3 or more levels"), Fight(level=1, treasures=1), blanks=NEWCOMER)


def _fighting(game: Dungeon) -> Iterator[Answer]:
    combat = game.current
    numbers = [monster.number for monster in combat.monsters]
    which = which_monster(game, numbers)
    slay = Answer(message("Kill a monster with a card"), Remove(monster=numbers[0], slain=True), blanks=which)
    if which:
        yield replace(slay, note=message("Its reward counts only if the fight is won"))
    else:
        # This is a kill without the countdown, so a person vouches that the table has had its chance.
        yield replace(
            slay,
            note=message("This wins the fight"),
            confirm=message("This wins the fight. Has everyone finished interfering?"),
        )
    yield _send_away(game)
    leaves = Remove(monster=numbers[0], leaves_treasure=True)
    yield Answer(message("Send it away and keep its treasure"), leaves, note=message("It gives no level"), blanks=which)
    if others := [other for other in game.living if other != combat.fighter]:
        who = choice("player", message("Who takes over the fight?"), game.choices(others))
        yield Answer(
            message("Hand the fight to another player"),
            HandOver(player=others[0]),
            note=message("The turn stays where it is"),
            blanks=[who],
        )
    if combat.helper:
        yield Answer(message("Fight on without the helper"), Help(player=None), note=game.name(combat.helper))


def _send_away(game: Dungeon) -> Answer:
    numbers = [monster.number for monster in game.current.monsters]
    note = message("Nobody rolls for it") if game.current.running else message("It gives no level and no treasure")
    return Answer(
        message("Send a monster away"), Remove(monster=numbers[0]), note=note, blanks=which_monster(game, numbers)
    )


def _running(game: Dungeon) -> Iterator[Answer]:
    modifier = number("modifier", message("What do the cards add to this roll?"), -5, 5)
    for player, runner in game.current.runners.items():
        if not runner.chased_by:
            continue
        name, which = game.name(player), which_monster(game, runner.chased_by)
        yield Answer(message("Escape with a card"), Escape(by=player), note=name, blanks=which)
        if game.options.real_chance:
            yield Answer(
                message("Roll with a modifier"),
                Roll(by=player, value=1),
                note=name,
                blanks=[*which, modifier, DIE_FACE],
            )
            continue
        yield Answer(message("Roll with a modifier"), Roll(by=player), note=name, blanks=[*which, modifier])
        if which:
            yield Answer(message("Choose which monster to roll for"), Roll(by=player), note=name, blanks=which)
    yield _send_away(game)


def several_levels(game: Dungeon) -> Iterator[Answer]:
    if len(game.living) < 2:
        return
    blanks = [Blank("several", ("players",), message("Who goes up a level?"), game.choices(game.living), fewest=1)]
    if game.one_level_short():
        blanks.append(choice("wins", words.CARD_WINS, [Choice(True, message("Yes")), Choice(False, message("No"))]))
    yield Answer(
        message("Give several players a level"),
        Level(players=game.living, by=1),
        note=message("One card does it for all"),
        blanks=blanks,
    )


def shared_win(game: Dungeon, player: PlayerId) -> Iterator[Answer]:
    near = game.one_level_short()
    if player in near and len(near) > 1:
        who = Blank("several", ("players",), message("Who wins, yourself included?"), game.choices(near), fewest=2)
        move, blanks = Level(players=near, by=1, wins=True), [who] * (len(near) > 2)
        yield Answer(message("Win together with one card"), move, blanks=blanks, confirm=words.CARD_WINS)
