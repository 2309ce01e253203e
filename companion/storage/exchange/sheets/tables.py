"""Finding the table in a file: its separator, its header and its rows."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.engine.errors import Malformed
from companion.engine.messages import Text, joined, listed, message, plural
from companion.engine.names import quoted
from companion.storage.exchange.sheets.cells import Record, read_number
from companion.storage.exchange.sheets.decoding import decode
from companion.storage.exchange.sheets.grids import (
    SEPARATORS,
    UNSPLIT,
    Grid,
    Row,
    filled_rows,
    is_workbook,
    lines_of,
    require_small,
    row_place,
    split,
    workbook_grids,
)
from companion.storage.exchange.sheets.headings import NO_FIT, Columns, plain

# The header is among this many filled rows.
TITLE_ROWS = 30
_TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal", "suma", "razem", "celkem"}


@dataclass(frozen=True)
class Column:
    """One that the file has."""

    number: int  # from 1
    heading: str  # empty if it has none
    samples: Sequence[str]  # its first few values

    @property
    def title(self) -> Text:
        return quoted(self.heading) if self.heading else message("number {number}", number=self.number)


class ColumnNeeded(Malformed):
    """Only the user can say which column is meant."""

    def __init__(self, reason: Text, offered: Sequence[Column]) -> None:
        super().__init__(reason)
        self.offered = offered


@dataclass(frozen=True)
class SheetTable:
    sheet: str  # empty unless it is from a workbook
    place: Text  # of the header
    columns: Sequence[Column]  # all that hold anything
    numbers: Mapping[str, int]  # those that the caller knows
    headings: Mapping[str, str]  # the same, as the file spells them
    records: Sequence[Record]
    titles: Sequence[str]  # what stands above the header

    def ignoring(self, used: Collection[str]) -> list[Text]:
        """A note that names every other column, if there are any."""
        numbers = {self.numbers[column] for column in used if column in self.numbers}
        ignored = [column.title for column in self.columns if column.number not in numbers]
        note = plural(
            "Ignored the column {titles}.", "Ignored the columns {titles}.", len(ignored), titles=listed(ignored)
        )
        return [note] if ignored else []


def read_grids(data: bytes, file_name: str, columns: Columns, encoding: str | None = None) -> list[Grid]:
    """The rows of a text file, or of each sheet that has any. There is at least one, or it is refused."""
    require_small(data)
    grids = workbook_grids(data) if is_workbook(data) else [_text_grid(decode(data, encoding), file_name, columns)]
    if not (filled := [grid for grid in grids if grid.rows]):
        raise Malformed(message("This file is empty."))
    return filled


def header_of(rows: Iterable[Row], columns: Columns) -> Row | None:
    best = max(islice(rows, TITLE_ROWS), key=columns.fit, default=None)
    return best if best and columns.fit(best) != NO_FIT else None


def tables_in(grids: Sequence[Grid], columns: Columns) -> list[SheetTable]:
    """That of each grid which has a header. Columns that were chosen by number need none."""
    headers = [(grid, header_of(grid.rows, columns)) for grid in grids]
    named = [choice for choice in (columns.chosen or {}).values() if not choice.isdecimal()]
    several = len(grids) > 1
    fitting = [(grid, header) for grid, header in headers if header and len(columns.chosen_in(header)) == len(named)]
    if fitting:
        return [_table(grid, header, columns, several) for grid, header in fitting]
    grid, header = next((pair for pair in headers if pair[1]), headers[0])
    if columns.chosen and not named:
        return [_table(grid, None, columns, several)]
    first = header or max(grid.rows[:TITLE_ROWS], key=lambda row: sum(map(bool, row.cells)))
    found = listed(quoted(cell) for cell in [cell for cell in first.cells if cell][:12])
    wanted = listed(map(quoted, named or [next(iter(columns.keys))]))
    missing = message(
        "No column is headed {wanted}: {place} holds {found}.",
        wanted=wanted,
        place=_place(grid, first, several),
        found=found,
    )
    advice = None if named else message("Put a row of headings on top.")
    raise ColumnNeeded(joined([missing, advice]), _columns(None, grid.rows))


def ignored_sheets(grids: Sequence[Grid], read: Collection[str]) -> list[Text]:
    """A note on each sheet that was not read."""
    return [message("Ignored the sheet {sheet}.", sheet=quoted(grid.sheet)) for grid in grids if grid.sheet not in read]


def _text_grid(text: str, file_name: str, columns: Columns) -> Grid:
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n|\r|\n)', text, re.IGNORECASE):
        return Grid(list(filled_rows(split(text[declared.end() :], declared[1]))))

    def fit(separator: str) -> tuple[int, ...]:
        header = header_of(filled_rows(split(text, separator, strict=False)), columns)
        return columns.fit(header) if header else NO_FIT

    # The separator is the one that makes a header of some row: counting marks would be fooled by "14,0" and by prose.
    separator = max((UNSPLIT, *SEPARATORS), key=fit)
    typed = not file_name.lower().endswith((".csv", ".tsv"))
    if fit(separator) == NO_FIT:
        marks = [mark for mark in "\t;," if not typed or mark == "\t" or columns.chosen or _is_regular(text, mark)]
        separator = next((mark for mark in marks if mark in text), UNSPLIT)
    if separator == UNSPLIT and typed:
        # In a typed list, commas and quotation marks are part of the names.
        return Grid(list(filled_rows([line] for line in lines_of(text))))
    return Grid(list(filled_rows(split(text, separator))))


def _is_regular(text: str, mark: str) -> bool:
    """Has every line as many of this mark as the next, as a table's have? One comma each is "Marsh, Ida"."""
    counts = [line.count(mark) for line in lines_of(text) if line.strip()]
    return len(counts) > 1 and len(set(counts)) == 1 and counts[0] > (mark == ",")


def _place(grid: Grid, row: Row, several: bool) -> Text:
    return (
        message("sheet {sheet}, row {number}", sheet=quoted(grid.sheet), number=row.number)
        if several
        else row_place(row.number)
    )


def _columns(header: Row | None, body: Sequence[Row]) -> list[Column]:
    headings = dict(enumerate(header.cells if header else ()))
    samples: dict[int, list[str]] = {index: [] for index, heading in headings.items() if heading}
    for row in body:
        for index, cell in enumerate(row.cells):
            if cell and len(values := samples.setdefault(index, [])) < 3:
                values.append(cell)
    return [Column(index + 1, headings.get(index, ""), samples[index]) for index in sorted(samples)]


def _table(grid: Grid, header: Row | None, columns: Columns, several: bool) -> SheetTable:
    place = _place(grid, header or grid.rows[0], several)
    body = _body(grid, header, columns, several) if header else grid.rows
    offered = _columns(header, body)
    found = _known(offered, columns, place) | _chosen(offered, header, columns, place)
    headings = {name: column.heading or str(column.number) for name, column in found.items()}
    records = []
    for row in body:
        cells = {name: row.cells[c.number - 1] for name, c in found.items() if c.number <= len(row.cells)}
        if any(cells.values()):
            records.append(Record(_place(grid, row, several), cells, headings))
    numbers = {name: column.number for name, column in found.items()}
    titles = [cell for row in grid.rows if header and row.number < header.number for cell in row.cells if cell]
    return SheetTable(grid.sheet, place, offered, numbers, headings, records, titles)


def _known(offered: Sequence[Column], columns: Columns, place: Text) -> dict[str, Column]:
    found: dict[str, Column] = {}
    # An empty column gives way: Microsoft Forms has a "Name" of its own beside the question that asks for one.
    for column in sorted(offered, key=lambda column: not column.samples):
        name = columns.meant(column.heading)
        if name and found.setdefault(name, column) != column and column.samples and not columns.chosen:
            both = listed([found[name].title, column.title])
            raise ColumnNeeded(
                message(
                    "{place}: The columns {columns} could both be the {name}. Rename or remove one.",
                    place=place,
                    columns=both,
                    name=name,
                ),
                offered,
            )
    return found


def _chosen(offered: Sequence[Column], header: Row | None, columns: Columns, place: Text) -> dict[str, Column]:
    by_number = {str(column.number): column for column in offered}
    numbers = {name: str(at + 1) for name, at in (columns.chosen_in(header) if header else {}).items()}
    wanted = {name: numbers.get(name, choice) for name, choice in (columns.chosen or {}).items()}
    if missing := [number for number in wanted.values() if number not in by_number]:
        raise ColumnNeeded(
            message("{place}: There is nothing in column {number}.", place=place, number=missing[0][:20]), offered
        )
    return {name: by_number[number] for name, number in wanted.items()}


def _body(grid: Grid, header: Row, columns: Columns, several: bool) -> list[Row]:
    body = [row for row in grid.rows if row.number > header.number and row.cells != header.cells]
    # Markdown rules its header off.
    if body and all(re.fullmatch(":?-{3,}:?", cell) for cell in body[0].cells if cell):
        del body[0]
    # "Players" above "Name" is a title, though it would do as a header.
    if body and columns.fit(header)[1] == 1 and columns.fit(body[0]) == columns.fit(header):
        del body[0]
    if len(body) > 1 and _is_total(body, _place(grid, body[-1], several)):
        del body[-1]
    for row in () if grid.workbook else body:
        stray = next((index for index in range(len(header.cells), len(row.cells)) if row.cells[index]), None)
        if stray is not None:
            raise Malformed(
                message(
                    "{place}, column {column} holds {value}, and has no heading."
                    " Put quotation marks around a cell that holds the separator.",
                    place=_place(grid, row, several),
                    column=stray + 1,
                    value=quoted(row.cells[stray]),
                )
            )
    return body


def _is_total(body: Sequence[Row], place: Text) -> bool:
    """Is the last row the sum of those above? One that only says so could be somebody's name."""
    *rows, last = body
    label = next(cell for cell in last.cells if cell)
    figures = {index: number for index, cell in enumerate(last.cells) if (number := read_number(cell)) is not None}
    if plain(label) not in _TOTALS or not figures:
        return False
    for index, total in list(figures.items())[:20]:
        if total == sum(read_number(cell) or 0 for row in rows for cell in row.cells[index : index + 1]):
            return True
    raise Malformed(
        message(
            "{place}: {label} could be a name or a row of totals. Remove the row, or move it up.",
            place=place,
            label=quoted(label),
        )
    )
