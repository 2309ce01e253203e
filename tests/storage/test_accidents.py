"""What people do to the database's file and to the computer's clock."""

import asyncio
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.engine.model import REFEREE
from companion.storage import backups, file_watch, restoring
from companion.storage import database as database_module
from companion.storage.database import Database, StorageFault
from companion.storage.journal import seating
from companion.storage.records import roster
from companion.tables import seats, viewing
from tests.servers import ROOT
from tests.storage.nights import FLIP, UNDO, challenge, exported, imported, make, room_at, stop, table_of
from tests.systems import MOVES_OPEN_FILES, not_on_windows
from tests.web.hosting import eventually

pytestmark = pytest.mark.anyio


async def archive_of(path):
    async with room_at(path) as room:
        return exported(room)


async def test_a_copy_of_an_idle_apps_file_has_every_move(tmp_path, monkeypatch):
    monkeypatch.setattr(file_watch, "CHECKPOINT_SECONDS", 0.01)
    async with room_at(path := tmp_path / "games.db") as room:
        # A reader in the middle of its work only puts it off.
        with closing(sqlite3.connect(path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM game")
            await table_of(room, challenge("Ben"), FLIP)
            await asyncio.sleep(0.05)
        await eventually(lambda: Path(f"{path}-wal").stat().st_size == 0)
        assert await archive_of(Path(shutil.copy(path, tmp_path / "copy.db"))) == exported(room)


@MOVES_OPEN_FILES
async def test_moves_are_refused_while_the_file_is_moved_away_and_it_takes_every_move_with_it(room, tmp_path):
    table, path = await table_of(room, challenge("Ben")), room.database.path
    before, moved = exported(room), path.rename(tmp_path / "moved.db")
    for attempt in (lambda: make(table, FLIP), lambda: table_of(room)):
        with pytest.raises(StorageFault, match="deleted, moved or replaced"):
            await attempt()
    assert not path.exists()
    assert await archive_of(Path(shutil.copy(moved, tmp_path / "copy.db"))) == before
    moved.rename(path)
    await make(table, FLIP)
    assert await archive_of(path) == exported(room) != before
    assert [backup.reason for backup in backups.listed(path)].count("rescued") == 1


def replace_it(path):
    Database(other := path.with_name("other.db")).close()
    other.replace(path)


@MOVES_OPEN_FILES
@pytest.mark.parametrize("plays_on", [True, False])
@pytest.mark.parametrize("accident", [Path.unlink, lambda path: shutil.rmtree(path.parent), replace_it])
async def test_the_games_of_a_file_that_is_deleted_under_the_app_are_rescued(tmp_path, accident, plays_on):
    async with room_at(path := tmp_path / "data" / "games.db") as room:
        table, before = await table_of(room, challenge("Ben")), exported(room)
        accident(path)
        if plays_on:
            with pytest.raises(StorageFault, match=r"companion restore .*-rescued\.db"):
                await make(table, FLIP)
    (rescued,) = backups.listed(path)
    assert json.loads(await archive_of(path))["games"] == []
    restoring.restore_file(path, rescued.name)
    assert await archive_of(path) == before


@MOVES_OPEN_FILES
async def test_play_goes_on_when_the_side_files_are_tidied_away(room):
    table, path = await table_of(room, challenge("Ben")), room.database.path
    for suffix in ("-wal", "-shm"):
        path.with_name(path.name + suffix).unlink()
    await make(table, FLIP)
    assert len(json.loads(await archive_of(path))["games"][0]["steps"]) == 3


# No file may grow beyond 16 kB: room for a small archive, and not for the 32 kB that SQLite wants beside a database.
WITHOUT_ROOM = """import resource
from companion.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (2**14, 2**14))
main()"""


@not_on_windows("the stand-in for a full disk is a POSIX limit")
@pytest.mark.parametrize("crashed", [False, True])
async def test_the_games_can_be_exported_from_a_full_disk(tmp_path, monkeypatch, crashed):
    monkeypatch.setattr(file_watch, "CHECKPOINT_SECONDS", 60)
    async with room_at(path := tmp_path / "games.db") as room:
        await table_of(room, challenge("Ben"))
        archive = exported(room)
        if crashed:
            shutil.copy(f"{path}-wal", tmp_path / "crashed.db-wal")
            path = shutil.copy(path, tmp_path / "crashed.db")
    command = [sys.executable, "-B", "-c", WITHOUT_ROOM, "export", "--db", path, "--out", tmp_path / "out.json"]
    done = await asyncio.to_thread(subprocess.run, command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "out.json").read_bytes() == archive


@pytest.fixture
def set_clock(monkeypatch):
    def to(year):
        error = datetime(year, 1, 2, tzinfo=UTC) - datetime.now(UTC) if year else timedelta()
        for module in (database_module, seating):
            monkeypatch.setattr(module, "datetime", SimpleNamespace(now=lambda zone: datetime.now(zone) + error))
        monkeypatch.setattr(backups, "clock", lambda: (datetime.now(UTC) + error).astimezone())

    return to


YEARS = [None, 2020, 2099, 1970, None]


async def test_the_log_keeps_its_order_and_the_archive_imports_whatever_the_clock_says(room, set_clock, tmp_path):
    async def log(table):
        return [line.text for entry in await viewing.log(table, REFEREE, 99) for line in entry.lines]

    async def played(years):
        table = await table_of(room)
        for by, year in enumerate(years, 1):
            set_clock(year)
            await make(table, {"do": "adjust", "player": "Ana", "figure": "kills", "by": by})
            await table.announce("freed", f"p{by % 3 + 1}")
        return await make(table, stop("Ben"), UNDO)

    steady, jumpy = await played([None] * len(YEARS)), await played(YEARS)
    assert await log(jumpy) == await log(steady)
    async with room_at(tmp_path / "elsewhere.db") as elsewhere:
        await imported(elsewhere, exported(room))
        assert await log(await elsewhere.table(jumpy.code)) == await log(steady)
    # Release 0.1.0 stored notices with only their time.
    expected = await log(steady)
    steady.saved.row.notices = [{key: it for key, it in notice.items() if key != "steps"} for notice in steady.notices]
    assert await log(steady) == expected


def test_the_latest_backup_is_the_last_one_made_whatever_the_clock_says(database, set_clock):
    old = backups.take(database.path, "daily")
    old = old.rename(old.with_name("29990101T000000.000000Z-daily.db"))
    made = [old]
    for year in YEARS * 2:
        set_clock(year)
        database.write_now(roster.add, f"Guest {len(made)}")
        database.daily.wait()
        made.append(backups.take(database.path, "daily"))
        assert restoring.find(database.path, "latest").path == made[-1]
    assert (old.exists(), made[-2].exists()) == (False, True)


async def test_phones_follow_into_the_next_game_after_the_clock_is_set_back(room, set_clock):
    await room.gather(first := await table_of(room))
    await room.database.write(seating.claim, first.saved.row.id, "p1")
    set_clock(2020)
    await room.gather(second := await table_of(room))
    assert await room.seat(seats.token_of(first, "p1")) == (second, "p1")
