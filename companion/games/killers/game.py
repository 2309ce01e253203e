"""Killers, put together: the last one alive wins."""

from collections.abc import Iterable

from companion.engine.errors import Impossible
from companion.engine.game import About
from companion.engine.model import LARGEST_FIGURE, Json, PlayerId, Viewer
from companion.engine.panels import Board
from companion.engine.prompts import Answer, Prompt
from companion.games.killers import moves
from companion.games.killers.board import board, own_pack, table_figures
from companion.games.killers.corrections import AdjustKiller, Correctable, SetStatus
from companion.games.killers.prompts import prompts, status_corrections


class Killers(Correctable):
    about = About(
        "killers",
        "Killers",
        "Draft a killer, then attack, block and scheme. The last one alive wins.",
        help=("killers",),
        fewest=4,
        most=12,
        first_seat_starts=False,
    )

    def prompts(self) -> Iterable[Prompt]:
        return prompts(self)

    def own_corrections(self, player: PlayerId) -> Iterable[Answer]:
        return status_corrections(self, player)

    def board(self, viewer: Viewer) -> Board:
        return board(self)

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        figures = {**super().figures(player, viewer), "killers": [killer.name for killer in self.team(player)]}
        # What the referee's steppers reach.
        for first in self.fighters(player)[:1]:
            figures |= first.model_dump(include=set(self.adjustable))
        return figures

    def check_sound(self) -> None:
        for name, killer in self.killers.items():
            if killer.name != name or not {killer.bled_by, killer.charmed_by} <= {None, *self.killers}:
                raise Impossible("it names a killer who is not in the game")
            if not 0 < killer.full_health <= LARGEST_FIGURE:
                raise Impossible("a killer's full health is not one that a card can have")

    def carried_over(self) -> Json:
        """Nobody types the same killers in twice."""
        own = None if self.starter else own_pack(self)
        return {"pack": own.model_dump()} if own else {}

    def table_figures(self, viewer: Viewer) -> Json:
        return table_figures(self)


actions = moves.Attack, moves.Block, moves.UseSkill, moves.UseEvent, moves.Pass
steps = moves.Ready, moves.AddEffect, moves.Resolve, moves.Target, moves.Cancel
Killers.moves = moves.Pick, *actions, *steps, AdjustKiller, SetStatus
