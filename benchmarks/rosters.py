"""How long the most awkward rosters take to import: many namesakes, and workbooks that are almost all gaps.

python -m benchmarks.rosters
"""

import io
import json
import tempfile
import time
from contextlib import closing
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font

from companion.storage.database import Database
from companion.storage.exchange.roster_files import enrol, read_roster


def namesakes(count: int) -> bytes:
    return json.dumps([{"name": "Sam", "uuid": str(number)} for number in range(count)]).encode()


def last_rows(sheets: int) -> bytes:
    book = Workbook()
    for _ in range(sheets):
        book.create_sheet()["A1048576"] = "Ida"
    return saved(book)


def styled_last_column(rows: int) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    for row in range(1, rows + 1):
        sheet.cell(row, 1, f"Guest {row}")
        sheet.cell(row, 16_384).font = Font(bold=True)
    return saved(book)


def saved(book: Workbook) -> bytes:
    book.save(out := io.BytesIO())
    return out.getvalue()


def main() -> None:
    files = {
        "200 namesakes": namesakes(200),
        "2,000 namesakes": namesakes(2000),
        "40 sheets, each with a cell in its last row": last_rows(40),
        "2,000 rows with a style in the last column": styled_last_column(2000),
    }
    for what, data in files.items():
        with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "games.db"))) as database:
            began = time.perf_counter()
            added = database.write_now(enrol, read_roster(data, "roster")).added
            print(f"{what}: {len(added):,} added in {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main()
