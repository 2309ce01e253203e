"""What a cell means, and how one is written so that it means the same again."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from companion.engine.errors import Malformed
from companion.engine.messages import Text, joined, message
from companion.engine.names import normalised, quoted

# A spreadsheet takes text that begins so for a formula or an error. An apostrophe before it keeps it text.
_LIVE = re.compile(r"'*[=+\-@#\t\r]")
_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}
_YES = {
    "true",
    "yes",
    "y",
    "x",
    "1",
    "1.0",
    "1,0",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "waar",
    "ja",
    "oui",
    "sí",
    "si",
}
_NO = {"false", "no", "n", "", "0", "0.0", "0,0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non"}

Value = str | int | float | datetime | None


@dataclass(frozen=True)
class Record:
    """One row under a header. Its cells go by the caller's own names for the columns."""

    place: Text  # "row 3", with its sheet if there are several
    cells: Mapping[str, str]
    headings: Mapping[str, str]  # as the file spells them

    def fault(self, column: str, reason: Text) -> Malformed:
        heading = self.headings.get(column, column)
        named = column if heading.casefold() == column else f"{quoted(heading)} ({column})"
        if value := self.cells.get(column):
            found = message("{place}, column {column} holds {value}.", value=quoted(value))
        else:
            found = message("{place}, column {column} is empty.")
        return Malformed(joined([found.given({"place": self.place, "column": named}), reason]))

    def text(self, column: str) -> str:
        """Empty if the cell is, or if the table has no such column."""
        value = self.cells.get(column, "")
        if value in _ERRORS:
            raise self.fault(column, message("That is a spreadsheet's error."))
        return value[1:] if value.startswith("'") and _LIVE.match(value) else value

    def whole(self, column: str, low: int, high: int) -> int:
        value = normalised(self.cells.get(column, ""), "NFKC").replace("−", "-")
        # The two ways in which a spreadsheet keeps a number as text.
        value = re.sub(r'^="(.*)"$|^\'', r"\1", value)
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", value):
            raise self.fault(
                column, message("That mark could be for thousands or for decimals. Write the number without it.")
            )
        number = read_number(value)
        if number is None or not low <= number <= high or number % 1:
            raise self.fault(column, message("It needs a whole number from {low:,} to {high:,}.", low=low, high=high))
        return int(number)

    def flag(self, column: str) -> bool:
        value = self.text(column).casefold()
        if value not in _YES | _NO:
            raise self.fault(column, message("It needs yes or no."))
        return value in _YES


def read_number(text: str) -> Decimal | None:
    if grouped := re.fullmatch(r"[+-]?[1-9][0-9]{0,2}([ '’.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?", text):
        text = text.replace(grouped[1], "")
    plain = re.fullmatch(r"[+-]?[0-9]{1,20}(?:[.,][0-9]{0,20})?(?:[eE][+-]?[0-9]{1,2})?", text)
    return Decimal(text.replace(",", ".")) if plain else None


def write_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with the mark that Excel needs. No text can run as a formula, and `Record.text` gives it back as it was."""
    out = io.StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and _LIVE.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(title: str, rows: Sequence[Sequence[Value]]) -> bytes:
    """One sheet, whose first row is its headings. Text stays text, whatever it looks like."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, values in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = max(len(str(value)) for value in values) + 2

    def cell(value: Value, is_heading: bool) -> object:
        if not isinstance(value, str):
            return value
        # XML cannot hold these two.
        text = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "\ufffd", value))
        text.data_type = "s"
        if _LIVE.match(value):
            # So that it is still text after someone has edited the cell.
            text.quotePrefix = True
        if is_heading:
            text.font = Font(bold=True)
        return text

    for number, row in enumerate(rows):
        sheet.append([cell(value, number == 0) for value in row])
    book.save(out)
    return out.getvalue()
