"""Their data is theirs: the archive, the results and the backups."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import datetime

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_loaded, use_own
from companion.app.screens.records.parts import Report, Work, are_you_sure, chosen_file, day_of, progress
from companion.app.visit import visit
from companion.app.widgets.layout import card, covered, entry, screen
from companion.app.widgets.words import plain, quiet, section
from companion.engine.errors import require
from companion.engine.words import counted, quoted
from companion.storage import archive_export, backups, restoring, results, shelves
from companion.storage.archive_format import read_archive
from companion.storage.archive_import import merge_archive

REASONS = {"daily": "The day's backup", "before-update": "Before an update", "before-restore": "Before a restore"}


@component
def Data() -> ft.Control:
    here, work = visit(), use_own(Work)
    kept = use_loaded(lambda: asyncio.to_thread(backups.listed, here.database.path), [work.changes])
    if kept is None:
        return ft.Container()

    def item(title: str, note: str, icon: ft.IconData, action: Action) -> ft.Control:
        return entry(title, note, action, ft.Icon(icon, color=theme.ACCENT))

    def listed(backup: backups.Backup) -> ft.Control:
        when = f"{day_of(backup.at)} at {backup.at:%H:%M}"
        words = (
            f"Every game and player goes back to how it was on {backup.when}, also at tables that are in play."
            " What is here now is backed up first, so you can come back to it."
        )

        def ask() -> ft.Control:
            return are_you_sure("Restore this backup?", words, "Restore", lambda: _restore(work, backup), work.close)

        note = f"{REASONS[backup.reason]} · {backup.size / 2**20:,.1f} MB"
        return item(when, note, ft.Icons.SETTINGS_BACKUP_RESTORE, lambda: work.open(ask))

    fault = here.database.daily.fault
    body = [
        card(plain(f"The last backup failed. {fault}", color=theme.HARM)) if fault else None,
        section("Everything, as one archive"),
        item("Export the archive", "Every game, player and pack", ft.Icons.DOWNLOAD, lambda: _export(work)),
        item(
            "Import an archive",
            "Adds what is new, while tables play on",
            ft.Icons.UPLOAD,
            lambda: _import(work),
        ),
        quiet("For an archive that is too large for a browser, run “companion import”.") if here.page.web else None,
        section("Results"),
        item(
            "For a spreadsheet",
            "CSV: each player of each game",
            ft.Icons.TABLE_CHART,
            lambda: _export_results(work, "csv", results.as_csv),
        ),
        item(
            "For BG Stats",
            "Not yet tried in BG Stats itself. History has a QR code for one game",
            ft.Icons.LEADERBOARD,
            lambda: _export_results(work, "bgsplay", results.as_bgsplay),
        ),
        section("Backups"),
        quiet("One is made on each day of use. They are on this disk, so keep an archive elsewhere too."),
        *map(listed, kept),
        None if kept else quiet("There are none yet."),
    ]
    return covered(screen("Your data", body, foot=progress(work)), work.sheet() if work.sheet else None)


async def _export(work: Work) -> None:
    async with work.doing("Writing the archive…", "Nothing was exported."):
        data, exported = await visit().database.read(archive_export.for_the_app)
        await _save(work, "archive", "json", data, exported.words)


async def _export_results(work: Work, ending: str, write: Callable[[Sequence[results.Play]], bytes]) -> None:
    async with work.doing("Writing the results…", "Nothing was exported."):
        plays = await visit().database.read(results.plays)
        require(plays, "No game has been won yet.")
        words = f"Exported the results of {counted(len(plays), 'finished game')}."
        await _save(work, "results", ending, await asyncio.to_thread(write, plays), words)


async def _save(work: Work, what: str, ending: str, data: bytes, words: str) -> None:
    name = f"companion-{what}-{datetime.now().astimezone():%Y-%m-%d}.{ending}"
    saved = await ft.FilePicker().save_file(file_name=name, src_bytes=data)
    # A browser downloads it and gives no path. Anywhere else, no path means that they cancelled.
    if saved or visit().page.web:
        work.report = Report(words, [f"The file is {saved or name}."])


async def _import(work: Work) -> None:
    here = visit()
    if file := await chosen_file():
        name, data = file
        async with work.doing("Reading the archive…", f"Nothing was imported from {quoted(name)}."):
            imported = await here.database.write(merge_archive, await asyncio.to_thread(read_archive, data))
            await _catch_up(imported.changed)
            work.report = Report(imported.words, imported.notes)


async def _restore(work: Work, backup: backups.Backup) -> None:
    database = visit().database
    async with work.doing("Restoring…", "Nothing was restored."):
        await database.write(restoring.restore, database.path, backup.name)
        await _catch_up(None)
        work.report = Report(f"Restored the backup of {backup.when}.", ["What it replaced is now the latest backup."])


async def _catch_up(codes: Sequence[str] | None) -> None:
    here = visit()
    await here.room.refresh(codes)
    here.place.mild = bool(await here.database.read(shelves.fetch, "settings", "mild"))
