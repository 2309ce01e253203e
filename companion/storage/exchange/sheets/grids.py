"""A file as rows of cells, before anything is known of what they mean."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.messages import Text, message
from companion.engine.names import quoted

LARGEST_SHEET = 5 * 2**20
LARGEST_UNZIPPED = 30 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 16_384  # as in Excel
# In the whole file. Empty ones before a filled one count too, since a few bytes of a workbook can stand for many.
MOST_CELLS = 3_000_000

SEPARATORS = (",", ";", "\t", "|")
# Never in decoded text, so that a line split by it is one cell.
UNSPLIT = "\x1f"

_PADDING = re.compile(r"^[\s\ufeff\u200b]+|(?<![\s\ufeff\u200b])[\s\ufeff\u200b]+$")


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]  # without the empty ones
    sheet: str = ""
    # A workbook's cells cannot slip out of their columns, as those of a line with a stray comma do.
    workbook: bool = False


def row_place(number: int) -> Text:
    return message("row {number}", number=number)


def placed(place: Text, remark: Text) -> Text:
    """A note or a refusal, with the place in the file that it is about."""
    return message("{place}: {remark}", place=place, remark=remark)


def require_small(data: bytes) -> None:
    if len(data) > LARGEST_SHEET:
        raise Malformed(message("This file is larger than {most} MB.", most=LARGEST_SHEET // 2**20))


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    return _Allowance().filled(enumerate(rows, 1))


class _Allowance:
    """How much of a file has been read, so that a huge one is refused early."""

    def __init__(self) -> None:
        self.cells = 0

    def filled(self, rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
        filled = 0
        for number, cells in rows:
            if len(cells) > MOST_COLUMNS:
                raise Malformed(
                    message(
                        "row {number}: This table is too wide: at most {most:,} columns are read.",
                        number=number,
                        most=MOST_COLUMNS,
                    )
                )
            trimmed = [cell and _PADDING.sub("", cell) for cell in cells]
            self.cells, filled = self.cells + len(cells) + 1, filled + any(trimmed)
            if filled > MOST_ROWS or self.cells > MOST_CELLS:
                raise Malformed(
                    message(
                        "This table is too large: at most {rows:,} rows and {cells:,} cells are read.",
                        rows=MOST_ROWS,
                        cells=MOST_CELLS,
                    )
                )
            if any(trimmed):
                yield Row(number, trimmed)


def lines_of(text: str) -> list[str]:
    return re.split("\r\n|\r|\n", text)


def split(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    """Unless `strict`, an unclosed quotation mark is only text, which is enough to look for a header."""
    source = io.StringIO(text, newline="")
    reader = csv.reader(iter(source.readline, ""), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        start = source.tell()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            untidy = _untidy_row(text, start, separator, strict)
            if untidy is None:
                source.seek(start)
                line = quoted(source.readline().rstrip("\r\n"))
                raise Malformed(
                    message(
                        "row {number}: {line} has a quotation mark that is not closed where its cell ends.",
                        number=number,
                        line=line,
                    )
                ) from None
            cells = untidy[0]
            source.seek(untidy[1])
        yield cells


def _untidy_row(text: str, at: int, separator: str, strict: bool) -> tuple[list[str], int] | None:
    """The cells of a row that the csv module refuses, and where the next row begins.

    It has padding after a closing quotation mark, or marks that belong to the text: `"Moth" or "Wasp"`.
    """
    mark = re.escape(separator)
    rest = rf"[^{mark}\r\n]*+"
    as_typed = rf'(?:"[^"\r\n]*+"|(?!")){rest}' if strict else rest
    cell = re.compile(rf' *+(?:"((?:[^"]++|"")*+)" *|({as_typed}))(?:({mark})|\r\n|\r|\n|\Z)')
    cells = []
    while found := cell.match(text, at):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        at = found.end()
        if found[3] is None:
            return cells, at
    return None


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed(
            message("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, without one.")
        )
    return data.startswith(b"PK\x03\x04")


def workbook_grids(data: bytes) -> list[Grid]:
    """The visible sheets, with each formula's last saved result."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # No member is ever unzipped beyond the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNZIPPED:
                raise Malformed(
                    message("This workbook is larger than {most} MB once unzipped.", most=LARGEST_UNZIPPED // 2**20)
                )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            allowance, visible = _Allowance(), [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [Grid(list(allowance.filled(_stored_rows(sheet))), sheet.title, workbook=True) for sheet in visible]
    except Malformed:
        raise
    except Exception:  # openpyxl lets through whatever zip, zlib, XML or its own checks raise
        raise Malformed(message("This file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.")) from None


def _stored_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """Each row that the file holds, with its number, up to its last value.

    openpyxl's `iter_rows` would make up every empty row and cell on the way to the last one that has so much as a
    colour, which can be a million rows down. So this uses the parser beneath it.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        dates = {"epoch": book.epoch, "date_formats": book._date_formats}
        for number, cells in WorkSheetParser(source, sheet._shared_strings, data_only=True, **dates).parse():
            texts = {cell["column"]: text for cell in cells if (text := _text(cell["value"]))}
            yield number, [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, so a formula's 11.999999999999998 is 12 to whoever wrote it.
        return f"{value:.15g}"
    return "" if value is None else str(value)
