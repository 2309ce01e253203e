import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from typer.testing import CliRunner

from companion.cli.pack import pack as command
from companion.engine.errors import Malformed
from companion.games.killers.pack import EventCard, KillerCard, Pack, starter_pack
from companion.storage.exchange import packs
from companion.storage.exchange.packs import pack_csv, pack_json
from tests.commands.runs import printed, refusal

INPUTS = Path(__file__).parent / "inputs"
CLEAN = (INPUTS / "pack-clean.csv").read_bytes()
AWKWARD = Pack(
    name="=SUM(A1)",
    killers=[
        KillerCard(name=name, health=9999, attack=0, block=0, skill='-1; "or", 2') for name in ("Total", "Killer")
    ],
    events=[EventCard(name="@Name", effects="maim target", copies=3), EventCard(name="Total", text="damage self by 1")],
    buttons=["heal self by 2"],
)


def read_pack(data, file_name):
    return packs.read_pack(data, file_name).pack


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


WORKBOOK = workbook(
    Killers=[["Name", "Type", "HP", "ATK", "DEF"], ["Axe", "Ghost", 10.0, "4", 1]],
    Events=[["Name", "Effect", "Qty"], ["Fog", "Everyone swaps seats", 2], ["Rake", "2 damage to self"]],
)


def test_the_clean_pack_and_the_spreadsheets_are_the_same_four_with_skills_as_text():
    pack = read_pack(CLEAN, "pack.csv")
    assert pack == read_pack((INPUTS / "pack-spreadsheet.csv").read_bytes(), "other.csv")
    assert [killer.name for killer in pack.killers] == ["The Florist", "Señor Hacha", "Night Nurse", "Mr. Tuesday"]
    assert pack.killers[3] == KillerCard(name="Mr. Tuesday", health=11, attack=3, block=3, skill="Charm a target")


def test_a_skill_keeps_its_name_and_its_words():
    found = packs.read_pack((INPUTS / "pack-described.csv").read_bytes(), "pack.csv")
    assert found.notes == []
    assert [killer.skill for killer in found.pack.killers] == [
        "Thorns: Deal 2 damage to all other killers",
        "Chop: The next attack counts twice",
        "Rounds: Everyone heals as many as they hold cards",
        "Wink: Swap health with a neighbour",
    ]


@pytest.mark.parametrize(
    ("headings", "cells", "skill", "effects", "note"),
    [
        ("Skill,Description", "Chop,It counts twice", "Chop: It counts twice", "", ""),
        ("Skill,Effect", "Chop,It counts twice", "Chop: It counts twice", "", 'row 2: The app cannot apply "It'),
        ("Skill,Effect", "Chop,maim target", "Chop", "maim target", ""),
        ("Skill,Skill text,Description", "Chop,Twice,A woodsman", "Chop: Twice. A woodsman", "", ""),
        ("Type,Artist,Qty", "Ghost,Jo,2", "", "", 'Ignored the columns "Type", "Artist" and "Qty".'),
    ],
)
def test_no_column_is_dropped_unsaid(headings, cells, skill, effects, note):
    found = packs.read_pack(f"Name,HP,ATK,DEF,{headings}\nAxe,9,2,1,{cells}".encode(), "pack.csv")
    assert found.pack.killers == [KillerCard(name="Axe", health=9, attack=2, block=1, skill=skill, effects=effects)]
    assert [str(said)[: len(note)] for said in found.notes] == ([note] if note else [])


@pytest.mark.parametrize(
    "headings",
    [
        "Name;Leben;Angriff;Abwehr;Fähigkeit",
        "Nom;PV;Attaque;Defense;Compétence",
        "Nombre;Vida;Ataque;Defensa;Habilidad",
    ],
)
def test_headings_in_other_languages(headings):
    pack = read_pack(f"{headings}\nAxe;9;2;1;Chop".encode("cp1252"), "pack.csv")
    assert pack.killers == [KillerCard(name="Axe", health=9, attack=2, block=1, skill="Chop")]


def test_a_workbook_may_keep_its_event_cards_on_a_sheet_of_their_own():
    pack = read_pack(WORKBOOK, "pack.xlsx")
    assert pack.killers == [KillerCard(name="Axe", health=10, attack=4, block=1)]
    assert pack.events == [
        EventCard(name="Fog", text="Everyone swaps seats", copies=2),
        EventCard(name="Rake", effects="damage self by 2"),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((INPUTS / "pack-bad.csv").read_bytes(), 'row 3, column health holds "lots"'),
        (CLEAN + b"the florist,1,1,1,", 'row 6, column name holds "the florist". That killer is in row 2 already'),
        (b"name,health,attack\nAxe,1,1", 'row 1: No column is headed "block"'),
        (b"name,health,attack,block\nAxe,0,1,1", 'column health holds "0"'),
        (b"card,text,effects\nFog,Boo,damage target", 'row 2, column effects holds "damage target".*needs a number'),
        (b"type,name,health\nevent,Fog,3", "Only a killer"),
        (b"name,health,attack,block", "no killers"),
        (b'{"version": 2}', "newer Companion"),
        (b'{\n"killers": [,]}', "line 2"),
    ],
)
def test_a_fault_is_named(data, message):
    with pytest.raises(Malformed, match=message):
        read_pack(data, "pack.csv")


@pytest.mark.parametrize("write", [pack_csv, pack_json])
@pytest.mark.parametrize("pack", [starter_pack(), AWKWARD])
def test_a_shared_pack_reads_back_equal(write, pack):
    assert read_pack(write(pack), "shared") == pack


def test_the_command_prints_a_pack_as_read():
    check = ["check", str(INPUTS / "pack-spreadsheet.csv")]
    assert json.loads(CliRunner().invoke(command, [*check, "--json"]).output)["killers"][1]["health"] == 14
    assert "Señor Hacha: health 14, attack 4, block 1" in CliRunner().invoke(command, check).output
    assert isinstance(CliRunner().invoke(command, ["check", str(INPUTS / "absent.csv")]).exception, Malformed)


def test_the_command_names_what_it_ignored_and_takes_a_code_page(tmp_path):
    (file := tmp_path / "pack.csv").write_bytes("name,hp,atk,def,art\nAydın,9,2,1,x".encode("cp1254"))
    assert 'cp1254 gives "Aydın"' in refusal("pack", "check", file)
    said = printed("pack", "check", file, "--encoding", "windows-1254")
    assert 'Ignored the column "art".' in said and "Aydın: health 9" in said


SCRAPS = st.binary(max_size=6) | st.sampled_from([b'"', b",", b";", b"\n", b"\r", b"9" * 30, b"1e99", b"sep= \n"])


@st.composite
def spoilt(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(SCRAPS) + data[at + draw(st.integers(0, 8)) :]
    return data


@st.composite
def spoilt_inside(draw):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as whole, zipfile.ZipFile(out, "w") as archive:
        victim = draw(st.sampled_from(whole.namelist()))
        for name in whole.namelist():
            archive.writestr(name, draw(spoilt([whole.read(name)])) if name == victim else whole.read(name))
    return out.getvalue()


@seed(4)
@settings(max_examples=300, deadline=None, database=None)
@given(
    st.binary()
    | spoilt([CLEAN, CLEAN.decode().encode("utf-16"), pack_csv(AWKWARD), pack_json(AWKWARD), WORKBOOK])
    | spoilt_inside(),
    st.sampled_from(["a.csv", "a.txt", "a.xlsx", "a.json"]),
)
def test_no_bytes_give_a_traceback(data, file_name):
    with suppress(Malformed):
        read_pack(data, file_name)


def test_a_table_copied_with_its_code_fence_reads_the_same_and_keeps_its_row_numbers():
    assert read_pack(b"```csv\n" + CLEAN + b"```\n", "pack.csv") == read_pack(CLEAN, "pack.csv")
    with pytest.raises(Malformed, match="row 4, column health"):
        read_pack(b"```\n" + (INPUTS / "pack-bad.csv").read_bytes() + b"```", "pack.csv")
    assert read_pack(b"```json\n" + pack_json(AWKWARD) + b"```", "shared.txt") == AWKWARD
