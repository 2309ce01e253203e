import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from companion.engine.errors import Malformed
from companion.storage.sheets import LARGEST_SHEET, Columns, read_tables, write_csv

INPUTS = Path(__file__).parent / "inputs"
PEOPLE = Columns({"name": ("player", "players"), "score": ("points",), "anonymous": ("isAnonymous",)}, bare_list=True)


def records(data, file_name="people.csv"):
    return [
        r
        for table in read_tables(data.encode() if isinstance(data, str) else data, file_name, PEOPLE)
        for r in table.records
    ]


def names(data, file_name="people.csv"):
    return [record.text("name") for record in records(data, file_name)]


@pytest.mark.parametrize(
    "text",
    [
        'name,score\n"Ben, Jr.",20\nZoë,3',
        "Our club;;\r\n;;\r\n Player ;POINTS (total);note\r\nBen, Jr.;20,0;x\r\n;;\r\nZoë; 3 ;\r\n",
        "sep=:\rname:score\rBen, Jr.:20.0\rZoë:+3\r\x1a",
        "score\tName*\n2.0E+01\tBen, Jr.\n'3\tZoë\n",
        'name , score\n "Ben, Jr." , "20"\nname , score\nZoë , 3\nTotal , 23\n',
        "|name|score|\n|Ben, Jr.|20|\n|Zoë|3|\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_an_untidy_table_reads_as_a_clean_one(text, encoding):
    read = [(record.text("name"), record.whole("score", 0, 99)) for record in records(text.encode(encoding))]
    assert read == [("Ben, Jr.", 20), ("Zoë", 3)]


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", "Señor Hacha,O’Neil,Søren,Þórður,Jekyll–Hyde,Œdipe,Conceição"),
        ("mac_roman", "Señor Hacha"),
        ("mac_roman", "José,Zoë"),
        ("cp850", "Señor Hacha,José"),
        ("cp1250", "Michał,Wiesława"),
        ("cp1251", "Иван,Наталья,Сергей,Ольга,Владимир,Екатерина"),
    ],
)
def test_older_encodings(encoding, people):
    assert names("\n".join(["name", *people.split(",")]).encode(encoding)) == people.split(",")


def test_lists_and_tables_of_players():
    assert names((INPUTS / "players-typed.txt").read_bytes(), "p.txt") == ["Ana", "Zoë", "O'Neil", "李明", "ana"]
    table = records((INPUTS / "players-table.csv").read_bytes())
    assert [record.text("name") for record in table if not record.flag("anonymous")] == ["Ana", "Ben, Jr."]
    assert names('Ben, Jr.\n"Doc" Brown', "p.txt") == ["Ben, Jr.", '"Doc" Brown']
    assert names('Players\nName\n"Ben, Jr."\nAna') == names('"Ben, Jr.",\nAna,') == ["Ben, Jr.", "Ana"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('name,score\n\nAna,"1,000"', 'row 3, column score holds "1,000". That mark could be'),
        ("name,Points\nAna,2.5", r'row 2, column "Points" \(score\) holds "2.5"'),
        ("name,score\nAna", "row 2, column score is empty"),
        ("name,score\nAna,2,5", 'row 2, column 3 holds "5"'),
        ('name,score\n"Ana,2\nBen,3', "row 2: .*quotation mark"),
        ("name,player\nAna,Ben", "could both be the name"),
        ("name,score\nAna,2\nTotal,3", "row 3: .*row of totals"),
        ("Ana,2\nBen,3", 'No column is headed "name"'),
        ("name\nZoë\n".encode() + b"Zo\xeb", "Line 3 is damaged"),
        ("name\n李明".encode("gbk"), "Line 2, .* more than one encoding"),
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0", "xls"),
        (b"PK\x03\x04", "damaged"),
        pytest.param(b"a" * (LARGEST_SHEET + 1), "larger than 5 MB", id="large"),
        pytest.param(b"a\n" * 20_001, "too large", id="long"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(data, message):
    with pytest.raises(Malformed, match=message):
        [record.whole("score", 0, 9999) for record in records(data)]


def test_a_workbook_is_read_whatever_it_is_called_without_its_hidden_and_other_sheets():
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    for title in ("People", "Old"):
        for row in [[], [None, "Name", "Score"], [None, 47, 19.999999999999996, "aside"]]:
            (book[title] if title in book else book.create_sheet(title)).append(row)
    book["Old"].sheet_state = "hidden"
    book.save(out)
    (record,) = records(out.getvalue())
    assert (record.place, record.text("name"), record.whole("score", 0, 99)) == ('sheet "People", row 3', "47", 20)


def test_a_workbook_that_unzips_to_too_much_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(31 * 2**20))
    with pytest.raises(Malformed, match="once unzipped"):
        records(out.getvalue())


def test_written_text_cannot_run_as_a_formula_and_reads_back():
    people = ["=SUM(A1)", "+1", "-x", "@home", "'=quoted", "'Tis", "#N/A", 'a "b", c']
    data = write_csv([("name", "score"), *((name, -1) for name in people)])
    assert b"\r\n'=SUM(A1),-1\r\n" in data
    assert names(data) == people
