"""The SQLite file: opening it safely, and running reads and writes off the event loop."""

import asyncio
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, StaticPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

import models
from companion.engine.errors import Refusal
from companion.engine.messages import Text, joined, message
from companion.storage import backups
from companion.storage.file_watch import FileWatch
from companion.storage.location import usual_path
from companion.storage.platform import COMPUTER, Platform

A = ParamSpec("A")
T = TypeVar("T")

_DAMAGE = {"SQLITE_NOTADB": message("it is not a database"), "SQLITE_CORRUPT": message("it is damaged")}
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
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._fault(
                message("its folder cannot be made ({reason})", reason=error.strerror or ""),
                message("Mend that."),
                message("Mend that, or choose another file with --db."),
            ) from None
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
                raise self._fault(
                    message("it belongs to another program"),
                    message("Move it away."),
                    message("Move it away, or choose another file with --db."),
                )
            revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if tables else ""
        if str(revision) > models.REVISION:
            raise self._fault(
                message("a newer Companion wrote it"),
                message("Update Companion."),
                message("Update Companion, or choose another file with --db."),
            )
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
        if not (rescued := self._watch.rescue()):
            advice = message("Put it back, or export the archive before you close Companion.")
        elif self.platform.has_commands:
            run = self._restore_command(rescued.name)
            advice = message("Put it back, or close Companion and run {command} to get every move back.", command=run)
        else:
            advice = message("Put it back, or restart Companion and restore the rescued backup, which has every move.")
        raise self._fault(message("it has been deleted, moved or replaced"), advice)

    @contextmanager
    def _plain_faults(self) -> Iterator[None]:
        """Turns SQLite's errors into faults that say what is wrong and what to do about it."""
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            kind = _kind(error)
            self._was_shut_out |= kind in ("SQLITE_READONLY", "SQLITE_CANTOPEN")
            if fault := self._explained(kind):
                raise fault from error
            raise

    def _explained(self, kind: str) -> StorageFault | None:
        disk = self.platform.disk
        match kind:
            case "SQLITE_FULL":
                return StorageFault(
                    message("That was not saved, because {disk} is full. Free some space and try again.", disk=disk)
                )
            case "SQLITE_IOERR":
                return self._fault(message("{disk} failed or is full", disk=disk), message("Check it and try again."))
            case "SQLITE_BUSY":
                advice = message("Close that program and try again.")
                return self._fault(message("another program has it locked"), advice)
            case "SQLITE_READONLY":
                return self._fault(
                    message("it is read-only"),
                    message("Allow writing to it and its folder."),
                    message("Allow writing to it and its folder, or choose another file with --db."),
                )
            case "SQLITE_CANTOPEN":
                return self._fault(
                    message("it cannot be opened"),
                    message("Check the path and its permissions."),
                    message("Check the path and its permissions, or choose another file with --db."),
                )
        return self._damaged(_DAMAGE[kind]) if kind in _DAMAGE else None

    def _damaged(self, problem: Text) -> StorageFault:
        if not self.platform.has_commands:
            advice = message("It has been left as it is.")
        elif kept := backups.listed(self.path):
            advice = message(
                "It has been left as it is: run {command} to go back to the backup of {when}.",
                command=self._restore_command(kept[0].name),
                when=kept[0].when,
            )
        else:
            advice = message("It has been left as it is: move it away, or choose another file with --db.")
        return self._fault(problem, advice, kind=Damaged)

    def _restore_command(self, backup: str) -> str:
        which = "" if self.path == usual_path() else f' --db "{self.path}"'
        return f"`companion restore{which} {backup}`"

    def _fault(
        self, problem: Text, advice: Text, with_commands: Text = "", kind: type[StorageFault] = StorageFault
    ) -> StorageFault:
        """`with_commands` takes the place of `advice` where there is a command line."""
        if self.platform.has_paths:
            said = message("Cannot use the database {path}: {problem}.", path=str(self.path), problem=problem)
        else:
            said = message("Cannot use the database: {problem}.", problem=problem)
        return kind(joined([said, with_commands if with_commands and self.platform.has_commands else advice]), problem)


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
