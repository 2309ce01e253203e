"""Bringing an archive in, once the user has seen what is new in it."""

import flet as ft

from companion.app import theme
from companion.app.screens.records import importing
from companion.app.screens.records.parts import Report, Work, catch_up, title_of
from companion.app.visit import visit
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import plain, section, strong
from companion.engine.messages import Text, listed, message, number, plural
from companion.engine.names import quoted
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_import import Forecast, Imported, foresee, import_archive


async def preview_file(work: Work, name: str, data: bytes) -> None:
    database, failure = visit().database, message("Nothing was imported from {name}.", name=quoted(name))

    async def add() -> None:
        async with work.doing(message("Importing…"), failure):
            imported = await import_archive(database, archive, name)
            await catch_up(imported.changed)
            has_added = bool(imported.added or imported.people or imported.kept)
            await importing.report_import(work, "archive", imported.words, imported.notes, has_added)

    async with work.doing(message("Reading the archive…"), failure):
        archive = await database.platform.compute(read_archive, data)
        forecast = await foresee(database, archive)
        if forecast:
            work.open(
                lambda: importing.Preview(
                    message("Import this archive?"), _news(forecast), message("Import it"), add, work.close
                )
            )
        else:
            work.report = Report(Imported().words, forecast.notes)


def _news(forecast: Forecast) -> list[ft.Control | None]:
    def panel(title: Text, lines: list[ft.Control]) -> ft.Control:
        return column([section(title), card(column(lines, 6))])

    games: list[ft.Control] = [
        row([plain(title_of(title), expand=True), strong(number(count, ","))])
        for title, count in forecast.games.most_common()
    ]
    further = plural(
        "It brings {count} game of yours up to date. That part cannot be taken back.",
        "It brings {count} games of yours up to date. That part cannot be taken back.",
        forecast.moved_on,
    )
    new_games = plural("{count} new game", "{count} new games", forecast.games.total())
    new_players = plural("{count} new player", "{count} new players", len(forecast.people))
    kept = plural("It adds {count} pack or setting.", "It adds {count} packs and settings.", forecast.kept)
    return [
        card(plain(further, color=theme.ACCENT)) if forecast.moved_on else None,
        panel(new_games, games) if games else None,
        panel(new_players, [plain(listed(forecast.people))]) if forecast.people else None,
        plain(kept) if forecast.kept else None,
        importing.remarks(forecast.notes),
    ]
