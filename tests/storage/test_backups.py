import asyncio
import os
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

import models
from companion.engine.errors import Refusal
from companion.engine.model import REFEREE
from companion.storage import backups, restoring
from companion.storage import database as database_module
from companion.storage.database import Damaged, Database, StorageFault
from companion.storage.journal import seating
from companion.storage.journal.journal import Overtaken
from companion.storage.records import roster
from companion.tables import viewing
from companion.tables.room import Room
from companion.tables.table import Stale
from tests.servers import companion
from tests.storage.nights import (
    FLIP,
    assert_totals_equal_a_recount,
    challenge,
    exported,
    make,
    room_at,
    stop,
    table_of,
)
from tests.systems import not_on_windows, only_on_linux
from tests.web.hosting import eventually

pytestmark = pytest.mark.anyio

NOBODY = 65534


def names_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM person ORDER BY name")]


def with_people(path, *names):
    with closing(Database(path)) as database:
        database.daily.skip_today()
        for name in names:
            database.write_now(roster.add, name)
    return path


def spoil_a_page(path):
    """The file still opens, and fails when the roster is read."""
    with closing(sqlite3.connect(path)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'person'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.fixture
def next_day(monkeypatch):
    days, clock = [], backups.clock
    monkeypatch.setattr(backups, "clock", lambda: clock() + timedelta(len(days)))
    return lambda: days.append(1)


def test_each_day_of_use_gets_one_backup_also_over_midnight_and_the_last_few_are_kept(database, next_day):
    for day in range(backups.KEPT + 2):
        next_day()
        for name in (f"{day} early", f"{day} late"):
            database.write_now(roster.add, name)
            database.daily.wait()
    with closing(Database(database.path)) as reopened:
        reopened.write_now(roster.add, "After a restart")
    kept = backups.listed(database.path)
    assert len({backup.at.date() for backup in kept}) == len(kept) == backups.KEPT
    assert "7 late" in names_in(kept[0].path)
    assert "8 late" not in names_in(kept[0].path)
    assert len(list(backups.folder_of(database.path).iterdir())) == backups.KEPT


async def test_moves_do_not_wait_for_a_backup(room, next_day, monkeypatch):
    table, moved, copy = await table_of(room), threading.Event(), backups.copy
    monkeypatch.setattr(backups, "copy", lambda *paths: moved.wait(10) and copy(*paths))
    next_day()
    await make(table, challenge("Ben"), FLIP)
    assert backups.listed(room.database.path) == []
    moved.set()
    room.database.daily.wait()
    assert len(backups.listed(room.database.path)) == 1


def test_a_backup_that_fails_stops_no_move_and_is_tried_again(database, next_day, monkeypatch):
    monkeypatch.setattr(backups, "RETRY_SECONDS", 0)
    backups.folder_of(database.path).write_text("in the way")
    next_day()
    database.write_now(roster.add, "Ana")
    database.daily.wait()
    assert "Cannot back up" in str(database.daily.fault)
    backups.folder_of(database.path).unlink()
    database.write_now(roster.add, "Ben")
    database.daily.wait()
    assert (database.daily.fault, len(backups.listed(database.path))) == (None, 1)


@not_on_windows("the stand-in for a share is a path that begins with two slashes")
def test_a_database_on_a_network_share_is_backed_up(tmp_path):
    path = with_people(tmp_path / "José's #1 100%.db", "Ana")
    on_a_share = PureWindowsPath(f"/{path}")
    assert not on_a_share.as_uri().startswith("file:///")
    backups.copy(SimpleNamespace(resolve=lambda: on_a_share), tmp_path / "copy.db")
    assert names_in(tmp_path / "copy.db") == ["Ana"]


def test_a_damaged_database_never_becomes_a_backup(tmp_path):
    spoil_a_page(path := with_people(tmp_path / "games.db", "Ana"))
    with closing(Database(path)) as database:
        database.write_now(lambda _: None)
    assert "damaged" in str(database.daily.fault)
    assert list(backups.folder_of(path).iterdir()) == []


def test_a_migration_is_preceded_by_a_backup_and_does_not_run_without_one(tmp_path, monkeypatch):
    path = with_people(tmp_path / "games.db", "Ana")
    monkeypatch.setattr(models, "REVISION", "9000")
    monkeypatch.setattr(database_module, "_migrate", lambda it: it.exec_driver_sql("UPDATE person SET name = 'New'"))
    backups.folder_of(path).write_text("in the way")
    with pytest.raises(Refusal, match="Cannot back up"):
        Database(path)
    backups.folder_of(path).unlink()
    Database(path).close()
    (backup,) = backups.listed(path)
    assert (backup.reason, names_in(backup.path), names_in(path)) == ("before-update", ["Ana"], ["New"])


async def test_a_restore_under_live_tables_keeps_their_phones_and_can_itself_be_taken_back(room):
    path = room.database.path
    await table_of(room, challenge("Ben"), FLIP, stop("Ana"))
    table = await table_of(room)
    asked = viewing.scene(table, REFEREE).frame.prompts[0].id
    backup, earlier = backups.take(path, "daily"), exported(room)
    await make(table, challenge("Ben"), FLIP)
    await room.free(table, "p1")
    later_table, token = await table_of(room, players=["Di", "Eli"]), table.saved.seats["p1"].token
    later = exported(room)

    kept = await room.database.write(restoring.restore, path, backup.name)
    # Before the tables have been told.
    for behind in (table, later_table):
        with pytest.raises(Overtaken):
            await make(behind, {"do": "adjust", "player": behind.game.name("p1"), "figure": "kills", "by": 1})
    await room.refresh()
    assert exported(room) == earlier
    assert later_table.gone
    assert await room.database.read(seating.game_of, token) == table.code
    assert Room(room.database).key == room.key
    with pytest.raises(Stale):
        await table.play(REFEREE, challenge("Cy"), asked)
    await make(table, challenge("Cy"))
    assert room.database.read_now(assert_totals_equal_a_recount).games["sudden-death"].games == 1

    await room.database.write(restoring.restore, path, kept.name)
    assert exported(room) == later


@pytest.mark.parametrize("harm", [spoil_a_page, lambda path: path.write_bytes(b"?" * 9000)])
def test_a_damaged_database_offers_its_backup_and_is_kept_when_that_is_restored(tmp_path, harm):
    backup = backups.take(path := with_people(tmp_path / "games.db", "Ana"), "daily")
    harm(with_people(path, "Ben"))
    damaged = path.read_bytes()
    with pytest.raises(Damaged) as fault, closing(Database(path)) as database:
        database.read_now(roster.everyone)
    assert f'companion restore --db "{path}" {backup.name}' in str(fault.value)
    aside = restoring.restore_file(path, backup.name)
    assert (aside.read_bytes(), names_in(path)) == (damaged, ["Ana"])


def test_a_damaged_database_is_not_moved_from_under_a_running_app(tmp_path):
    backups.take(path := with_people(tmp_path / "games.db", "Ana"), "daily")
    spoil_a_page(path)
    with closing(Database(path)):
        done = companion("restore", "--db", path, "latest")
    assert (done.returncode, done.stderr) == (2, "Companion has this database open. Close it, then restore.\n")


def test_a_bad_backup_or_a_newer_database_leaves_all_as_it_is(tmp_path):
    good = backups.take(path := with_people(tmp_path / "games.db", "Ana"), "daily")
    spoil_a_page(bad := backups.take(path, "daily"))
    for name, cause in ((bad.name, "cannot be used"), ("../games.db", "no backup called")):
        with pytest.raises(Refusal, match=cause):
            restoring.restore_file(path, name)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(StorageFault, match="newer Companion"):
        restoring.restore_file(path, good.name)
    assert (path.read_bytes(), names_in(path)) == (before, ["Ana"])


def test_the_command_lists_backups_and_brings_back_a_lost_database(tmp_path):
    backup = backups.take(path := with_people(tmp_path / "games.db", "Ana"), "daily")
    path.unlink()
    assert backup.name in companion("restore", "--db", path).stdout
    assert not path.exists()
    assert companion("restore", "--db", path, "latest").returncode == 0
    assert names_in(path) == ["Ana"]


@only_on_linux("only Linux can limit another process")
def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(server):
    import resource

    with server.client() as referee:
        code = referee.post("/api/tables", json={"game": "sudden-death", "players": ["Ana", "Ben"]}).json()["code"]
        table, retry = f"/api/tables/{code}", {"Idempotency-Key": "the-flip"}
        before = referee.post(f"{table}/moves", json=challenge("Ben")).json()
        # The kernel stops the log part-way through the next move, as it does on a full disk.
        log = Path(f"{server.database}-wal")
        asyncio.run(eventually(lambda: log.stat().st_size == 0))
        room_left = 5000
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room_left, limits[1]))
        for _ in range(2):
            refused = referee.post(f"{table}/moves", json=FLIP, headers=retry)
            assert (refused.status_code, "full" in refused.json()["detail"]) == (503, True)
        assert referee.get(table).json() == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        after = referee.post(f"{table}/moves", json=FLIP, headers=retry).json()
    assert after["over"]
    server.kill()
    with server.start().client() as referee:
        assert referee.get(table).json() == after


@contextmanager
def as_an_ordinary_user(folder):
    """Root may write to any file."""
    root = os.geteuid() == 0
    if root:
        for path in (folder, *folder.iterdir()):
            os.chown(path, NOBODY, -1)
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


@not_on_windows("it needs POSIX users and permissions")
async def test_a_read_only_database_refuses_the_move_and_play_goes_on_once_it_is_mended():
    folder = Path(tempfile.mkdtemp())
    try:
        async with room_at(path := folder / "games.db") as room:
            code = (await table_of(room, challenge("Ben"))).code
            await table_of(room, challenge("Ben"), FLIP)
        with as_an_ordinary_user(folder), closing(Database(path)) as database, closing(Room(database)) as room:
            database.daily.wait()
            table = await room.table(code)
            path.chmod(0o444)
            # A file that is open stays writable, so the fault comes with the next connection.
            database.disconnect()
            with pytest.raises(StorageFault, match="read-only"):
                await make(table, FLIP)
            assert table.saved.steps == 2
            await table.reload()
            path.chmod(0o644)
            await make(table, FLIP)
            assert table.saved.steps == 3
    finally:
        shutil.rmtree(folder)
