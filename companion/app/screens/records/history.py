"""Every stored game, the newest first."""

from itertools import groupby

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded, use_own, use_task
from companion.app.screens.records.parts import Work, are_you_sure, day_of, nothing_yet, title_of
from companion.app.screens.records.search import browsing, filters, follow_the_roster
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.layout import art, card, centred, column, covered, entry, row, screen, sheet
from companion.app.widgets.qr import qr_code
from companion.app.widgets.words import plain, quiet, section
from companion.engine.events import verdict
from companion.engine.words import first_few, listed
from companion.games import GAMES
from companion.storage.exchange import results
from companion.storage.records import history
from companion.storage.records.history import Past, Search


@component
def History() -> ft.Control:
    here, work, now = visit(), use_own(Work), use_own(browsing)
    just_deleted, set_just_deleted = ft.use_state("")
    search, pages = now.search, now.pages

    async def load() -> tuple[history.HistoryPage, str]:
        return await here.database.read(history.page, search, pages[-1] if pages else None), f"{search} {pages}"

    use_task(lambda: follow_the_roster(now), [])
    loaded = use_loaded(load, [search, pages, work.changes])
    if loaded is None:
        return ft.Container()
    page, which = loaded
    more = page.more

    async def set_deleted(code: str, deleted: bool) -> None:
        change = history.delete_game if deleted else history.undelete_game
        await here.room.refresh(await here.database.write(change, code))
        set_just_deleted(code if deleted else "")
        work.close()
        work.changes += 1

    def options(game: Past) -> ft.Control:
        def ask() -> ft.Control:
            words = "It leaves history and the statistics. You can bring it back from Deleted games."
            question = f"Delete this game of {title_of(game.rule_set)}?"
            return are_you_sure(question, words, "Delete", lambda: set_deleted(game.code, True), work.close)

        if search.deleted:
            return _game_sheet(game, work, [button("Bring it back", lambda: set_deleted(game.code, False), "main")])
        share = button("Send to BG Stats", (lambda: _share(game, work)) if game.winners else None)
        opens = button("Resume" if game.status == "live" else "Open", lambda: here.resume(game.code), "main")
        return _game_sheet(game, work, [opens, share, button("Delete", lambda: work.open(ask), "harm")])

    def listed_game(game: Past) -> ft.Control:
        note = f"{game.started_at:%H:%M} · {_outcome(game)} · {first_few(player.name for player in game.players)}"
        emblem = art(f"games/{game.rule_set}" if game.rule_set in GAMES else "logo", 40)
        return entry(title_of(game.rule_set), note, lambda: work.open(lambda: options(game)), emblem)

    body: list[ft.Control | None] = [filters(now, work)]
    for day, games in groupby(page.games, key=lambda game: day_of(game.started_at)):
        body += [section(day), *map(listed_game, games)]
    if not page.games:
        narrowed = search != Search(deleted=search.deleted)
        words = "Try another player, game or date." if narrowed else "Games are kept here by themselves."
        body.append(nothing_yet("No games found" if narrowed else "No games here", words))

    # From the pages as they were drawn, so that a double tap turns one page.
    newer = button("Newer", (lambda: setattr(now, "pages", pages[:-1])) if pages else None)
    turns = more and more not in pages
    older = button("Older", (lambda: setattr(now, "pages", (*pages, more))) if turns else None)
    number = quiet(f"Page {len(pages) + 1}", 14, text_align=ft.TextAlign.CENTER)
    foot = [grid([newer, number, older], 3)] if pages or more else []
    if just_deleted and not search.deleted:
        undo = button("Undo", lambda: set_deleted(just_deleted, False), "main", width=96)
        foot.insert(0, card(row([plain(f"Game {just_deleted} is deleted.", expand=True), undo]), padding=8))
    shown = screen(
        "Deleted games" if search.deleted else "History",
        body,
        back=(lambda: now.narrow(deleted=False)) if search.deleted else None,
        foot=column(foot) if foot else None,
        actions=[None if search.deleted else link("Deleted games", lambda: now.narrow(deleted=True))],
    )
    # A new page of games starts at its top.
    return covered(column([ft.Container(shown, key=which, expand=True)], expand=True), work.sheet and work.sheet())


def _names(game: Past) -> str:
    return listed(player.name for player in game.players)


def _outcome(game: Past) -> str:
    if game.status == "live":
        return f"Unfinished, round {game.round}"
    return str(verdict(game.winners)) if game.winners else "No winner"


def _game_sheet(game: Past, work: Work, actions: list[ft.Button]) -> ft.Control:
    facts = quiet(f"{day_of(game.started_at)} at {game.started_at:%H:%M} · game {game.code}")
    steps = button("Step through", lambda: visit().go(f"/history/{game.code}"))
    body = [plain(_outcome(game), 17, color=theme.ACCENT), plain(_names(game)), facts]
    return sheet(title_of(game.rule_set), [*body, grid([*actions[1:], steps, actions[0]], 2)], work.close)


async def _share(game: Past, work: Work) -> None:
    (play,) = await visit().database.read(results.plays, game.code)
    address = results.bgstats_link(play)
    words = (
        "Scan this with a phone that has BG Stats. Opening it sends the players' names to bgstatsapp.com."
        " It has not been tried in BG Stats itself."
    )

    def shown() -> ft.Control:
        size = min(visit().place.width - 28, visit().place.height - 220, 500)
        code = qr_code(address, max(size, 200), "QR code for BG Stats")
        return sheet("Send to BG Stats", [centred([code]), quiet(words)], work.close)

    work.open(shown)
