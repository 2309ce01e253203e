"""Munchkin's view and board, with the cult."""

from dataclasses import replace

from companion.engine.messages import Phrase, message
from companion.engine.model import Seated, Viewer
from companion.engine.panels import Board, Waiting
from companion.engine.views import Shown
from companion.games.munchkin import view as munchkin
from companion.games.munchkin.board import board as usual_board
from companion.games.munchkin_cthulhu.state import CthulhuDungeon


class CultView(Shown):
    cultists: list[Seated]
    sane: list[Seated]
    bonus: int
    owed: Seated | None
    facts: list[Phrase]


class CthulhuView(munchkin.MunchkinView):
    cult: CultView
    summoner: Seated | None


def view(game: CthulhuDungeon, viewer: Viewer) -> CthulhuView:
    cult = CultView.of(game, bonus=game.cult_bonus, facts=_facts(game))
    return CthulhuView.of(munchkin.view(game, viewer), cult=cult, summoner=game.summoner)


def board(game: CthulhuDungeon, viewer: Viewer) -> Board:
    shown = usual_board(game, viewer)
    if game.summoner:
        asked = message("{player} may add a goth to the fight.", player=game.name(game.summoner))
        shown = replace(shown, topic="Goths", waiting=Waiting([game.summoner], asked))
    return replace(shown, facts=[*shown.facts, *_facts(game)])


def _facts(game: CthulhuDungeon) -> list[Phrase]:
    if game.over or not game.cultists:
        return []
    cult = message("Cult: {players}, {bonus:+} each in a fight") if game.cult_bonus else message("Cult: {players}")
    facts: list[Phrase] = [cult.given({"players": game.listed(game.cultists), "bonus": game.cult_bonus})]
    if len(game.sane) == 1:
        facts.append(message("If {player} joins, the game ends", player=game.name(game.sane[0])))
    if game.owed:
        facts.append(message("{player} gains a level on coming back", player=game.name(game.owed)))
    return facts
