"""The SQLite file: opening it safely, and running reads and writes off the event loop."""

import asyncio
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import URL, Connection, Engine, StaticPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

import models
from companion.engine.errors import Refusal
from companion.engine.messages import Text
from companion.storage import backups
from companion.storage.file_watch import FileWatch
from companion.storage.location import usual_path
from companion.storage.platform import COMPUTER, Platform

A = ParamSpec("A")
T = TypeVar("T")

# What is wrong, and what to do about it. The last two can also be mended by choosing another file.
_ADVICE = {
    "SQLITE_IOERR": "{disk} failed or is full. Check it and try again",
    "SQLITE_BUSY": "another program has it locked. Close that program and try again",
    "SQLITE_READONLY": "it is read-only. Allow writing to it and its folder{elsewhere}",
    "SQLITE_CANTOPEN": "it cannot be opened. Check the path and its permissions{elsewhere}",
}
_DAMAGE = {"SQLITE_NOTADB": "it is not a database", "SQLITE_CORRUPT": "it is damaged"}
# How SQLite fails when it cannot make its side files.
_NO_ROOM = {"SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY"}


class StorageFault(Refusal):
    """The database cannot be used, and nothing was saved."""

    def __init__(self, reason: Text, problem: Text = "") -> None:
        super().__init__(reason)
        self.problem = problem or reason  # without the file's name or the advice


class Damaged(StorageFault):
    """Only a backup can mend it."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Database:
    """Work is a function that takes a session first. Each run of one is one transaction."""

    def __init__(self, path: Path | None = None, platform: Platform = COMPUTER, only_reads: bool = False) -> None:
        """With `only_reads` it opens on a full disk too."""
        self.path, self.platform = path or usual_path(), platform
        self._elsewhere = ", or choose another file with --db" if platform.has_commands else ""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._fault(f"its folder cannot be made ({error.strerror}). Mend that{self._elsewhere}") from None
        self._writer = _engine(self.path, "BEGIN IMMEDIATE", platform)
        self._reader = _engine(self.path, "BEGIN", platform)
        self._watch = FileWatch(self.path, platform)
        for engine in (self._writer, self._reader):
            # SQLite would make an empty database in the place of one that is gone.
            event.listen(engine, "do_connect", lambda *_: self._require_file())
        # One worker makes every write, in the order they were asked for.
        self._writes = platform.executor(1, "write")
        self._reads = platform.executor(2, "read")
        self._was_shut_out = False
        self.daily = backups.Daily(self.path, platform)
        try:
            self._open(only_reads)
        except BaseException:
            self.close()
            raise

    def write_now(self, work: Callable[Concatenate[Session, A], T], *args: A.args, **kwargs: A.kwargs) -> T:
        with self._writing(), Session(self._writer, expire_on_commit=False) as session, session.begin():
            self.daily.keep_up()
            return work(session, *args, **kwargs)

    def read_now(self, work: Callable[Concatenate[Session, A], T], *args: A.args, **kwargs: A.kwargs) -> T:
        with self._plain_faults(), Session(self._reader) as session:
            return work(session, *args, **kwargs)

    async def write(self, work: Callable[Concatenate[Session, A], T], *args: A.args, **kwargs: A.kwargs) -> T:
        """It is on the disk when this returns."""
        return await asyncio.wrap_future(self._writes.submit(lambda: self.write_now(work, *args, **kwargs)))

    async def read(self, work: Callable[Concatenate[Session, A], T], *args: A.args, **kwargs: A.kwargs) -> T:
        return await asyncio.wrap_future(self._reads.submit(lambda: self.read_now(work, *args, **kwargs)))

    async def write_many(self, work: Callable[Concatenate[Session, A], T], *args: A.args, **kwargs: A.kwargs) -> T:
        """A write of thousands of small rows. It takes half the time, on a connection that may use more memory."""

        def transaction() -> T:
            engine = _engine(self.path, "BEGIN IMMEDIATE", self.platform, "temp_store = MEMORY", "cache_size = -32768")
            try:
                with self._writing(), Session(engine, expire_on_commit=False) as session, session.begin():
                    return work(session, *args, **kwargs)
            finally:
                engine.dispose()

        return await asyncio.wrap_future(self._writes.submit(transaction))

    async def write_sql(self, work: Callable[[sqlite3.Cursor], None], meanwhile: Callable[[], None]) -> None:
        """A write in plain SQL, for the ordinary move, where a session would cost more than all the rules.

        `meanwhile` runs on the event loop while the worker waits for the disk.
        """
        loop = asyncio.get_running_loop()

        def transaction() -> None:
            # Going back to the pool rolls back what was not committed.
            with self._writing(), closing(self._writer.raw_connection()) as connection:
                cursor = cast(sqlite3.Cursor, connection.cursor()).execute("BEGIN IMMEDIATE")
                self.daily.keep_up()
                work(cursor)
                loop.call_soon_threadsafe(meanwhile)
                connection.commit()

        await loop.run_in_executor(self._writes, transaction)

    def close(self) -> None:
        self._writes.shutdown()
        self._reads.shutdown()
        self.daily.wait()
        self.disconnect()

    def disconnect(self) -> None:
        """The next read or write opens the file afresh."""
        self._reader.dispose()
        self._writer.dispose()
        self._watch.release()

    def _open(self, only_reads: bool) -> None:
        try:
            with self._plain_faults():
                self._prepare()
                self._watch.hold()
                self._watch.note_write()
        except StorageFault as fault:
            if not only_reads or _kind(fault.__cause__) not in _NO_ROOM:
                raise
            self.disconnect()
            self._reader = _engine_without_room(self.path)
            with self._plain_faults():
                if self._revision() != models.REVISION:
                    raise

    def _revision(self) -> str:
        """Empty for a new database."""
        with self._reader.connect() as connection:
            tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars())
            if tables and not {"alembic_version", "step"} <= tables:
                raise self._fault(f"it belongs to another program. Move it away{self._elsewhere}")
            revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if tables else ""
        if str(revision) > models.REVISION:
            raise self._fault(f"a newer Companion wrote it. Update Companion{self._elsewhere}")
        return str(revision)

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours.
        revision = self._revision()
        with self._writer.connect() as connection:
            # Outside a transaction, as SQLite requires.
            connection.connection.cursor().execute(f"PRAGMA journal_mode = {self.platform.journal_mode}")
        if revision == models.REVISION:
            return
        with self._writer.begin() as connection:
            if revision:
                backups.take(self.path, "before-update", self.platform)
            else:
                self.daily.skip_today()
            _migrate(connection)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._require_file()
        # A connection that was opened read-only would stay so once the file is mended.
        if self._was_shut_out or self._watch.log_is_gone:
            self._was_shut_out = False
            self.disconnect()
            _mend_side_files(self.path)
        with self._plain_faults():
            self._watch.hold()
            yield
        self._watch.note_write()

    def _require_file(self) -> None:
        """SQLite itself would go on writing to a file that nobody can open again."""
        if not self._watch.is_gone:
            return
        gone = "it has been deleted, moved or replaced. Put it back"
        if not (rescued := self._watch.rescue()):
            raise self._fault(f"{gone}, or export the archive before you close Companion")
        if not self.platform.has_commands:
            raise self._fault(f"{gone}, or restart Companion and restore the rescued backup, which has every move")
        raise self._fault(f"{gone}, or close Companion and run {self._restoring(rescued.name)} to get every move back")

    @contextmanager
    def _plain_faults(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            kind = _kind(error)
            if kind in _DAMAGE:
                raise self._fault(f"{_DAMAGE[kind]}. It has been left as it is{self._way_out()}", Damaged) from error
            if kind == "SQLITE_FULL":
                full = f"That was not saved, because {self.platform.disk} is full. Free some space and try again."
                raise StorageFault(full) from error
            if kind not in _ADVICE:
                raise
            self._was_shut_out |= kind in ("SQLITE_READONLY", "SQLITE_CANTOPEN")
            raise self._fault(_ADVICE[kind].format(disk=self.platform.disk, elsewhere=self._elsewhere)) from error

    def _way_out(self) -> str:
        if not self.platform.has_commands:
            return ""
        kept = backups.listed(self.path)
        if not kept:
            return f": move it away{self._elsewhere}"
        return f": run {self._restoring(kept[0].name)} to go back to the backup of {kept[0].when}"

    def _restoring(self, backup: str) -> str:
        which = "" if self.path == usual_path() else f' --db "{self.path}"'
        return f"`companion restore{which} {backup}`"

    def _fault(self, advice: str, kind: type[StorageFault] = StorageFault) -> StorageFault:
        which = f" {self.path}" if self.platform.has_paths else ""
        return kind(f"Cannot use the database{which}: {advice}.")


def _kind(error: BaseException | None) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])


def _engine(path: Path, begin: str, platform: Platform, *pragmas: str) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver would begin transactions late, and leave reads and migrations outside them.
        connection.isolation_level = None
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS an ordinary sync leaves a commit in the drive's cache, where a power cut loses it.
        connection.execute("PRAGMA fullfsync = ON")
        for pragma in ("foreign_keys = ON", *pragmas):
            connection.execute(f"PRAGMA {pragma}")
        # Only WAL is remembered in the file. Any other mode has to be asked for by each connection.
        if platform.journal_mode != "WAL":
            connection.execute(f"PRAGMA journal_mode = {platform.journal_mode}")

    event.listen(engine, "do_connect", lambda *_: _mend_side_files(path))
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _engine_without_room(path: Path) -> Engine:
    """Reads without making the file through which connections share the log, and so has to be the only one."""

    def connect() -> sqlite3.Connection:
        log = Path(f"{path.resolve()}-wal")
        # An immutable database needs no side file at all, but the moves in a log left by a crash would be missed.
        mode = "mode=rw" if log.exists() and log.stat().st_size else "immutable=1"
        connection = sqlite3.connect(f"{backups.uri(path)}?{mode}", uri=True, check_same_thread=False)
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=StaticPool, hide_parameters=True)


def _mend_side_files(path: Path) -> None:
    """SQLite makes them read-only for a read-only database, and they stay so when someone mends the database itself."""
    for side in (Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            if (mode := path.stat().st_mode) & ~side.stat().st_mode & stat.S_IWUSR:
                side.chmod(stat.S_IMODE(mode))


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(models.__file__).parent / "migrations").replace("%", "%%"))
    command.upgrade(config, "head")
