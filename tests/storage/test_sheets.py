import io
import itertools
import zipfile
from contextlib import suppress

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from companion.engine.errors import Malformed
from companion.storage.exchange.sheets import (
    LARGEST_SHEET,
    Columns,
    EncodingNeeded,
    code_page_samples,
    decode,
    read_grids,
    tables_in,
    write_csv,
)

PEOPLE = Columns({"name": "player, players", "score": "points", "anonymous": "isAnonymous"})


def records(data, file_name="people.csv"):
    grids = read_grids(data.encode() if isinstance(data, str) else data, file_name, PEOPLE)
    return [record for table in tables_in(grids, PEOPLE) for record in table.records]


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
        ("cp1250", "Jiří Dvořák,Zdeněk Kučera"),
        ("cp1250", "Anička Nováková,Růžena Černá"),
        ("cp1250", "Łukasz"),
        ("cp1250", "Ivan Petrović"),
        ("cp1250", "Ştefan,Mădălina"),
        ("cp1250", "Gergő,Enikő"),
        ("cp1254", "Barış,Ayşe"),
        ("cp1257", "Žydrūnas,Eglė,Artūras Račkauskas"),
        ("cp1252", "Hélène,Geneviève,François"),
        ("cp1252", "João,Inês"),
        ("cp1252", "Bjørn,Åse Kjær"),
        ("cp1252", "Mª José,it’s £5 – or 2×3"),
        ("mac_roman", "Jörg,Müller"),
        ("cp850", "Jörg,Weiß"),
        ("cp1251", "Иван,Наталья,Сергей,Ольга,Владимир,Екатерина"),
    ],
)
def test_older_encodings(encoding, people):
    assert names("\n".join(["name", *people.split(",")]).encode(encoding)) == people.split(",")


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1254", "Ayşe Aydın Doğan Çağla Şahin İpek Oğuz Işık Gül Yılmaz"),
        ("cp1250", "Jiří Přemysl Anička Čeněk Kůs Šťastný Naďa Toňa Alžběta Tomáš Zdeněk"),
        ("cp1250", "Zięba Szymański Łucja Gergő Szűcs Kovač Đurđa Rareş Ionuţ Bălan"),
        ("cp1252", "Inês Bøe Niccolò Geneviève Sigurður Tõnu Anaïs Muñoz Jérôme Þóra"),
    ],
)
def test_a_few_names_come_out_in_their_own_letters_or_the_user_is_asked(encoding, people):
    for few in itertools.combinations_with_replacement(people.split(), 2):
        data = (text := "\n".join(few)).encode(encoding)
        with suppress(EncodingNeeded):
            assert decode(data) == text
        assert decode(data, encoding) == text
        assert set(few) in [set(sample.split(", ")) for sample in code_page_samples(data).values()]


def test_an_encoding_that_is_named_wrongly_is_refused_and_a_mark_outranks_it():
    for name, cause in (
        ("klingon", "no encoding called"),
        ("hex", "no encoding called"),
        ("utf-8", "Line 2 is not in"),
    ):
        with pytest.raises(Malformed, match=cause):
            decode("name\nZoë".encode("cp1252"), name)
    assert decode("Zoë".encode("utf-8-sig"), "cp1250") == "Zoë"


def test_quotation_marks_may_be_part_of_a_cell():
    text = 'name,alias,score\n"Doc" Brown,"Moth, the" or "Wasp",1\n"Ben, Jr." ,"two\nlines" ,2\nZoë,5\'2",3'
    read = [(str(record.place), record.text("name"), record.whole("score", 0, 9)) for record in records(text)]
    assert read == [("row 2", '"Doc" Brown', 1), ("row 3", "Ben, Jr.", 2), ("row 4", "Zoë", 3)]


def test_a_title_that_could_be_a_heading_is_no_row():
    assert names('Players\nName\n"Ben, Jr."\nAna') == ["Ben, Jr.", "Ana"]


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
        pytest.param(b"a," * 20_000, "too wide", id="wide"),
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
    assert (str(record.place), record.text("name"), record.whole("score", 0, 99)) == ('sheet "People", row 3', "47", 20)


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_only_the_rows_that_a_workbook_holds_are_read(monkeypatch):
    # Any row that was made up on the way down would count.
    monkeypatch.setattr("companion.storage.exchange.sheets.grids.MOST_CELLS", 1000)
    book = Workbook()
    for number in range(40):
        sheet = book.create_sheet()
        sheet["A1"], sheet["A1048576"] = "Name", f"Guest {number}"
    found = records(saved(book))
    assert [record.text("name") for record in found] == [f"Guest {number}" for number in range(40)]
    assert str(found[0].place).endswith("row 1048576")


def test_empty_cells_with_a_style_do_not_count_but_the_sheets_share_one_limit():
    book = Workbook()
    for row, name in enumerate(["Name", *(f"Guest {number}" for number in range(300))], 1):
        book.active.cell(row, 1, name)
        book.active.cell(row, 16_384).font = Font(bold=True)
    assert len(names(saved(book))) == 300
    for sheet, row in itertools.product([book.create_sheet() for _ in range(4)], range(1, 50)):
        sheet.cell(row, 16_384, "far")
    with pytest.raises(Malformed, match="too large"):
        records(saved(book))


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
