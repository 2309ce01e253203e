"""Going back to a backup. What it replaces is always kept."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Table
from sqlmodel import Session, SQLModel, delete, insert, select, update

from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.names import quoted
from companion.storage import backups, settings
from companion.storage.database import Damaged, Database, StorageFault
from companion.storage.exchange import staging
from companion.storage.platform import COMPUTER, Platform
from companion.storage.records import history
from models import DERIVED, Game, Guest, Night, Result, Seat

SIDE_FILES = ("-wal", "-shm", "-journal")


def find(database: Path, name: str) -> backups.Backup:
    """A backup by its name, or "latest"."""
    kept = backups.listed(database)
    require(kept, message("There is no backup of {path}.", path=str(database)))
    for backup in kept:
        if name in ("latest", backup.name, str(backup.path)):
            return backup
    raise Refusal(message("There is no backup called {name}. Run `companion restore` to list them.", name=quoted(name)))


def restore(session: Session, database: Path, name: str, platform: Platform = COMPUTER) -> Path:
    """Replace everything in one transaction, and give the backup of what was there. `Room.refresh()` follows."""
    with _sound_copy(find(database, name), platform) as source, closing(Database(source, platform)) as opened:
        opened.daily.skip_today()
        # This transaction holds the write lock, so no move can land between the backup and the change.
        kept = backups.take(database, "before-restore", platform)
        opened.read_now(_replace_all, session)
        staging.cancel(session)
    return kept


def restore_file(database: Path, name: str, platform: Platform = COMPUTER) -> Path | None:
    """The same for a database that is not open, and may be damaged or gone. A damaged one is moved aside whole."""
    backup = find(database, name)
    if database.exists():
        with suppress(Damaged), closing(Database(database, platform)) as opened:
            opened.daily.skip_today()
            return opened.write_now(restore, database, backup.name, platform)
    with _sound_copy(backup, platform) as source:
        aside = _move_aside(database)
        source.replace(database)
    return aside


@contextmanager
def _sound_copy(backup: backups.Backup, platform: Platform) -> Iterator[Path]:
    """The backup at today's revision. The backup itself is only read."""
    try:
        with tempfile.TemporaryDirectory(dir=backup.path.parent, prefix="unfinished-") as scratch:
            source = Path(scratch, "copy.db")
            try:
                require(backup.size, message("The backup {name} is empty. Choose another.", name=backup.name))
                backups.copy(backup.path, source)
                Database(source, platform).close()
            except (sqlite3.Error, StorageFault) as error:
                cause = error.problem if isinstance(error, StorageFault) else str(error)
                raise Refusal(
                    message(
                        "The backup {name} cannot be used: {cause}. Nothing has changed.", name=backup.name, cause=cause
                    )
                ) from None
            yield source
    except OSError as error:
        raise Refusal(
            message("Cannot restore from {folder}: {cause}.", folder=str(backup.path.parent), cause=str(error.strerror))
        ) from None


def _replace_all(source: Session, session: Session) -> None:
    # Phones keep their seats, a freed token stays dead, and the referee's link goes on working.
    seats = session.connection().execute(select(Seat)).all()
    guests = session.connection().execute(select(Guest)).all()
    nights = session.exec(select(Night.id)).all()
    local = settings.fetch_all(session, settings.LOCAL)
    prompt_ids = {game: dict(ids) for game, ids in session.exec(select(Game.id, Game.prompt_ids))}
    tables: list[Table] = [table for table in SQLModel.metadata.sorted_tables if table.name not in DERIVED]
    # Counting a result needs its game's seats, so results go first and come last.
    tables.sort(key=lambda table: table.name == Result.__tablename__)
    connection = session.connection()
    for table in reversed(tables):
        connection.execute(delete(table))
    for table in tables:
        for rows in source.connection().execute(table.select()).mappings().partitions(500):
            connection.execute(insert(table), [dict(row) for row in rows])
    for seat in seats:
        same = update(Seat).filter_by(game_id=seat.game_id, player=seat.player, person_id=seat.person_id)
        connection.execute(same.values(token=seat.token, claimed=seat.claimed))
    for night in nights:
        # A guest who has been removed since the backup comes back without their phone.
        connection.execute(update(Guest).filter_by(night_id=night).values(token=None))
    for guest in guests:
        same = update(Guest).filter_by(night_id=guest.night_id, person_id=guest.person_id)
        connection.execute(same.values(token=guest.token))
    for name, content in local.items():
        settings.keep(session, settings.LOCAL, name, content)
    for row in session.exec(select(Game)).all():
        if prompt_ids.get(row.id, row.prompt_ids) != row.prompt_ids:
            row.prompt_ids = row.prompt_ids | prompt_ids[row.id]
            history.overtake(row)


def _move_aside(database: Path) -> Path | None:
    aside = backups.folder_of(database) / f"{backups.stamp()}-damaged.db"
    there = database.exists()
    require(not there or not _in_use(database), message("Companion has this database open. Close it, then restore."))
    for suffix in (*SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{aside}{suffix}")
    return aside if there else None


def _in_use(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as probe:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
