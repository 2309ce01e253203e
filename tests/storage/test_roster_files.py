import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from companion.engine.errors import Malformed
from companion.storage import roster
from companion.storage.roster_files import enrol, read_roster

INPUTS = Path(__file__).parent / "inputs"
RIGHT = {
    "players-typed.txt": ["Ana", "Zoë", "O'Neil", "李明"],
    "players-table.csv": ["Ana", "Ben, Jr."],
    "players-bgstats.json": ["Ana", "Sam", "Sam (2)", "Zoë"],
}


def sample(name):
    return read_roster((INPUTS / name).read_bytes(), name)


def read(data, name):
    return [entry.name for entry in read_roster(data, name).entries]


@pytest.mark.parametrize(("name", "note"), list(zip(RIGHT, ['"ana" repeats Ana', "anonymous", "Sam (2)"], strict=True)))
def test_the_samples_add_the_right_people_once(database, name, note):
    enrolled = database.write_now(enrol, sample(name))
    assert enrolled.added == RIGHT[name]
    assert note in enrolled.notes[-1]
    again = database.write_now(enrol, sample(name))
    assert (again.added, again.known) == ([], RIGHT[name])


def test_the_samples_together_share_people_by_name_and_lose_nobody_to_a_reused_uuid(database):
    for name in RIGHT:
        database.write_now(enrol, sample(name))
    everyone = {person.name for person in database.read_now(roster.everyone)}
    assert everyone == {name for names in RIGHT.values() for name in names}


def test_someone_from_bg_stats_is_known_again_after_a_rename_or_a_merge(database):
    database.write_now(enrol, sample("players-bgstats.json"))
    ids = {person.name: person.id for person in database.read_now(roster.everyone)}
    database.write_now(roster.rename, ids["Sam (2)"], "Samira")
    database.write_now(roster.merge, ids["Zoë"], ids["Ana"])
    again = database.write_now(enrol, sample("players-bgstats.json"))
    assert (again.added, again.known) == ([], ["Ana", "Sam", "Samira", "Ana"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", RIGHT)
def test_any_encoding_and_line_ending_gives_the_same(name, encoding):
    text = (INPUTS / name).read_text(encoding="utf-8-sig").replace("李明", "Li")
    for ending in ("\r\n", "\r"):
        assert read(text.replace("\n", ending).encode(encoding), name) == read(text.encode(), name)


def test_a_table_gives_the_same_as_a_workbook_as_tabbed_text_and_with_semicolons():
    rows = [["Our group"], [], *csv.reader((INPUTS / "players-table.csv").read_text().splitlines())]
    book = Workbook()
    for row in rows:
        book.active.append([{"TRUE": True, "FALSE": False}.get(cell, cell) for cell in row])
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue(), "players.xlsx") == ["Ana", "Ben, Jr."]
    for mark, name, encoding in (("\t", "players.txt", "utf-16"), (";", "players.csv", "cp1252")):
        assert read("\r\n".join(map(mark.join, rows)).encode(encoding), name) == ["Ana", "Ben, Jr."]


def test_other_shapes_and_a_note_for_each_row_that_is_no_name():
    assert read(b"First name,Surname\nAna,Ruiz\nBen,\n", "a.csv") == ["Ana Ruiz", "Ben"]
    assert read(b"[Boss] Ana\nBen, Jr.\n", "a.txt") == ["[Boss] Ana", "Ben, Jr."]
    assert read(b'["Ana", {"name": "Ben"}]', "a.txt") == ["Ana", "Ben"]
    listing = read_roster(b"Ana\n" + b"x" * 61, "a.txt")
    assert listing.notes[0].startswith("row 2: Skipped. A name has at most 60")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b"name\n", "a.csv", "no players"),
        (b'{"players": [{"name": "An', "a.json", "cut short"),
        (b'{"format": "companion-archive"}', "a.json", "under Your data"),
        (b'{"players": [{"name": ["Ana"]}]}', "a.json", "player 1"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png", "Save it as"),
        ("\n".join(f"Guest {number}" for number in range(2001)).encode(), "a.txt", "more than 2,000"),
    ],
    ids=range(7),
)
def test_what_is_no_roster_is_refused(data, name, cause):
    with pytest.raises(Malformed, match=cause):
        read_roster(data, name)


TEXTS = st.sampled_from(["Sam", "sam", "Sam (2)", "", "\ud800", "\0", "x" * 60]) | st.text(max_size=4)
FIELDS = st.dictionaries(st.sampled_from(["name", "uuid", "isAnonymous"]), TEXTS | st.sampled_from([None, 1, [], {}]))
PEOPLE = st.lists(st.fixed_dictionaries({"name": TEXTS, "uuid": TEXTS}) | FIELDS, max_size=6)
SPLICED = st.builds(
    lambda name, at, junk: (whole := (INPUTS / name).read_bytes())[:at] + junk + whole[at + 1 :],
    st.sampled_from(list(RIGHT)),
    st.integers(0, 200),
    st.binary(max_size=4),
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary(max_size=60) | SPLICED | PEOPLE.map(lambda people: json.dumps({"players": people}).encode()),
    st.sampled_from(["a.txt", "a.csv", "a.xlsx"]),
)
def test_any_file_is_refused_or_adds_its_people_once(database, data, name):
    def twice(session, listing):
        assert len(enrol(session, listing).added) == len(listing.entries)
        assert enrol(session, listing).added == []
        session.rollback()

    with suppress(Malformed):
        database.write_now(twice, read_roster(data, name))
