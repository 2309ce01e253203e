"""Looks after a database's file while it is open, since people copy, move and delete files that are in use."""

import logging
import os
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from threading import RLock, Timer

from companion.engine.errors import Refusal
from companion.storage import backups
from companion.storage.platform import Platform

# How long a move may be only in SQLite's write-ahead log, where a copy of the database's file would miss it.
CHECKPOINT_SECONDS = 1.0

logger = logging.getLogger(__name__)


class FileWatch:
    """It has a connection of its own, through which the games can still be read once their file is deleted."""

    def __init__(self, path: Path, platform: Platform) -> None:
        self._path, self._platform = path, platform
        self._log = Path(f"{os.path.realpath(path)}-wal")
        self._identities: dict[Path, os.stat_result] = {}
        self._connection: sqlite3.Connection | None = None
        self._timer: Timer | None = None
        self._rescued: Path | None = None
        self._lock = RLock()

    @property
    def is_gone(self) -> bool:
        """Whether the path no longer leads to the file that was opened."""
        return self._has_changed(self._path)

    @property
    def log_is_gone(self) -> bool:
        return self._has_changed(self._log)

    def hold(self) -> None:
        if self._connection or self._platform.journal_mode != "WAL":
            return
        with self._lock:
            if self._connection is None:
                connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
                try:
                    # A read opens the log. After it, a checkpoint must give way to moves and never wait for one.
                    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
                    connection.executescript("PRAGMA busy_timeout = 0; PRAGMA fullfsync = ON")
                except sqlite3.Error:
                    connection.close()
                    raise
                self._connection = connection
                # Windows lets nobody move an open file, and some of its drives give files no lasting identity.
                for file in () if sys.platform == "win32" else (self._path, self._log):
                    with suppress(FileNotFoundError):
                        self._identities[file] = file.stat()

    def note_write(self) -> None:
        self._rescued = None
        self._checkpoint_soon()

    def rescue(self) -> Path | None:
        """Back up a database whose file is gone, once. A file that was only moved is brought up to date too."""
        with self._lock:
            if self._connection and not self._rescued:
                self._checkpoint()
                try:
                    self._rescued = backups.take(self._path, "rescued", self._platform, self._connection)
                    logger.warning("%s is gone. Its games are kept in %s", self._path, self._rescued)
                except (Refusal, sqlite3.Error) as error:
                    logger.warning("%s is gone, and its games could not be backed up: %s", self._path, error)
            return self._rescued

    def release(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
                self._timer = None
            if self._connection:
                self._settle()
                self._connection.close()
                self._connection = None
                self._identities.pop(self._log, None)

    def _has_changed(self, file: Path) -> bool:
        try:
            return (known := self._identities.get(file)) is not None and not os.path.samestat(known, file.stat())
        except (FileNotFoundError, NotADirectoryError):
            return True
        except OSError:
            # A folder that cannot be looked into has not lost its files, and SQLite reports a disk that has failed.
            return False

    def _checkpoint_soon(self) -> None:
        # Without the lock, so that no move waits for a checkpoint. At worst two timers run.
        if self._timer is None and self._connection:
            self._timer = timer = Timer(CHECKPOINT_SECONDS, self._run_out)
            timer.daemon = True
            timer.start()

    def _run_out(self) -> None:
        with self._lock:
            self._timer = None
            if not self._settle():
                self._checkpoint_soon()

    def _settle(self) -> bool:
        if self.is_gone:
            self.rescue()
            return True
        return self._checkpoint()

    def _checkpoint(self) -> bool:
        """Move the log's contents into the file. False if another connection was in the way."""
        if self._connection is None:
            return True
        try:
            # The first does the copying, beside any writer. The second holds writers up, but has little left to do.
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            return not self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.DatabaseError:
            # The disk is full or read-only. The log keeps the moves, and the next write reports the fault.
            return True
