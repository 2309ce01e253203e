"""`companion players`, `stats`, `export`, `import` and `verify`."""

import asyncio
import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from openpyxl import load_workbook

from companion.games import GAMES
from companion.storage.exchange import archive_export
from tests.commands.runs import printed, refusal, run
from tests.servers import ROOT
from tests.storage import nights
from tests.storage.nights import FLIP, UNDO, challenge, table_of
from tests.systems import not_on_windows

INPUTS = ROOT / "tests" / "storage" / "inputs"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A duel that Ana wins by the real coin, one that was reopened after its seed was shown, and every game in play."""

    async def night(path):
        async with nights.room_at(path) as room:
            await table_of(room, challenge("Ben"), {"do": "flip", "value": "life"}, players=["Ana", "Ben"])
            await table_of(room, challenge("Ben"), FLIP, UNDO, FLIP, UNDO, players=["Ana", "Ben"])
            for game_id in GAMES:
                table = await nights.random_table(room, game_id, random.Random(game_id), 25, real_chance=False)
                if table.game.over:
                    await nights.make(table, UNDO)
        return path

    with nights.fixed_seeds():
        return asyncio.run(night(tmp_path_factory.mktemp("played") / "games.db"))


@pytest.fixture
def db(played, tmp_path):
    return shutil.copy(played, tmp_path / "games.db")


@pytest.fixture
def archive(db, tmp_path):
    printed("export", "--db", db, "--out", path := tmp_path / "archive.json")
    return path


def test_a_roster_goes_in_and_comes_out(tmp_path):
    said = printed("players", "import", "--db", db := tmp_path / "new.db", INPUTS / "players-typed.txt")
    assert said == 'Added 4 players: Ana, Zoë, O\'Neil and 李明.\nrow 6: "ana" repeats Ana.\n'
    names = [person["name"] for person in json.loads(printed("players", "list", "--db", db, "--json"))]
    assert names == printed("players", "list", "--db", db).splitlines() == ["Ana", "Zoë", "O'Neil", "李明"]


def test_the_column_and_the_encoding_can_be_named(tmp_path):
    (file := tmp_path / "club.csv").write_bytes("Kim;Aile;Masa\nAli;Aydın;1".encode("cp1254"))
    command = "players", "import", "--db", tmp_path / "new.db", file
    assert re.search('UTF-8.*--encoding: .*cp1254 gives "Aydın"', refusal(*command))
    assert "--column" in refusal(*command, "--encoding", "cp1254")
    said = printed(*command, "--encoding", "cp1254", "--column", "Kim", "--column", "2")
    assert said == 'Added 1 player: Ali Aydın.\nIgnored the column "Masa".\n'


def test_stats(db):
    figures = json.loads(printed("stats", "--db", db, "--json"))
    tally = {"games": 1, "wins": 1, "kills": 1, "deaths": 0}
    assert list(figures["players"]) == ["Ana", "Ben"]
    assert figures["players"]["Ana"] == tally | {
        "streak": 1,
        "best_streak": 1,
        "nemesis": None,
        "favourite_victim": {"name": "Ben", "kills": 1},
        "coin": {"flips": 1, "won": 1, "expected": 0.5, "deviations": 1},
        "by_game": {"sudden-death": tally},
    }
    assert figures["tonight"]["Ana"] == tally
    assert figures["titles"]["Sudden Death"] == figures["games"]["sudden-death"]
    assert re.search(r"1 +0 +0 +1 +0 +0 +0 of 1 +Ben \(nemesis: Ana\)", printed("stats", "--db", db))


def test_reading_or_a_refused_file_makes_no_database(tmp_path):
    db = tmp_path / "typo" / "games.db"
    assert json.loads(run("players", "list", "--db", db, "--json").out) == []
    assert json.loads((done := run("stats", "--db", db, "--json")).out)["players"] == {}
    assert "no database" in done.err
    assert "no database" in refusal("export", "--db", db, "--out", tmp_path / "archive.json")
    assert "not a Companion archive" in refusal("import", "--db", db, INPUTS / "players-bgstats.json")
    assert "Cannot read" in refusal("players", "import", "--db", db, tmp_path / "nothing.txt")
    assert "no backup" in refusal("restore", "--db", db, "latest")
    assert list(tmp_path.iterdir()) == []


def test_export_import_and_export_again_give_the_same_file(archive, tmp_path):
    other, again = tmp_path / "other.db", tmp_path / "again.json"
    assert printed("import", "--db", other, archive).startswith(f"Added {len(GAMES) + 2} games")
    assert printed("import", "--db", other, archive) == "Nothing in the archive is new.\n"
    printed("export", "--db", other, "--out", again)
    assert again.read_bytes() == archive.read_bytes()


def test_the_ending_of_the_name_chooses_results(db, tmp_path):
    for name, start in (("results.CSV", "\ufeffstarted,"), ("plays.bgsplay", '{\n "about"')):
        assert "1 finished game" in printed("export", "--db", db, "--out", tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_no_name_passes_the_archive_off_as_another_format(db, tmp_path):
    printed("export", "--db", db, "--out", book := tmp_path / "results.xlsx")
    assert [row[6] for row in load_workbook(book).active.values] == ["player", "Ana", "Ben"]
    for name in ("results.xls", "results.ODS", "results.pdf", "results.txt", "results.tsv", "all.json.gz", "all.db"):
        assert "writes no ." in refusal("export", "--db", db, "--out", tmp_path / name)
        assert not (tmp_path / name).exists()
    for name in ("all", "all.2026-03-14", "all.json.bak"):
        assert "games" in printed("export", "--db", db, "--out", tmp_path / name)


@not_on_windows("Windows makes symbolic links only with special rights")
def test_export_never_overwrites_a_database(db, played, tmp_path):
    (link := tmp_path / "link.json").symlink_to(db)
    (twin := tmp_path / "twin.json").hardlink_to(db)
    before = db.read_bytes()
    for out in (db, link, twin, f"{db}-wal", played):
        assert "is a database" in refusal("export", "--db", db, "--out", out)
    for out in (tmp_path, tmp_path / "no" / "folder.json"):
        assert "Cannot write" in refusal("export", "--db", db, "--out", out)
    assert db.read_bytes() == before


def test_an_export_that_fails_leaves_the_last_one_whole(db, archive, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = archive.read_bytes(), sorted(archive.parent.iterdir())
    monkeypatch.setattr(archive_export, "_game", full)
    assert "No space left" in refusal("export", "--db", db, "--out", archive)
    assert (archive.read_bytes(), sorted(archive.parent.iterdir())) == before


def by_the_docs(archive):
    (checker,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8"), re.S)
    return subprocess.run([sys.executable, "-I", "-c", checker, archive], capture_output=True, text=True)


def draws(game):
    return [
        event for step in game["steps"] for event in step["events"] if event["kind"] == "chance" and "seed" in event
    ]


def test_an_honest_archive_passes_verify_and_the_checker_in_the_docs(archive):
    games = json.loads(archive.read_bytes())["games"]
    count, said = sum(len(draws(game)) for game in games), printed("verify", archive)
    assert count > 2
    assert f"Checked {count} digital draws" in said
    assert " then ".join(seed["hash"] for seed in games[1]["seeds"]) in said
    assert (done := by_the_docs(archive)).returncode == 0
    assert done.stdout == f"{count} draws are fair\n"


def other_face(game):
    draw = draws(game)[0]
    draw["value"] = "life" if draw["value"] == "death" else "death"


@pytest.mark.parametrize(
    ("alter", "named"),
    [
        (other_face, r'step 2: the draw ".+" shows "\w+", but its seed gives'),
        (lambda game: game["seeds"][0].update(value="0" * 64), "seed 1 does not have the hash"),
        (lambda game: draws(game)[1].update(seed=2), "step 3: .* had a second try"),
        (lambda game: draws(game)[0].update(seed=9), "step 2: .* does not have"),
        (lambda game: draws(game)[0].update(sides=0), "step 2: .* wrong number of sides"),
    ],
)
def test_an_altered_draw_is_named_with_status_1(archive, alter, named):
    archive.write_bytes(nights.edited(archive.read_bytes(), lambda whole: alter(whole["games"][1])))
    done = run("verify", archive)
    assert done.status == 1
    assert re.search(f"Game {json.loads(archive.read_bytes())['games'][1]['code']}.*{named}", done.out)
    assert by_the_docs(archive).returncode == 1


def test_a_seed_that_was_swapped_in_the_database_is_caught_by_the_hash_kept_from_the_start(db, tmp_path):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE seed SET value = ? WHERE rowid = 1", ["0" * 64])
    printed("export", "--db", db, "--out", archive := tmp_path / "archive.json")
    assert run("verify", archive).status == 1
    assert "not a Companion archive" in refusal("verify", INPUTS / "players-bgstats.json")
