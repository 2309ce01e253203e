"""Opens the database where there is no terminal, so that a fault is shown and mended on the app's own screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import flet as ft

from companion.app.main import ask
from companion.engine.errors import Refusal
from companion.engine.language import Language
from companion.engine.messages import Text, message
from companion.storage import backups
from companion.storage.database import Damaged, Database
from companion.storage.platform import Platform
from companion.tables.room import Room

AGAIN = message("Try again")


async def open_room(page: ft.Page, path: Path, platform: Platform, language: Language) -> Room:
    mend: Callable[[], object] | None = None
    while True:
        try:
            if mend:
                await platform.compute(mend)
            return await platform.compute(_room, path, platform)
        except Refusal as fault:
            latest = backups.listed(path)[:1] if isinstance(fault, Damaged) else []
            ways: dict[Text, Callable[[], object]] = {
                message("Go back to {when}", when=backup.when): partial(_restore, path, backup.name, platform)
                for backup in latest
            }
            mend = ways.get(await ask(page, language, fault.reason, [*ways, AGAIN]))


def _restore(path: Path, backup: str, platform: Platform) -> None:
    # It is seldom needed, and importing it would slow every start.
    from companion.storage.restoring import restore_file

    restore_file(path, backup, platform)


def _room(path: Path, platform: Platform) -> Room:
    database = Database(path, platform)
    try:
        return Room(database)
    except BaseException:
        database.close()
        raise
