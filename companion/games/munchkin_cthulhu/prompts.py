"""Munchkin's questions, with the cult and the goths among them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.messages import in_context, message
from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.munchkin import prompts as munchkin
from companion.games.munchkin.prompts.blanks import NEWCOMER, choice, which_monster
from companion.games.munchkin.prompts.extras import Extras
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin_cthulhu.moves import Convert, Cure, DivineIntervention, Goth, NoGoth, Summon
from companion.games.munchkin_cthulhu.state import CthulhuDungeon

_CARD_NEEDED = message(
    "Is there a Cultist card in the discard pile for everyone who joins? Without one, a player is not converted."
)
_BY_A_CARD = message("by a card")


def open_prompts(game: CthulhuDungeon) -> Iterator[Prompt]:
    who = Blank("several", ("players",), message("Who joins the cult?"), game.choices(game.sane), fewest=1)
    convert = Answer(
        message("Convert"), Convert(players=game.sane), note=_BY_A_CARD, blanks=[who], confirm=_CARD_NEEDED
    )
    cures, divine = [], []
    if game.cultists:
        cured = choice("player", message("Who is cured?"), game.choices(game.cultists))
        cures = [
            Answer(
                in_context("make a Cultist sane", "Cure"),
                Cure(player=game.cultists[0]),
                note=_BY_A_CARD,
                blanks=[cured],
                explain=True,
            )
        ]
        divine = [Answer(message("Divine intervention"), DivineIntervention(), note=message("cures everyone"))]
    several = [replace(convert, label=message("Convert several players"))] if len(game.sane) > 1 else []
    extras = Extras(
        interruption=_summoning(game, game.summoner) if game.summoner else None,
        in_a_fight=_calls_for_a_goth(game) if game.combat else (),
        on_the_sheet={player: _on_the_sheet(game, player) for player in game.still_in},
        rare=[*several, *divine],
    )
    yield from munchkin.prompts_with(game, extras)
    yield Prompt(Ask.CULT, message("The cult"), [convert, *cures, *divine], aside=True, standing=True)


def _on_the_sheet(game: CthulhuDungeon, player: PlayerId) -> Sequence[Answer]:
    if player in game.cultists:
        return [Answer(message("Cured by a card"), Cure(player=player), explain=True)]
    return [Answer(message("Converted by a card"), Convert(players=[player]), confirm=_CARD_NEEDED)]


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
    hint = message("Only one more goth may join. An Undead monster may also join another Undead.")
    return Prompt("summon", question, answers, hint, player, to_owner=message("Do you add a goth?"))
