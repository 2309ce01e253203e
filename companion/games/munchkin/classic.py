"""Munchkin: the rules, moves, prompts and board, put together."""

from collections.abc import Iterator, Sequence

from companion.engine.game import About
from companion.engine.model import Json, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.panels import Board
from companion.engine.prompts import Answer, Prompt
from companion.games.munchkin import display, more_prompts, play_prompts
from companion.games.munchkin.character_moves import CHARACTER_MOVES
from companion.games.munchkin.combat_moves import COMBAT_MOVES
from companion.games.munchkin.item_moves import ITEM_MOVES
from companion.games.munchkin.rules import Dungeon
from companion.games.munchkin.running_moves import RUNNING_MOVES
from companion.games.munchkin.sheet_prompts import sheet


class Munchkin(Dungeon):
    about = About(
        "munchkin",
        "Munchkin",
        "Race to level 10 while the app does the sums. Unofficial.",
        help=("munchkin",),
        family="Munchkin",
        fewest=3,
        most=6,
        wider_seating=("expansions", 2, 8),
    )

    @classmethod
    def moves(cls) -> Sequence[type[Move]]:
        return *CHARACTER_MOVES, *ITEM_MOVES, *COMBAT_MOVES, *RUNNING_MOVES

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return display.figures(self, player)

    def table_figures(self, viewer: Viewer) -> Json:
        return display.table_figures(self)

    def board(self, viewer: Viewer) -> Board:
        return display.board(self)

    def prompts(self) -> Iterator[Prompt]:
        yield from play_prompts.aftermath(self)
        if self.combat is None:
            yield play_prompts.turn(self)
            yield from play_prompts.counters(self)
        elif self.combat.running:
            yield from play_prompts.running(self)
        else:
            yield from self.fight_prompts()
        for player in self.still_in:
            yield from sheet(self, player, self.sheet_extras(player))
        yield from more_prompts.more(self)

    def fight_prompts(self) -> Iterator[Prompt]:
        return play_prompts.fight(self, ())

    def sheet_extras(self, player: PlayerId) -> Sequence[Answer]:
        return ()
