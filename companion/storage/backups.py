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
from companion.engine.messages import Text, dated, joined, message
from companion.storage.platform import COMPUTER, Platform

Reason = Literal["daily", "before-update", "before-restore", "rescued"]

KEPT = 7
RETRY_SECONDS = 600
# A backup must not take the room that tonight's moves need.
SPARE_BYTES = 16 * 2**20

_STAMP = "%Y%m%dT%H%M%S.%fZ"
# The number gives the order, since a clock can be wrong. A backup that has none is older than all that have.
_NAME = re.compile(r"(?:(\d+)-)?(\d{8}T\d{6}\.\d{6}Z)-(daily|before-update|before-restore|rescued)\.db")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    at: datetime  # local time
    reason: str
    size: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def when(self) -> Text:
        at = self.at
        return message(
            "{year}-{month:02}-{day:02} {time}", year=at.year, month=at.month, day=at.day, time=dated(at, "Hm")
        )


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
                    at = datetime.strptime(named[2], _STAMP).replace(tzinfo=UTC).astimezone()
                    found.append(Backup(path, int(named[1] or 0), at, named[3], path.stat().st_size))
    return sorted(found, key=lambda backup: (backup.number, backup.at), reverse=True)


def take(
    database: Path, reason: Reason, platform: Platform = COMPUTER, opened: sqlite3.Connection | None = None
) -> Path:
    """Only a whole, sound copy gets a backup's name, so a damaged database never pushes out the good ones.

    `opened` is a connection to a database whose file is gone.
    """
    folder = folder_of(database)
    number = max((backup.number for backup in listed(database)), default=0) + 1
    target = folder / f"{number:04}-{stamp()}-{reason}.db"
    shown = folder if platform.has_paths else None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not opened and shutil.disk_usage(folder).free < database.stat().st_size + SPARE_BYTES:
            full = _cannot_back_up(message("{disk} is nearly full", disk=platform.disk), shown)
            raise Refusal(joined([full, message("Free some space.")]))
        _sweep(folder)
        with tempfile.TemporaryDirectory(dir=folder, prefix="unfinished-") as scratch:
            draft = Path(scratch, "copy.db")
            if opened:
                _copy_opened(opened, draft)
            else:
                copy(database, draft)
            draft.replace(target)
        # What was rescued, or replaced by a restore, is in no other backup, so it is kept for good.
        if reason in ("daily", "before-update"):
            others = [backup for backup in listed(database) if backup.reason == reason and backup.path != target]
            for old in others[KEPT - 1 :]:
                old.path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(_cannot_back_up(str(error.strerror), shown)) from None
    return target


def _cannot_back_up(cause: Text, folder: Path | None = None) -> Text:
    if folder:
        return message("Cannot back up the database to {folder}: {cause}.", folder=str(folder), cause=cause)
    return message("Cannot back up the database: {cause}.", cause=cause)


def copy(source: Path, target: Path) -> None:
    """One moment of a database, as a single checked file. Writers do not wait for it."""
    with closing(sqlite3.connect(f"{uri(source)}?mode=ro", uri=True)) as original:
        _copy_opened(original, target)


def uri(database: Path) -> str:
    """SQLite refuses a host in a URI, so a network share's has to be part of the path: file:////nas/games."""
    return re.sub("^file://(?!/)", "file:////", database.resolve().as_uri())


def _copy_opened(original: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as duplicate:
        duplicate.execute("PRAGMA fullfsync = ON")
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
        self.fault: Text | None = None  # why the last try failed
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
            last = next((backup for backup in listed(self._database) if backup.reason == "daily"), None)
            # One from later today means that the clock has been set back, and then it may be of any age.
            if last is None or last.at.date() != today or last.at > clock():
                take(self._database, "daily", self._platform)
            self.fault = None
        except (Refusal, sqlite3.Error) as error:
            self.fault = error.reason if isinstance(error, Refusal) else _cannot_back_up(str(error))
            self._done, self._not_before = None, time.monotonic() + RETRY_SECONDS
            logger.warning("%s", self.fault)
