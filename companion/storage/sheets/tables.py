"""Finding the table in a file: its separator, its header and its rows."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from companion.engine.errors import Malformed
from companion.engine.words import listed, quoted
from companion.storage.sheets.cells import Record, read_number
from companion.storage.sheets.decoding import decode
from companion.storage.sheets.grids import (
    SEPARATORS,
    UNSPLIT,
    Grid,
    Row,
    filled_rows,
    is_workbook,
    require_small,
    split,
    workbook_grids,
)

# The header is among this many filled rows.
TITLE_ROWS = 30
_TOTALS = {"total", "totals", "grandtotal", "sum"}


@dataclass(frozen=True)
class Columns:
    """The columns that a caller has a use for, each with its other spellings. The rest are ignored."""

    spellings: Mapping[str, Sequence[str]]
    # A header has at least one of these.
    keys: Sequence[str] = ("name",)
    # Whether a bare list with no header is taken as the first key's column.
    bare_list: bool = False

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {_plain(other): column for column, others in self.spellings.items() for other in (column, *others)}

    def meant(self, heading: str) -> str | None:
        return self._by_spelling.get(_plain(heading)) if len(heading) < 100 else None

    def fit(self, row: Row) -> tuple[int, int]:
        """How well a row would do as the header: the columns that it names, then its width."""
        named = {self.meant(cell) for cell in row.cells if cell} - {None}
        return (len(named), len(row.cells)) if named & set(self.keys) else (0, 0)


@dataclass(frozen=True)
class Table:
    sheet: str  # empty unless it is from a workbook
    place: str  # of the header
    headings: Mapping[str, str]  # the columns that it has, as the file spells them
    records: Sequence[Record]


def read_tables(data: bytes, file_name: str, columns: Columns) -> list[Table]:
    """The table of a text file, or that of each sheet which has one. There is at least one, or it is refused."""
    require_small(data)
    grids = workbook_grids(data) if is_workbook(data) else [_text_grid(decode(data), file_name, columns)]
    grids = [grid for grid in grids if grid.rows]
    if not grids:
        raise Malformed("This file is empty.")
    headers = [(grid, _header(grid.rows, columns)) for grid in grids]
    tables = [_table(grid, header, columns, len(grids) > 1) for grid, header in headers if header]
    return tables or [_bare_list(grids, columns)]


def _plain(heading: str) -> str:
    """Without case, spaces, punctuation or a remark in brackets: "Hit_Points (max)*" is "hitpoints"."""
    folded = unicodedata.normalize("NFKC", heading).casefold()
    return re.sub(r"(?<=.)[(\[].*?[)\]]|[\W_]", "", folded)


def _header(rows: Iterable[Row], columns: Columns) -> Row | None:
    best = max(islice(rows, TITLE_ROWS), key=columns.fit, default=None)
    return best if best and columns.fit(best)[0] else None


def _text_grid(text: str, file_name: str, columns: Columns) -> Grid:
    # A table copied from a chat comes between fences. The line break stays, so the rows keep their numbers.
    if fenced := re.fullmatch(r"(\s*)```\w*([\r\n].*[\r\n])```", text.rstrip(), re.DOTALL):
        text = fenced[1] + fenced[2]
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', text, re.IGNORECASE):
        return Grid(list(filled_rows(split(text[declared.end() :], declared[1]))))

    def fit(separator: str) -> tuple[int, int]:
        header = _header(filled_rows(split(text, separator, strict=False)), columns)
        return columns.fit(header) if header else (0, 0)

    # The separator is the one that makes a header of some row: counting marks would be fooled by "14,0" and by prose.
    separator = max((UNSPLIT, *SEPARATORS), key=fit)
    typed = not file_name.lower().endswith((".csv", ".tsv"))
    if not fit(separator)[0]:
        separator = next((mark for mark in ("\t" if typed else "\t;,") if mark in text), UNSPLIT)
    if separator == UNSPLIT and typed:
        # In a typed list, commas and quotation marks are part of the names.
        return Grid(list(filled_rows([line] for line in re.split("\r\n|\r|\n", text))))
    return Grid(list(filled_rows(split(text, separator))))


def _place(grid: Grid, row: Row, several: bool) -> str:
    return f"sheet {quoted(grid.sheet)}, row {row.number}" if several else f"row {row.number}"


def _table(grid: Grid, header: Row, columns: Columns, several: bool) -> Table:
    place = _place(grid, header, several)
    at: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        column = columns.meant(heading)
        if column and at.setdefault(column, index) != index:
            both = f"{quoted(header.cells[at[column]])} and {quoted(heading)}"
            raise Malformed(f"{place}: The columns {both} could both be the {column}. Rename or remove one.")
    headings = {column: header.cells[index] for column, index in at.items()}
    body = [row for row in grid.rows if row.number > header.number and row.cells != header.cells]
    # "Players" above "Name" is a title, though it would do as a header.
    if body and len(at) == 1 and columns.fit(body[0]) == columns.fit(header):
        del body[0]
    if len(body) > 1 and _is_total(body, _place(grid, body[-1], several)):
        del body[-1]
    records = []
    for row in body:
        stray = next((index for index in range(len(header.cells), len(row.cells)) if row.cells[index]), None)
        if stray is not None and not grid.workbook:
            raise Malformed(
                f"{_place(grid, row, several)}, column {stray + 1} holds {quoted(row.cells[stray])}, and has no "
                "heading. Put quotation marks around a cell that holds the separator."
            )
        cells = {column: row.cells[index] for column, index in at.items() if index < len(row.cells)}
        if any(cells.values()):
            records.append(Record(_place(grid, row, several), cells, headings))
    return Table(grid.sheet, place, headings, records)


def _is_total(body: Sequence[Row], place: str) -> bool:
    """Is the last row the sum of those above? One that only says so could be somebody's name."""
    *rows, last = body
    label = next(cell for cell in last.cells if cell)
    figures = {index: number for index, cell in enumerate(last.cells) if (number := read_number(cell)) is not None}
    if _plain(label[:100]) not in _TOTALS or not figures:
        return False
    for index, total in list(figures.items())[:20]:
        if total == sum(read_number(cell) or 0 for row in rows for cell in row.cells[index : index + 1]):
            return True
    raise Malformed(f"{place}: {quoted(label)} could be a name or a row of totals. Remove the row, or move it up.")


def _bare_list(grids: Sequence[Grid], columns: Columns) -> Table:
    key, grid = columns.keys[0], grids[0]
    used = {index for row in grid.rows for index, cell in enumerate(row.cells) if cell}
    if not columns.bare_list or len(used) > 1 or len(grids) > 1:
        first = max(grid.rows[:TITLE_ROWS], key=lambda row: sum(map(bool, row.cells)))
        found = listed(quoted(cell) for cell in [cell for cell in first.cells if cell][:6])
        place = _place(grid, first, len(grids) > 1)
        raise Malformed(f"No column is headed {quoted(key)}: {place} holds {found}. Put a row of headings on top.")
    index = used.pop()
    return Table(grid.sheet, "", {key: key}, [Record(f"row {r.number}", {key: r.cells[index]}, {}) for r in grid.rows])
