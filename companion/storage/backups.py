"""Copies of the database, in a folder beside it: one on each day of use, and one before anything drastic."""

import logging
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from companion.engine.errors import Refusal
from companion.storage.platform import COMPUTER, Platform

Reason = Literal["daily", "before-update", "before-restore"]

KEPT = 7
RETRY_SECONDS = 600
# A backup must not take the room that tonight's moves need.
SPARE_BYTES = 16 * 2**20

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-(daily|before-update|before-restore)\.db")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime  # local time
    reason: str
    size: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def when(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"


def clock() -> datetime:
    return datetime.now(UTC).astimezone()


def folder_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def stamp() -> str:
    return clock().astimezone(UTC).strftime(_STAMP)


def listed(database: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder_of(database).iterdir():
            with suppress(OSError, ValueError):
                if named := _NAME.fullmatch(path.name):
                    at = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).astimezone()
                    found.append(Backup(path, at, named[2], path.stat().st_size))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def take(database: Path, reason: Reason, platform: Platform = COMPUTER) -> Path:
    """Only a whole, sound copy gets a backup's name, so a damaged database never pushes out the good ones."""
    folder = folder_of(database)
    target = folder / f"{stamp()}-{reason}.db"
    cannot = f"Cannot back up the database to {folder}" if platform.has_paths else "Cannot back up the database"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        if shutil.disk_usage(folder).free < database.stat().st_size + SPARE_BYTES:
            raise Refusal(f"{cannot}: {platform.disk} is nearly full. Free some space.")
        _sweep(folder)
        with tempfile.TemporaryDirectory(dir=folder, prefix="unfinished-") as scratch:
            copy(database, draft := Path(scratch, "copy.db"))
            draft.replace(target)
        # What a restore replaced is in no other backup, so it is kept for good.
        if reason != "before-restore":
            others = [backup for backup in listed(database) if backup.reason == reason and backup.path != target]
            for old in others[KEPT - 1 :]:
                old.path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{cannot}: {error.strerror}.") from None
    return target


def copy(source: Path, target: Path) -> None:
    """One moment of a database, as a single checked file. Writers do not wait for it."""
    address = f"{source.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as original, closing(sqlite3.connect(target)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")
        if duplicate.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            error = sqlite3.DatabaseError("the database is damaged")
            error.sqlite_errorname = "SQLITE_CORRUPT"
            raise error


def _sweep(folder: Path) -> None:
    """Remove what a crash left half-copied, but not what another program is copying now."""
    for scratch in folder.glob("unfinished-*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > 3600:
                shutil.rmtree(scratch)


class Daily:
    """Starts the day's backup at the day's first write, in the background."""

    def __init__(self, database: Path, platform: Platform) -> None:
        self.fault: str | None = None  # why the last try failed
        self._database, self._platform = database, platform
        self._done: date | None = None
        self._not_before = 0.0
        self.wait: Callable[[], None] = lambda: None  # until no backup is being made

    def keep_up(self) -> None:
        today = clock().date()
        if today != self._done and time.monotonic() >= self._not_before:
            self._done = today
            self.wait = self._platform.start_chore(partial(self._run, today, self.wait), "backup")

    def skip_today(self) -> None:
        self._done = clock().date()

    def _run(self, today: date, wait_for_earlier: Callable[[], None]) -> None:
        wait_for_earlier()
        try:
            if not any(backup.reason == "daily" and backup.at.date() == today for backup in listed(self._database)):
                take(self._database, "daily", self._platform)
            self.fault = None
        except (Refusal, sqlite3.Error) as error:
            self.fault = str(error) if isinstance(error, Refusal) else f"Cannot back up the database: {error}."
            self._done, self._not_before = None, time.monotonic() + RETRY_SECONDS
            logger.warning("%s", self.fault)
