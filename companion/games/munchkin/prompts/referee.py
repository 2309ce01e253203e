"""What the referee is asked: everything, for everyone."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.messages import listed, message
from companion.engine.prompts import Answer, Prompt
from companion.games.munchkin import view, words
from companion.games.munchkin.moves.helping import Help
from companion.games.munchkin.moves.running import Roll
from companion.games.munchkin.prompts import answers, more, sheet
from companion.games.munchkin.prompts.blanks import DIE_FACE, which_monster
from companion.games.munchkin.prompts.extras import Extras
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.state import Dungeon


def prompts(game: Dungeon, extras: Extras) -> Iterator[Prompt]:
    yield from _aftermath(game)
    if game.combat is None:
        yield _turn(game)
    elif game.combat.running:
        yield _running(game)
    elif extras.interruption:
        yield extras.interruption
        yield from (replace(prompt, aside=True) for prompt in _fight(game, extras))
    else:
        yield from _fight(game, extras)
    for player in game.still_in:
        parts = (
            (Ask.LEVEL, message("Level"), sheet.level(game, player)),
            (Ask.GEAR, message("Gear"), sheet.gear(player)),
            (
                Ask.CHARACTER,
                message("Character"),
                [*sheet.character(game, player), *extras.on_the_sheet.get(player, ())],
            ),
            (Ask.ITEMS, message("Items"), [*sheet.items(game, player)]),
        )
        for key, title, given in parts:
            yield Prompt(key, title, given, owner=player, referee_only=True, aside=True, standing=True)
    yield Prompt(more.key(game), message("More moves"), [*more.rare(game), *more.several_levels(game)], aside=True)


def _turn(game: Dungeon) -> Prompt:
    character, steps = game.players[game.active], view.guide(game)
    given = [answers.END_TURN, answers.FIGHT_AGAIN] if game.fought else [*answers.FIGHTS, answers.END_TURN]
    if not character.dead:
        given.append(replace(sheet.sale(game), style="minor"))
    if len(steps) == 1:
        question = message("{player}'s turn is ending")
    elif game.options.listen_at_the_door:
        question = message("{player}: draw a Door card face down, then kick open the door")
    else:
        question = message("{player}: kick open the door")
    hint = steps[0] if len(steps) == 1 else steps[1]
    return Prompt(Ask.TURN, question.given({"player": character.name}), given, hint, game.turn, referee_only=True)


def _fight(game: Dungeon, extras: Extras) -> Iterator[Prompt]:
    cards = [answers.boost(game, "party"), answers.boost(game, "monsters"), *answers.monster_cards(game)]
    yield Prompt(Ask.INTERFERE, message("Does anyone interfere?"), [*cards, *extras.in_a_fight], standing=True)
    given = [replace(answers.kill(game), explain=True), answers.run(game), answers.bribe(game)]
    if helpers := game.could_help():
        who = answers.which_helper(game, message("Who helps?"), helpers)
        given.append(Answer(message("Get help"), Help(player=helpers[0]), blanks=[who]))
    yield Prompt(Ask.FIGHT, view.standing(game), given, view.worth(game))


def _running(game: Dungeon) -> Prompt:
    """One runner at a time, so that Bad Stuff is entered as it happens."""
    first = game.still_to_roll()[0]
    if game.options.real_chance:
        given = answers.real_roll(game, first)
    else:
        blanks = [*which_monster(game, game.current.runners[first].chased_by), DIE_FACE]
        shown = Answer(message("We rolled a real one"), Roll(by=first, value=1), "minor", blanks=blanks)
        given = [answers.roll(game, first), shown]
    question = message("Does {player} get away?", player=game.name(first))
    return Prompt("chance", question, given, words.odds(game.needs(first)))


def _aftermath(game: Dungeon) -> Iterator[Prompt]:
    """Neither question has to be answered: the next turn clears both."""
    owing = [player for player in game.still_in if game.players[player].owes_penalty]
    for player in owing:
        question = message("What penalty do {player}'s curses leave?", player=game.name(player))
        sizes, curses = answers.penalties(player), listed(map(words.curse, game.players[player].curses[:3]))
        yield Prompt(Ask.PENALTY, question, sizes, curses, player, referee_only=True, aside=player != owing[0])
    if caught := game.caught():
        notes = {player: game.name(player) if len(caught) > 1 else "" for player in caught}
        given = [replace(answer, note=notes[player]) for player in caught for answer in answers.bad_stuff(player)]
        question = message("Bad Stuff for {players}", players=game.listed(caught))
        yield Prompt(Ask.BAD_STUFF, question, given, aside=bool(owing), standing=True)
