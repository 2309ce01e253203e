"""Fits a `Grid` to a phone or a TV: which way round it goes, and how many of the latest rounds it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.engine.model import PlayerId, Viewer
from companion.engine.panels import Column, Grid

# Of small bold type, across the narrowest phone and across a TV.
_PHONE_LETTERS, _TV_LETTERS = 38, 84
_FEWEST_LETTERS = 6
_MOST_DOWN_A_TV = 14


@dataclass(frozen=True)
class Fitted:
    # Players go across, as on paper. A crowd, or long names, go down the side.
    across: bool
    rounds: range
    tables: Sequence[Sequence[Column]]


def for_a_phone(grid: Grid, names: Mapping[PlayerId, str], viewer: Viewer, cramped: bool) -> Fitted:
    # An empty round would only take the place of a written one.
    written = max((len(column.cells) for column in grid.columns), default=0)
    if _fits_across(grid, names, _PHONE_LETTERS):
        return Fitted(True, grid.latest(3 if cramped else 6, written), [grid.columns])
    own_first = sorted(grid.columns, key=lambda column: column.player != viewer)
    return Fitted(False, grid.latest(3 if _longest_figure(grid) <= 4 else 2, written), [own_first])


def for_a_tv(grid: Grid, names: Mapping[PlayerId, str]) -> Fitted:
    columns = grid.columns
    if len(columns) <= 8 and _fits_across(grid, names, _TV_LETTERS):
        return Fitted(True, grid.latest(6), [columns])
    tables = min(3, -(-len(columns) // _MOST_DOWN_A_TV))
    each = -(-len(columns) // tables)
    parts = [columns[start : start + each] for start in range(0, len(columns), each)]
    return Fitted(False, grid.latest({1: 8, 2: 3, 3: 1}[tables]), parts)


def _fits_across(grid: Grid, names: Mapping[PlayerId, str], letters: int) -> bool:
    words = [len(word) + 1 for column in grid.columns for word in names[column.player].split()]
    # Totals are in larger type.
    return len(grid.columns) * max(_FEWEST_LETTERS, _longest_figure(grid) * 3 // 2 + 2, *words) <= letters


def _longest_figure(grid: Grid) -> int:
    figures = (figure for column in grid.columns for figure in (column.total, *column.cells[-8:]))
    return max((len(str(figure)) for figure in figures), default=1)
