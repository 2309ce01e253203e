"""One reader for the tables that people bring (CSV, TSV, text and xlsx), and one writer for those they take away."""

from companion.storage.sheets.cells import Record, write_csv
from companion.storage.sheets.decoding import decode
from companion.storage.sheets.grids import LARGEST_SHEET, require_small
from companion.storage.sheets.tables import Columns, Table, read_tables

__all__ = ["LARGEST_SHEET", "Columns", "Record", "Table", "decode", "read_tables", "require_small", "write_csv"]
