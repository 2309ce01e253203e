"""One reader for the tables that people bring (CSV, TSV, text and xlsx), and the writers for those they take away."""

from companion.storage.exchange.sheets.cells import Record, Value, write_csv, write_xlsx
from companion.storage.exchange.sheets.decoding import (
    CODE_PAGES,
    EncodingNeeded,
    beginning,
    code_page_samples,
    decode,
    encoding_notes,
)
from companion.storage.exchange.sheets.grids import LARGEST_SHEET, Grid, Row, placed, require_small, row_place
from companion.storage.exchange.sheets.headings import Columns
from companion.storage.exchange.sheets.tables import (
    Column,
    ColumnNeeded,
    SheetTable,
    header_of,
    ignored_sheets,
    read_grids,
    tables_in,
)

__all__ = [
    "CODE_PAGES",
    "LARGEST_SHEET",
    "Column",
    "ColumnNeeded",
    "Columns",
    "EncodingNeeded",
    "Grid",
    "Record",
    "Row",
    "SheetTable",
    "Value",
    "beginning",
    "code_page_samples",
    "decode",
    "encoding_notes",
    "header_of",
    "ignored_sheets",
    "placed",
    "read_grids",
    "require_small",
    "row_place",
    "tables_in",
    "write_csv",
    "write_xlsx",
]
