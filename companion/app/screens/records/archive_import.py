"""Bringing an archive in, once the user has seen what is new in it."""

import flet as ft

from companion.app import theme
from companion.app.screens.records import importing
from companion.app.screens.records.parts import Report, Work, catch_up, title_of
from companion.app.visit import visit
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import plain, section, strong
from companion.engine.names import quoted
from companion.engine.words import counted, listed
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_import import Forecast, Imported, foresee, import_archive


async def preview_file(work: Work, name: str, data: bytes) -> None:
    database, failure = visit().database, f"Nothing was imported from {quoted(name)}."

    async def add() -> None:
        async with work.doing("Importing…", failure):
            imported = await import_archive(database, archive, name)
            await catch_up(imported.changed)
            has_added = bool(imported.added or imported.people or imported.kept)
            await importing.report_import(work, "archive", imported.words, imported.notes, has_added)

    async with work.doing("Reading the archive…", failure):
        archive = await database.platform.compute(read_archive, data)
        forecast = await foresee(database, archive)
        if forecast:
            work.open(lambda: importing.Preview("Import this archive?", _news(forecast), "Import it", add, work.close))
        else:
            work.report = Report(Imported().words, forecast.notes)


def _news(forecast: Forecast) -> list[ft.Control | None]:
    def panel(title: str, lines: list[ft.Control]) -> ft.Control:
        return column([section(title), card(column(lines, 6))])

    games: list[ft.Control] = [
        row([plain(title_of(rule_set), expand=True), strong(f"{count:,}")])
        for rule_set, count in forecast.games.most_common()
    ]
    further = f"It brings {counted(forecast.moved_on, 'game')} of yours up to date. That part cannot be taken back."
    return [
        card(plain(further, color=theme.ACCENT)) if forecast.moved_on else None,
        panel(counted(forecast.games.total(), "new game"), games) if games else None,
        panel(counted(len(forecast.people), "new player"), [plain(listed(forecast.people))])
        if forecast.people
        else None,
        plain(f"It adds {counted(forecast.kept, 'pack or setting', 'packs and settings')}.") if forecast.kept else None,
        importing.remarks(forecast.notes),
    ]
