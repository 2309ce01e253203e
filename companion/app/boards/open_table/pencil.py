"""Where the referee is writing on the score sheet, and what has been typed there."""

from dataclasses import dataclass
from time import monotonic
from weakref import WeakKeyDictionary

import flet as ft

from companion.app.table.desk import Desk, Doing
from companion.app.table.grid import Cell
from companion.app.visit import visit
from companion.app.widgets.keypad import after_key, typed_value
from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE
from companion.engine.panels import Grid
from companion.games.open_table.sheet.moves import Score

# A Next with nothing typed, so soon after one that wrote a cell, is the same tap twice.
ECHO_SECONDS = 1.5


@ft.observable
@dataclass(eq=False)
class Pencil:
    # Tapped, or held from its first digit on, so that a phone's score cannot move the digits to someone else.
    chosen: Cell | None = None
    typed: str = ""
    # Cells that are being saved. The next score may be begun, and even ended, meanwhile.
    saving: tuple[Cell, ...] = ()
    written: Cell | None = None  # the last
    written_at: float = -ECHO_SECONDS
    last_in_view: int | None = None  # a round, if the sheet has been turned back
    page: int | None = None  # of a crowd's players, if it has been turned away from the cell

    def cell(self, grid: Grid) -> Cell | None:
        """The chosen one, or else the earliest that is empty, going round the table from the last one written."""
        empty = {each.player: len(each.cells) + 1 for each in grid.columns if not each.out}
        for player, round in self.saving:
            if empty.get(player) == round:
                empty[player] += 1
        if self.chosen and self.chosen.round <= empty.get(self.chosen.player, 0):
            return self.chosen
        seats, round = list(empty), min(empty.values(), default=0)
        if self.written and self.written.round == round and self.written.player in seats:
            after = seats.index(self.written.player) + 1
            seats = seats[after:] + seats[:after]
        return next((Cell(player, round) for player in seats if empty[player] == round), None)

    def typed_in(self, cell: Cell | None) -> str:
        """Digits go with their cell, if an undo or a player's leaving takes that away."""
        return self.typed if cell == self.chosen else ""

    def choose(self, desk: Desk, grid: Grid, cell: Cell) -> None:
        scores = next(each for each in grid.columns if each.player == cell.player)
        out = message("{player} is out. Bring them back to change their scores.", player=desk.frame.names[cell.player])
        require(not scores.out, out)
        cell = Cell(cell.player, min(cell.round, len(scores.cells) + 1))
        self.chosen, self.typed, self.page = cell, self.typed_in(cell), None

    def press(self, desk: Desk, key: str) -> None:
        cell = self._cell_now(desk)
        typed = after_key(self.typed_in(cell), key, len(str(LARGEST_FIGURE)))
        if cell != self.chosen:
            self.last_in_view = None
        self.chosen, self.typed, self.page = cell, typed, None

    async def write(self, desk: Desk) -> None:
        cell = self._cell_now(desk)
        typed, self.page = self.typed_in(cell), None
        value = typed_value(typed)
        if cell is None or value is None:
            if self.chosen is None and monotonic() - self.written_at > ECHO_SECONDS:
                visit().say(message("Type a number first."))
            self.chosen, self.typed, self.last_in_view = None, "", None
            return
        self.chosen, self.typed, self.last_in_view = None, "", None
        self.saving, self.written, self.written_at = (*self.saving, cell), cell, monotonic()
        try:
            await desk.send(Score(player=cell.player, value=value, round=cell.round).spoken(desk.frame.names))
        except Refusal:
            if self.chosen is None:
                self.chosen, self.typed = cell, typed
            raise
        finally:
            self.saving = tuple(other for other in self.saving if other != cell)

    def _cell_now(self, desk: Desk) -> Cell | None:
        # A quick finger is ahead of the scene that has been drawn.
        grid = desk.table.position.frame(desk.frame.viewer).board.panel
        return self.cell(grid) if isinstance(grid, Grid) else None


_PENCILS: WeakKeyDictionary[Doing, Pencil] = WeakKeyDictionary()


def pencil_of(desk: Desk) -> Pencil:
    """One for each screen, which its grid and its keypad share."""
    return _PENCILS.setdefault(desk.doing, Pencil())
