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
from companion.storage.exchange import additions
from companion.storage.exchange.roster_files import enrol, foresee, read_roster
from companion.storage.exchange.sheets import ColumnNeeded
from companion.storage.records import roster
from tests.storage.nights import id_of, names, table_of

INPUTS = Path(__file__).parent / "inputs"
RIGHT = {
    "players-typed.txt": ["Ana", "Zoë", "O'Neil", "李明"],
    "players-table.csv": ["Ana", "Ben, Jr."],
    "players-bgstats.json": ["Ana", "Sam", "Sam (2)", "Zoë"],
}
AS_PEOPLE_BRING_THEM = {
    "players-surnames.csv": (["Sam Marsh", "Sam Quill", "Ida Reed"], []),
    "players-german.csv": (["Jörg Müller", "Käthe Müller", "Ida Weiß"], []),
    "players-form.csv": (["Ida Marsh", "Jo Quill"], ['Ignored the columns "Timestamp" and "Bringing snacks?".']),
    "players-one-line.txt": (["Ida", "Jo", "Kit", "Lou"], []),
    "players-chat.txt": (
        ["Ida", "Jo", "Kit"],
        ['row 1: Left out "Friday at mine:", which is not an item of the list.'],
    ),
    "players-contacts.vcf": (["Ida Marsh", "Jo Quill"], ["Only the contacts' names were read."]),
    "players-stray-quotes.csv": (["Ida", "Jo"], ['Ignored the columns "Alias" and "Team".']),
    "players-turkish.csv": (
        ["Ayşe Yıldız", "Çağla Doğan", "Barış Şahin"],
        ["This file is not in UTF-8. By its spelling it was read as Turkish (cp1254)."],
    ),
    "players-plays.xml": (["Ida", "Jo"], []),
}


def sample(name):
    return read_roster((INPUTS / name).read_bytes(), name)


def read(data, name, *columns):
    data = data.encode() if isinstance(data, str) else data
    return [entry.name for entry in read_roster(data, name, columns).entries]


@pytest.mark.parametrize("name", AS_PEOPLE_BRING_THEM)
def test_files_as_people_bring_them(database, name):
    enrolled = database.write_now(enrol, sample(name))
    assert (enrolled.added, list(map(str, enrolled.notes))) == AS_PEOPLE_BRING_THEM[name]
    # The same when it is pasted, and so has no name to go by.
    assert read((INPUTS / name).read_bytes(), "") == enrolled.added


@pytest.mark.parametrize(
    "text",
    [
        "Nachname;Vorname\nMarsh;Ida",
        "NOM;PRENOM\nMarsh;Ida",
        "Nombre,Apellidos\nIda,Marsh",
        "Cognome,Nome\nMarsh,Ida",
        "Voornaam;Tussenvoegsel;Achternaam\nIda;;Marsh",
        "Imię;Nazwisko\nIda;Marsh",
        "Jméno;Příjmení\nIda;Marsh",
        "ADI;SOYADI\nIda;Marsh",
        "Spieler\nIda Marsh",
        "Zeitstempel,Wie heißt du?\n18:02,Ida Marsh",
        "Horodateur,Quel est votre nom ?\n18:02,Ida Marsh",
        "ID,Name,Team name,1. Your name (first and last)*\n1,,Red,Ida Marsh",
        "Name,Given Name,Family Name\nIda Marsh,Ida,Marsh",
        "Name,Surname\nIda Marsh,Marsh",
        "Name\tTeam\nIda Marsh\tRed",
    ],
)
def test_usual_headings(text):
    assert read(text, "a.csv") == read(text.encode("utf-16"), "a.txt") == ["Ida Marsh"]


@pytest.mark.parametrize(
    "text",
    [
        "Tonight: Ida, Jo and Kit",
        "Ida; Jo; Kit;",
        "Ida <ida@example.org>, Jo <jo@example.org>, Kit",
        "| Name | Team |\n|---|:---:|\n| Ida | Red |\n| Jo | Red |\n| Kit | Blue |",
        '```json\n["Ida", "Jo", "Kit"]\n```',
        "Ida, Jo, and Kit\n",
        "Ida\tJo\tKit",
        "Who is in?\nBring snacks, please\nAdd your name\n1) Ida\n2)Jo\nReserve:\n3. \u2060Kit\n4.\nSee you!",
        "Friday\n- Ida\n• Jo\n* Kit",
        "1.\tIda\n2.\tJo\n3.\tKit",
        "Coming:\nIda,\nJo,\nKit",
    ],
)
def test_typed_lists(text):
    assert read(text, "a.txt") == ["Ida", "Jo", "Kit"]


def test_a_name_is_not_taken_for_a_list_or_a_heading():
    assert read("Ben, Jr.", "a.txt") == ["Ben, Jr."]
    assert read("Ida, Ben, Jr., Jo", "a.txt") == ["Ida", "Ben, Jr.", "Jo"]
    assert read('"Ben, Jr.",\nAna,', "a.csv") == ["Ben, Jr.", "Ana"]
    assert list(map(str, read_roster(b"Club\nName\nIda", "a.txt").notes)) == ['Left out the title "Club".']
    people = ["Marsh, Ida", "Ad", "Nev", "50 Cent", "Guest", "Player 2", '"Doc" Brown', "Ime"]
    assert read("\n".join(people), "a.txt") == people


def test_the_user_may_choose_the_columns():
    table = "Club night\nWhen,Who,Clan\n6pm,Ida,Marsh\n7pm,Jo,Quill"
    with pytest.raises(ColumnNeeded, match='row 2 holds "When", "Who" and "Clan"') as asked:
        read(table, "a.csv")
    assert [(column.number, column.samples[1]) for column in asked.value.offered[1:]] == [(2, "Ida"), (3, "Marsh")]
    assert read(table, "a.csv", "who") == read(table, "a.txt", "Who") == ["Ida", "Jo"]
    assert read(table, "a.csv", "Who", "3") == ["Ida Marsh", "Jo Quill"]
    assert read("7,Ida,Red\n8,Jo,Blue", "a.txt", "2") == ["Ida", "Jo"]
    listing = read_roster(b"Name,Nom,Alias\nIda,Marsh,Moth", "a.csv", ["3"])
    assert (listing.entries[0].name, listing.used) == ("Moth", [3])
    assert list(map(str, listing.notes)) == ['Ignored the columns "Name" and "Nom".']
    for column, cause in (("Whom", 'No column is headed "Whom"'), ("9", "nothing in column 9"), ("0", "column 0")):
        with pytest.raises(ColumnNeeded, match=cause):
            read(table, "a.csv", column)


def test_contacts_give_their_names_and_no_number_is_stored(database):
    cards = [
        "VERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4A=C3=B6=\n=72=67\nPHOTO;ENCODING=BASE64:x\n y\n",
        "VERSION:3.0\nN:Quill;Jo;;;\nitem1.TEL:555-0101",
        "VERSION:4.0\nUID:tel:555-0102\nFN:Ben\\, J\n r.",
        "VERSION:3.0\nFN:+1 (202) 555-0103",
        "VERSION:3.0\nFN:Kit 555-0104",
    ]
    data = "".join(f"BEGIN:VCARD\n{card}\nEND:VCARD\n" for card in cards).encode()
    enrolled = database.write_now(enrol, read_roster(data, "a.vcf"))
    assert enrolled.added == ["Jörg", "Jo Quill", "Ben, Jr.", "Kit"]
    assert str(enrolled.notes[-1]) == "contact 4: Left out a contact with no name."
    stored = database.read_now(lambda session: "".join(session.connection().connection.iterdump()))
    assert "Jo Quill" in stored and "555-01" not in stored


def test_bg_stats_non_players_are_left_out():
    players = [
        {"name": "Ida", "metaData": '{"isNpc":0}'},
        {"name": "Automa", "metaData": '{"isNpc":1}'},
        {"name": "Bot", "isNpc": True},
    ]
    listing = read_roster(json.dumps({"players": players}).encode(), "a.json")
    assert [entry.name for entry in listing.entries] == ["Ida"]
    assert list(map(str, listing.notes)) == ["player 2: Left out a non-player.", "player 3: Left out a non-player."]
    assert read("name,isNpc\nIda,0\nAutoma,1", "a.csv") == ["Ida"]


def test_namesakes_cost_no_more_than_other_people(database, monkeypatch):
    listing = read_roster(json.dumps([{"name": "Sam", "uuid": str(n)} for n in range(200)]).encode(), "a.json")
    tried, numbered = [], roster.numbered
    monkeypatch.setattr(roster, "numbered", lambda name, number: tried.append(number) or numbered(name, number))
    assert database.write_now(enrol, listing).added == ["Sam", *(f"Sam ({number})" for number in range(2, 201))]
    assert len(tried) == 199


@pytest.mark.anyio
async def test_an_import_is_foreseen_and_taken_back_except_for_those_put_to_use(room):
    database, listing = room.database, sample("players-bgstats.json")
    await database.write(roster.add, "ana")
    matches = await database.read(foresee, listing)
    assert [(m.name, m.is_new) for m in matches] == [("ana", False), ("Sam", True), ("Sam (2)", True), ("Zoë", True)]
    assert names(room) == ["ana"]
    for source in ("club.json", "again.json"):
        await database.write(enrol, listing, source)
    await table_of(room, players=["Ana", "Zoë"])
    await database.write(roster.add, "Samuel")
    await database.write(roster.merge, id_of(room, "Samuel"), id_of(room, "Sam"))
    last = await database.read(additions.last, "roster")
    assert last.source == "club.json"
    notes = await additions.take_back(database, "roster", last.additions)
    assert names(room) == ["ana", "Sam", "Zoë"] and len(notes) == 2
    assert await database.read(additions.last, "roster") is None
    assert (await database.write(enrol, listing)).added == ["Sam (2)"]


@pytest.mark.parametrize(("name", "note"), list(zip(RIGHT, ['"ana" repeats Ana', "anonymous", "Sam (2)"], strict=True)))
def test_the_samples_add_the_right_people_once(database, name, note):
    enrolled = database.write_now(enrol, sample(name))
    assert enrolled.added == RIGHT[name]
    assert note in str(enrolled.notes[-1])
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
    rows = [["Our group"], [], *csv.reader((INPUTS / "players-table.csv").read_text(encoding="utf-8").splitlines())]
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
    assert str(listing.notes[0]).startswith("row 2: Skipped. A name has at most 60")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b"name\n", "a.csv", "no players"),
        (b'{"players": [{"name": "An', "a.json", "cut short"),
        (b'{"format": "companion-archive"}', "a.json", "under Your data"),
        (b'{"players": [{"name": ["Ana"]}]}', "a.json", "player 1"),
        (b"BEGIN:VCARD\nFN:Ida", "a.vcf", "contact 1: This vCard is cut short"),
        (b"<plays><play>", "a.xml", "cut short"),
        (b"<html><p>Ida</p></html>", "a.txt", "only XML that is read"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><plays/>', "a.xml", "entities"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png", "Save it as"),
        ("\n".join(f"Guest {number}" for number in range(2001)).encode(), "a.txt", "more than 2,000"),
    ],
    ids=range(11),
)
def test_what_is_no_roster_is_refused(data, name, cause):
    with pytest.raises(Malformed, match=cause):
        read_roster(data, name)


TEXTS = st.sampled_from(["Sam", "sam", "Sam (2)", "", "\ud800", "\0", "x" * 60]) | st.text(max_size=4)
FIELDS = st.dictionaries(st.sampled_from(["name", "uuid", "isAnonymous"]), TEXTS | st.sampled_from([None, 1, [], {}]))
PEOPLE = st.lists(st.fixed_dictionaries({"name": TEXTS, "uuid": TEXTS}) | FIELDS, max_size=6)
SPLICED = st.builds(
    lambda name, at, junk: (whole := (INPUTS / name).read_bytes())[:at] + junk + whole[at + 1 :],
    st.sampled_from([*RIGHT, *AS_PEOPLE_BRING_THEM]),
    st.integers(0, 200),
    st.binary(max_size=4),
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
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
