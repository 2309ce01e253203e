"""The answers that the referee's screen and the phones share: the turn, the fight, running away and what follows."""

from collections.abc import Iterable
from dataclasses import replace

from companion.engine.messages import Phrase, Text, in_context, joined, message, signed
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Choice
from companion.games.munchkin import words
from companion.games.munchkin.board import window
from companion.games.munchkin.moves.character import Die, EndTurn, Gear, Level
from companion.games.munchkin.moves.combat import AddMonster, Boost, Enhance, Fight, Kill
from companion.games.munchkin.moves.helping import NoteBribe
from companion.games.munchkin.moves.running import Roll, Run
from companion.games.munchkin.prompts.blanks import MONSTER, NEWCOMER, choice, number, which_monster
from companion.games.munchkin.state import Dungeon, Side

_MONSTER = Fight(level=1, treasures=1)
END_TURN = Answer(message("End turn"), EndTurn(), "main")
FIGHT_AGAIN = Answer(message("Fight again"), _MONSTER, "minor", blanks=NEWCOMER)
FIGHTS = (
    Answer(message("Fight"), _MONSTER, "main", message("for 1 level"), blanks=MONSTER),
    # A button of its own, so that the big monsters cost no extra tap.
    Answer(message("Fight for 2 levels"), Fight(level=1, treasures=1, levels=2), blanks=MONSTER),
)


def boost(game: Dungeon, side: Side, author: PlayerId | None = None) -> Answer:
    combat = game.current
    if side == "monsters":
        label = message("Boost monster") if len(combat.monsters) == 1 else message("Boost monsters")
        adds = message("How much does the card add to the monster's side?")
    elif author in combat.party:
        label, adds = message("Boost my side"), message("How much does the card add to your side?")
    else:
        label = message("Boost {player}", player=game.name(combat.fighter))
        adds = message("How much does the card add to {player}'s side?", player=game.name(combat.fighter))
    return Answer(label, Boost(side=side, by=1, player=author), blanks=[number("by", adds, -5, 10)])


def monster_cards(game: Dungeon, author: PlayerId | None = None) -> list[Answer]:
    numbers = [monster.number for monster in game.current.monsters]
    enhancer = [
        *which_monster(game, numbers),
        number("by", message("What does the enhancer add?"), -5, 10),
        number("treasures", message("How many treasures does it add?"), -2, 3),
    ]
    enhance = Enhance(monster=numbers[0], by=5, player=author)
    return [
        Answer(message("Enhance a monster"), enhance, note=message("It may change the treasure too"), blanks=enhancer),
        Answer(message("Add a monster"), AddMonster(level=1, treasures=1, player=author), blanks=NEWCOMER),
    ]


def kill(game: Dungeon) -> Answer:
    return Answer(message("Kill"), Kill(), "main", wait=window(game.current))


def run(game: Dungeon) -> Answer:
    if game.short_by(game.current.party):
        return Answer(message("Run away"), Run(), "harm")
    return Answer(message("Run away"), Run(), confirm_on_seat=message("You are winning. Do you run away anyway?"))


def would_add(game: Dungeon, player: PlayerId) -> Phrase:
    return words.would_add(game.might(player), game.would_tip(player))


def which_helper(game: Dungeon, question: Phrase, players: Iterable[PlayerId]) -> Blank:
    def note(player: PlayerId) -> Text:
        return joined([message("Has offered") if player in game.offering() else None, would_add(game, player)], ". ")

    return choice("player", question, (Choice(game.name(each), game.name(each), note(each), each) for each in players))


def bribe(game: Dungeon) -> Answer:
    terms = [
        number("treasures", message("How many treasures is the helper promised?"), 0, min(game.current.treasures, 20)),
        Blank("text", ("note",), message("Is anything else promised?"), skip=message("Nothing else")),
    ]
    return Answer(message("Bribe the helper"), NoteBribe(), blanks=terms)


def roll(game: Dungeon, player: PlayerId) -> Answer:
    monster = game.among_several(game.current.runners[player].chased_by[0])
    note = message("for monster {number}", number=monster) if monster else ""
    return Answer(message("Roll"), Roll(by=player), "main", note)


def real_roll(game: Dungeon, player: PlayerId) -> list[Answer]:
    which = which_monster(game, game.current.runners[player].chased_by)
    return [
        Answer(message("Escaped"), Roll(by=player, escaped=True), "main", blanks=which),
        Answer(message("Caught"), Roll(by=player, escaped=False), "harm", blanks=which),
        replace(roll(game, player), label=message("Let the app roll"), style="minor"),
    ]


def bad_stuff(player: PlayerId) -> list[Answer]:
    def lost(question: Phrase) -> list[Blank]:
        return [choice("by", question, (Choice(by, signed(by)) for by in range(-1, -10, -1)))]

    return [
        Answer(message("Lose levels"), Level(player=player, by=-1), blanks=lost(message("How many levels are lost?"))),
        Answer(message("Lose gear"), Gear(player=player, by=-1), blanks=lost(message("How much gear is lost?"))),
        Answer(in_context("of a character", "Death"), Die(player=player), "harm", confirm_on_seat=words.REALLY_DIE),
    ]


def penalties(player: PlayerId) -> list[Answer]:
    return [Answer(signed(by) if by else "0", Gear(player=player, by=by)) for by in range(0, -6, -1)]
