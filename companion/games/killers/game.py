"""Killers, put together: the last one alive wins."""

from collections.abc import Iterable, Sequence

from companion.engine.game import About
from companion.engine.model import Json, PlayerId, Viewer
from companion.engine.moves import Move
from companion.engine.panels import Board
from companion.engine.prompts import Prompt
from companion.games.killers import moves
from companion.games.killers.board import board, table_figures
from companion.games.killers.corrections import AdjustKiller, Correctable
from companion.games.killers.prompts import prompts


class Killers(Correctable):
    about = About(
        "killers",
        "Killers",
        "Draft a killer, then attack, block and scheme. The last one alive wins.",
        help=("killers",),
        fewest=4,
        most=12,
    )

    @classmethod
    def moves(cls) -> Sequence[type[Move]]:
        actions = moves.Attack, moves.Block, moves.UseSkill, moves.UseEvent, moves.Pass
        steps = moves.Ready, moves.AddEffect, moves.Resolve, moves.Target, moves.Cancel
        return moves.Pick, *actions, *steps, AdjustKiller

    def prompts(self) -> Iterable[Prompt]:
        return prompts(self)

    def board(self, viewer: Viewer) -> Board:
        return board(self)

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {**super().figures(player, viewer), "killers": [killer.name for killer in self.team(player)]}

    def table_figures(self, viewer: Viewer) -> Json:
        return table_figures(self)
