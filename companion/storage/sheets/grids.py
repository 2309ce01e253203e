"""A file as rows of cells, before anything is known of what they mean."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from companion.engine.errors import Malformed
from companion.engine.words import quoted

LARGEST_SHEET = 5 * 2**20
LARGEST_UNZIPPED = 30 * 2**20
MOST_ROWS = 20_000
# Empty ones count too, since a few bytes of a workbook can stand for any number of them.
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


def require_small(data: bytes) -> None:
    if len(data) > LARGEST_SHEET:
        raise Malformed(f"This file is larger than {LARGEST_SHEET // 2**20} MB.")


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    filled = seen = 0
    for number, cells in enumerate(rows, 1):
        trimmed = [cell and _PADDING.sub("", cell) for cell in cells]
        seen, filled = seen + len(cells) + 1, filled + any(trimmed)
        if filled > MOST_ROWS or seen > MOST_CELLS:
            raise Malformed(f"This table is too large: at most {MOST_ROWS:,} rows and {MOST_CELLS:,} cells are read.")
        if any(trimmed):
            yield Row(number, trimmed)


def split(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    """Unless `strict`, it reads what it can, which is enough to look for a header."""
    # Padding after a closing quote, which the csv module takes for an error.
    padded = re.compile(f'(?<=") +(?={re.escape(separator)}|\r|\n|$)')
    read = 0
    for attempt in (text, padded.sub("", text)):
        reader = csv.reader(io.StringIO(attempt, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
        line = 0
        try:
            for number, cells in enumerate(reader, 1):
                line = reader.line_num
                if number > read:
                    read = number
                    yield cells
        except csv.Error:
            continue
        return
    if strict:
        shown = quoted(re.split("\r\n|\r|\n", text)[line])
        raise Malformed(f"row {read + 1}: {shown} has a quotation mark that is not closed where its cell ends.")


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, without one.")
    return data.startswith(b"PK\x03\x04")


def workbook_grids(data: bytes) -> list[Grid]:
    """The visible sheets, with each formula's last saved result."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # No member is ever unzipped beyond the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNZIPPED:
                raise Malformed(f"This workbook is larger than {LARGEST_UNZIPPED // 2**20} MB once unzipped.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            grids = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs record a wrong size, which would cut the table short.
                    sheet.reset_dimensions()
                    rows = ([_text(value) for value in row] for row in sheet.iter_rows(values_only=True))
                    grids.append(Grid(list(filled_rows(rows)), sheet.title, workbook=True))
            return grids
    except Malformed:
        raise
    except Exception:  # openpyxl lets through whatever zip, zlib, XML or its own checks raise
        raise Malformed("This file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from None


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, so a formula's 11.999999999999998 is 12 to whoever wrote it.
        return f"{value:.15g}"
    return "" if value is None else str(value)
