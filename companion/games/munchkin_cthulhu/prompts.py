"""Munchkin's questions, with the cult and the goths among them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.munchkin import prompts as munchkin
from companion.games.munchkin.prompts.blanks import NEWCOMER, choice, which_monster
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.prompts.play import fight
from companion.games.munchkin_cthulhu.moves import Convert, Cure, DivineIntervention, Goth, NoGoth, Summon
from companion.games.munchkin_cthulhu.state import CthulhuDungeon

_CARD_NEEDED = message(
    "Is there a Cultist card for each convert in that card's own discard pile? There are six in all."
)
_BY_A_CARD = message("by a card")


def open_prompts(game: CthulhuDungeon) -> Iterator[Prompt]:
    yield from munchkin.prompts_with(game, partial(_fight, game), partial(_on_the_sheet, game))
    who = Blank("several", ("players",), message("Who joins the cult?"), game.choices(game.sane), fewest=1)
    convert = Convert(players=game.sane)
    answers = [Answer(message("Convert"), convert, note=_BY_A_CARD, blanks=[who], confirm=_CARD_NEEDED)]
    if game.cultists:
        cured = choice("player", message("Who is cured?"), game.choices(game.cultists))
        answers += [
            Answer(message("Cure"), Cure(player=game.cultists[0]), note=_BY_A_CARD, blanks=[cured], explain=True),
            Answer(message("Divine intervention"), DivineIntervention(), note=message("cures everyone")),
        ]
    yield Prompt(Ask.CULT, message("The cult"), answers, aside=True, standing=True)


def _on_the_sheet(game: CthulhuDungeon, player: PlayerId) -> Sequence[Answer]:
    if player in game.cultists:
        return [Answer(message("Cured by a card"), Cure(player=player), explain=True)]
    return [Answer(message("Converted by a card"), Convert(players=[player]), confirm=_CARD_NEEDED)]


def _fight(game: CthulhuDungeon) -> Iterator[Prompt]:
    # A phone has it on top. On the referee's screen it takes the place of the fight's questions until it is done.
    if game.summoner:
        yield _summoning(game, game.summoner)
    for prompt in fight(game, _calls_for_a_goth(game)):
        yield replace(prompt, aside=True) if game.summoner and not prompt.seat_only else prompt


def _calls_for_a_goth(game: CthulhuDungeon) -> list[Answer]:
    fresh = [monster.number for monster in game.current.monsters if monster.number not in game.spent]
    if not fresh:
        return []
    blanks = which_monster(game, fresh, message("Which is the goth?"))
    if game.current.arrived > 1:
        blanks.append(choice("player", message("Who drew or played it?"), game.choices(game.living)))
    return [Answer(message("Call for a goth"), Goth(monster=fresh[0], player=game.active), "minor", blanks=blanks)]


def _summoning(game: CthulhuDungeon, player: PlayerId) -> Prompt:
    answers = [
        Answer(message("Yes"), Summon(level=1, treasures=1), blanks=NEWCOMER),
        Answer(message("No"), NoGoth(), "main"),
        Answer(message("Nobody does"), NoGoth(anyone=True), "minor"),
    ]
    question = message("Does {player} add a goth?", player=game.name(player))
    hint = message("Only one joins. Undead may also join Undead.")
    return Prompt("summon", question, answers, hint, player, to_owner=message("Do you add a goth?"))
