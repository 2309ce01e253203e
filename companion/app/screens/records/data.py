"""The “Your data” screen: the archive, the results and the backups."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.files import pick_file, save_file
from companion.app.guard import component, use_loaded, use_own
from companion.app.host import Whereabouts
from companion.app.screens.records.archive_import import preview_file
from companion.app.screens.records.importing import take_back_link
from companion.app.screens.records.parts import Report, Work, are_you_sure, catch_up, day_and_time, progress
from companion.app.visit import visit
from companion.app.widgets.buttons import Tap, button, grid
from companion.app.widgets.layout import card, column, covered, entry, screen, sheet
from companion.app.widgets.words import plain, quiet, section, strong
from companion.engine.errors import require
from companion.engine.messages import Text, joined, message, number, plural
from companion.storage import backups, restoring
from companion.storage.database import StorageFault
from companion.storage.exchange import additions, archive_export, results

REASONS = {
    "daily": message("The day's backup"),
    "before-update": message("Before an update"),
    "before-restore": message("Before a restore"),
    "rescued": message("Rescued when the file went missing"),
}


@component
def Data() -> ft.Control:
    here, work = visit(), use_own(Work)
    loaded = use_loaded(_load, [work.changes])
    if loaded is None:
        return ft.Container()
    whereabouts, exported_at, kept, last_import = loaded
    has_larger_way = here.page.web and here.database.platform.has_commands

    def item(title: Text, note: Text, icon: ft.IconData, action: Tap) -> ft.Control:
        return entry(title, note, action, ft.Icon(icon, color=theme.ACCENT))

    def listed(backup: backups.Backup) -> ft.Control:
        words = message(
            "Every game and player goes back to how it was on {when}, also at tables that are in play."
            " What is here now is backed up first, so you can come back to it.",
            when=backup.when,
        )

        def ask() -> ft.Control:
            return are_you_sure(
                message("Restore this backup?"), words, message("Restore"), lambda: _restore(work, backup), work.close
            )

        note = joined(
            [REASONS[backup.reason], message("{size} MB", size=number(backup.size / 2**20, "#,##0.0"))], " · "
        )
        return item(day_and_time(backup.at), note, ft.Icons.SETTINGS_BACKUP_RESTORE, lambda: work.open(ask))

    fault = here.database.daily.fault
    body = [
        card(plain(joined([message("The last backup failed."), fault]), color=theme.HARM)) if fault else None,
        _where(whereabouts, exported_at),
        section(message("Everything, as one archive")),
        item(
            message("Export the archive"),
            message("Every game, player and pack"),
            ft.Icons.DOWNLOAD,
            lambda: _export(work),
        ),
        item(
            message("Import an archive"),
            message("Adds what is new, from another phone or a computer"),
            ft.Icons.UPLOAD,
            pick_file(partial(preview_file, work)),
        ),
        take_back_link(work, "archive", last_import),
        quiet(message("For an archive that is too large for a browser, run “companion import”."))
        if has_larger_way
        else None,
        section(message("Results")),
        item(
            message("For a spreadsheet"),
            message("CSV: each player of each game"),
            ft.Icons.TABLE_CHART,
            lambda: _export_results(work, "csv", results.as_csv),
        ),
        item(
            message("For Excel"),
            message("The same as an xlsx workbook"),
            ft.Icons.GRID_ON,
            lambda: _export_results(work, "xlsx", results.as_xlsx),
        ),
        item(
            message("For BG Stats"),
            message("Not yet tried in BG Stats itself. History has a QR code for one game"),
            ft.Icons.LEADERBOARD,
            lambda: _export_results(work, "bgsplay", results.as_bgsplay),
        ),
        section(message("Backups")),
        quiet(
            message("One is made on each day of use. They are kept beside the games, so keep an archive elsewhere too.")
        ),
        *map(listed, kept),
        None if kept else quiet(message("There are none yet.")),
    ]
    return covered(screen(message("Your data"), body, foot=progress(work)), work.sheet() if work.sheet else None)


async def _load() -> tuple[Whereabouts, datetime | None, list[backups.Backup], additions.LastImport | None]:
    host, database = visit().host, visit().database
    in_a_file = Whereabouts(message("Your games are in the file {path}.", path=str(database.path)))
    return (
        await host.whereabouts() if host.whereabouts else in_a_file,
        await database.read(archive_export.last_export),
        await database.platform.compute(backups.listed, database.path),
        await database.read(additions.last, "archive"),
    )


def _where(whereabouts: Whereabouts, exported_at: datetime | None) -> ft.Control:
    exported = (
        message("Last exported: {when}", when=day_and_time(exported_at)) if exported_at else message("Not exported yet")
    )
    risk = plain(whereabouts.risk, 14, color=theme.ACCENT) if whereabouts.risk else None
    return card(column([strong(exported, 16), quiet(whereabouts.place, 14), risk], 4))


async def _export(work: Work) -> None:
    database = visit().database
    # Where there is a command, it exports these. Elsewhere this is their only way off the device.
    secret = [] if database.platform.has_commands else await database.read(archive_export.unfinished_managerless)
    if not secret:
        return await _write_archive(work, [])
    words = joined(
        [
            plural(
                "You have {count} unfinished game with no manager.",
                "You have {count} unfinished games with no manager.",
                len(secret),
            ),
            message("Anyone who opens the file could read the secret orders, so the players will be told."),
        ]
    )

    def ask() -> ft.Control:
        leave_out = button(message("Leave them out"), lambda: _write_archive(work, []))
        whole = button(message("Export everything"), lambda: _write_archive(work, secret), "main")
        return sheet(message("Export the secrets too?"), [plain(words), grid([leave_out, whole], 2)], work.close)

    return work.open(ask)


async def _write_archive(work: Work, with_secrets_of: Sequence[str]) -> None:
    here = visit()
    async with work.doing(message("Writing the archive…"), message("Nothing was exported.")):
        data, exported = await here.database.read(archive_export.for_the_app, bool(with_secrets_of))
        if await _save(work, "archive", "json", data, exported.words):
            # Full storage is the very time to export, so it must not spoil the report.
            with suppress(StorageFault):
                for code in with_secrets_of:
                    await (await here.room.table(code)).announce("exported", None)
                await here.database.write(archive_export.note_export)


async def _export_results(work: Work, ending: str, write: Callable[[Sequence[results.Play]], bytes]) -> None:
    async with work.doing(message("Writing the results…"), message("Nothing was exported.")):
        plays = await visit().database.read(results.plays)
        require(plays, message("No game has been won yet."))
        words = plural(
            "Exported the results of {count} finished game.",
            "Exported the results of {count} finished games.",
            len(plays),
        )
        await _save(work, "results", ending, await visit().database.platform.compute(write, plays), words)


async def _save(work: Work, what: str, ending: str, data: bytes, words: Text) -> bool:
    where = await save_file(f"companion-{what}-{datetime.now().astimezone():%Y-%m-%d}.{ending}", data)
    if where:
        work.report = Report(words, [where])
    return where is not None


async def _restore(work: Work, backup: backups.Backup) -> None:
    database = visit().database
    async with work.doing(message("Restoring…"), message("Nothing was restored.")):
        await database.write(restoring.restore, database.path, backup.name, database.platform)
        await catch_up(None)
        work.report = Report(
            message("Restored the backup of {when}.", when=backup.when),
            [message("What it replaced is now the latest backup.")],
        )
