"""Every stored game, the newest first, under its night or else its day."""

from itertools import groupby

import flet as ft
from sqlmodel import Session

from companion.app import theme
from companion.app.guard import component, use_loaded, use_own, use_task
from companion.app.screens.records.parts import Work, are_you_sure, day_and_time, day_of, nothing_yet, title_of
from companion.app.screens.records.search import browsing, filters, follow_the_roster
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.layout import (
    Capped,
    art,
    card,
    centred,
    column,
    covered,
    entry,
    row,
    screen,
    sheet,
    sheet_width,
)
from companion.app.widgets.qr import qr_code
from companion.app.widgets.ranking import ranked_list
from companion.app.widgets.words import heading, plain, quiet, section, strong
from companion.engine.messages import Text, dated, first_few, joined, listed, message
from companion.engine.ranking import best_first
from companion.games import GAMES
from companion.storage.exchange import results
from companion.storage.nights import summary
from companion.storage.nights.summary import Outline
from companion.storage.records import history
from companion.storage.records.history import Past, Search

# In a game's sheet: its title, the verdict, the date and the buttons.
AROUND_THE_PLAYERS = 340


def page_with_nights(
    session: Session, search: Search, after: tuple[str, str] | None = None, most: int = history.PAGE
) -> tuple[history.HistoryPage, dict[str, Outline]]:
    page = history.page(session, search, after, most)
    return page, summary.outlines(session, {game.night_id for game in page.games if game.night_id})


@component
def History() -> ft.Control:
    here, work, now = visit(), use_own(Work), use_own(browsing)
    just_deleted, set_just_deleted = ft.use_state("")
    search, pages = now.search, now.pages

    async def load() -> tuple[history.HistoryPage, dict[str, Outline], str]:
        return *await here.database.read(page_with_nights, search, pages[-1] if pages else None), f"{search} {pages}"

    use_task(lambda: follow_the_roster(now), [])
    loaded = use_loaded(load, [search, pages, work.changes])
    if loaded is None:
        return ft.Container()
    page, nights, which = loaded
    more = page.more

    async def set_deleted(code: str, deleted: bool) -> None:
        change = history.delete_game if deleted else history.undelete_game
        await here.room.refresh(await here.database.write(change, code))
        set_just_deleted(code if deleted else "")
        work.close()
        work.changes += 1

    def options(game: Past) -> ft.Control:
        def ask() -> ft.Control:
            words = message("It leaves history and the statistics. You can bring it back from Deleted games.")
            question = message("Delete this game of {game}?", game=title_of(game.title))
            return are_you_sure(question, words, message("Delete"), lambda: set_deleted(game.code, True), work.close)

        if search.deleted:
            return _game_sheet(
                game, work, [button(message("Bring it back"), lambda: set_deleted(game.code, False), "main")]
            )
        finished = game.status == "finished"
        share = button(message("Send to BG Stats"), (lambda: _share(game, work)) if finished else None)
        opens = button(
            message("Resume") if game.status == "live" else message("Open"), lambda: here.resume(game.code), "main"
        )
        return _game_sheet(game, work, [opens, share, button(message("Delete"), lambda: work.open(ask), "harm")])

    def listed_game(game: Past) -> ft.Control:
        note = joined([dated(game.started_at, "Hm"), _outcome(game), _in_brief(game)], " · ")
        emblem = art(f"games/{game.rule_set}" if game.rule_set in GAMES else "logo", 40)
        return entry(title_of(game.title), note, lambda: work.open(lambda: options(game)), emblem)

    body: list[ft.Control | None] = [filters(now, work)]
    for _, (first, *others) in groupby(page.games, key=lambda game: game.night_id or game.started_at.date()):
        head = _night(nights[first.night_id]) if first.night_id else section(day_of(first.started_at))
        body += [head, *map(listed_game, [first, *others])]
    if not page.games:
        narrowed = search != Search(deleted=search.deleted)
        words = (
            message("Try another player, game or date.") if narrowed else message("Games are kept here by themselves.")
        )
        body.append(nothing_yet(message("No games found") if narrowed else message("No games here"), words))

    # From the pages as they were drawn, so that a double tap turns one page.
    newer = button(message("Newer"), (lambda: setattr(now, "pages", pages[:-1])) if pages else None)
    turns = more and more not in pages
    older = button(message("Older"), (lambda: setattr(now, "pages", (*pages, more))) if turns else None)
    number = quiet(message("Page {number}", number=len(pages) + 1), 14, text_align=ft.TextAlign.CENTER)
    foot = [grid([newer, number, older], 3)] if pages or more else []
    if just_deleted and not search.deleted:
        undo = button(message("Undo"), lambda: set_deleted(just_deleted, False), "main", width=96)
        foot.insert(
            0, card(row([plain(message("Game {code} is deleted.", code=just_deleted), expand=True), undo]), padding=8)
        )
    shown = screen(
        message("Deleted games") if search.deleted else message("History"),
        body,
        back=(lambda: now.narrow(deleted=False)) if search.deleted else None,
        foot=column(foot) if foot else None,
        actions=[None if search.deleted else link(message("Deleted games"), lambda: now.narrow(deleted=True))],
    )
    # A new page of games starts at its top.
    return covered(column([ft.Container(shown, key=which, expand=True)], expand=True), work.sheet and work.sheet())


def _night(night: Outline) -> ft.Control:
    """It leads to the podium, or to the lobby of a night that is still open."""
    title, date = summary.title_of(night.started_at), dated(night.started_at, "yMMMMd")
    result = summary.verdict_on(night.champions) if night.over else message("The night is still going")
    words = column([heading(title, 22), quiet(date), strong(result, 14, color=theme.ACCENT)], 1, expand=True)
    words.tight = True
    crown = art("winner", 44) if night.champions else None
    line = row([words, crown, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.QUIET)])
    body = ft.Container(line, padding=ft.Padding.only(left=4, top=14, right=12, bottom=4))
    route = f"/night/{night.code}" if night.over else "/night"
    return tappable(body, joined([title, date, result], ". "), lambda: visit().go(route))


def _in_brief(game: Past) -> Text:
    if not any(player.score for player in game.players):
        return first_few(player.name for player in game.players)
    # A score never wraps away from its name.
    return first_few(joined([player.name, player.figure], "\xa0") for player in best_first(game.players))


def _players(game: Past) -> ft.Control:
    if not any(player.rank or player.score is not None for player in game.players):
        return plain(listed(player.name for player in game.players))
    colours = {player.name: player.colour for player in game.players}
    return ranked_list(best_first(game.players), colours, sheet_width())


def _outcome(game: Past) -> Text:
    if game.status == "live":
        return message("Unfinished, round {round}", round=game.round)
    return game.verdict if game.status == "finished" else message("No winner")


def _game_sheet(game: Past, work: Work, actions: list[ft.Button]) -> ft.Control:
    facts = quiet(joined([day_and_time(game.started_at), message("game {code}", code=game.code)], " · "))
    steps = button(message("Step through"), lambda: visit().go(f"/history/{game.code}"))
    # A crowd scrolls by itself, so that the buttons stay in sight.
    players = Capped(_players(game), max(visit().place.height - AROUND_THE_PLAYERS, 2 * theme.TOUCH))
    body = [plain(_outcome(game), 17, color=theme.ACCENT), players, facts]
    return sheet(title_of(game.title), [*body, grid([*actions[1:], steps, actions[0]], 2)], work.close)


async def _share(game: Past, work: Work) -> None:
    (play,) = await visit().database.read(results.plays, game.code)
    address = results.bgstats_link(play)
    words = message(
        "Scan this with a phone that has BG Stats. Opening it sends the players' names to bgstatsapp.com."
        " It has not been tried in BG Stats itself."
    )

    def shown() -> ft.Control:
        size = min(visit().place.width - 28, visit().place.height - 220, 500)
        code = qr_code(address, max(size, 200), message("QR code for BG Stats"))
        return sheet(message("Send to BG Stats"), [centred([code]), quiet(words)], work.close)

    work.open(shown)
