"""The end of a game: who won, how it stood, its course, the night so far, and a rematch."""

from datetime import UTC, datetime

import flet as ft

from companion.app import theme
from companion.app.guard import component, memo, use_loaded
from companion.app.night import results
from companion.app.table import menu, player, standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, link_pair
from companion.app.widgets.charts import CourseChart
from companion.app.widgets.fitting import lines_of, longest_word, size_to_fit
from companion.app.widgets.layout import MARGIN, art, card, centred, column, row
from companion.app.widgets.ranking import ranked_list
from companion.app.widgets.standings import standings
from companion.app.widgets.words import heading, quiet, strong, written
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.storage.nights.nights import EVENING
from companion.storage.records import replay, statistics

CROWN_HEIGHT = 170
LEADERS = 5


def _crown(desk: Desk, size: float = 34) -> ft.Control:
    picture = art(desk.frame.trophy, size * 3) if desk.frame.trophy else None
    return centred([picture, _verdict(desk, desk.width, size, ft.TextAlign.CENTER)], 4)


def _verdict(desk: Desk, width: float, size: float, align: ft.TextAlign) -> ft.Text:
    """Several winners, or one long name, take smaller type rather than the whole screen."""
    said = written(desk.frame.verdict)
    size *= next((share for share in (1, 0.85, 0.7) if lines_of(said, width, size * share) <= 2), 0.6)
    return heading(said, size_to_fit(longest_word(said), width, size), text_align=align)


def final_board(desk: Desk, own: ft.Control | None) -> ft.Control:
    """What the game adds, such as who pays whom, matters more now than the tiles do."""
    top = _crown(desk)
    if desk.height < 2 * CROWN_HEIGHT - 20:
        said = _verdict(desk, desk.width - 76, 30, ft.TextAlign.START)
        said.expand = said.expand_loose = True
        picture = art(desk.frame.trophy, 64) if desk.frame.trophy else None
        top = row([picture, said], 12, alignment=ft.MainAxisAlignment.CENTER)
    night = results.Standings(desk.party.summary, desk.width) if desk.party and desk.party.summary.standings else None
    if desk.frame.ranking:
        # A line opens its player's sheet as their tile did, since a score can still be mended.
        def open_sheet(seat: PlayerId) -> None:
            desk.open(lambda desk: player.player_sheet(desk, seat))

        ranked = ranked_list(desk.frame.ranking, desk.colours, desk.width, open_sheet)
        return column([top, ranked, own, night, standard.facts(desk)], 12)
    return column([top, own, night, standard.tiles(desk, used=CROWN_HEIGHT), standard.facts(desk)], 12)


@component
def LookBack(desk: Desk) -> ft.Control:
    """Beneath the board's own ending, which may still have something to settle."""
    database, scene = visit().database, desk.scene

    async def load() -> tuple[replay.Course, list[statistics.Standing]]:
        is_tonights = datetime.now(UTC) - datetime.fromisoformat(desk.table.saved.row.played_at) < EVENING
        tonight = await database.read(statistics.tonight) if is_tonights and not desk.table.saved.row.night_id else []
        return await database.read(replay.course, scene.code), tonight

    loaded = use_loaded(load, [scene.code, scene.undo, desk.frame.names])
    fair = card(column([strong(message("Fair draws")), *menu.fairness(scene)], 2))
    return column([_Charts(*loaded, desk.width), fair] if loaded else [])


@memo
def _Charts(course: replay.Course, tonight: list[statistics.Standing], width: float) -> ft.Control:
    cards = []
    if course.tracks and len(course.rounds) > 1:
        by = message("Round by round") if course.by == "round" else message("Move by move")
        title = row([strong(by, expand=True), quiet(course.unit)])
        cards.append(card(column([title, CourseChart(course, width - 2 * MARGIN)], 0)))
    if tonight:
        rest = link(message("All statistics"), lambda: visit().go("/stats"), ft.Icons.BAR_CHART)
        title = row([strong(message("Tonight"), expand=True), rest])
        cards.append(card(column([title, standings(tonight[:LEADERS], width - 2 * MARGIN)], 0)))
    return column(cards)


def what_next(desk: Desk) -> ft.Control:
    here = visit()

    async def rematch() -> None:
        await here.play_at(await here.room.rematch(desk.table))

    if desk.party:
        ways_on = [button(message("Rematch"), rematch), button(message("Next game"), lambda: here.go("/night"), "main")]
    else:
        ways_on = [button(message("Another game"), lambda: here.go("/")), button(message("Rematch"), rematch, "main")]
    fair = link(message("Check the draws"), lambda: desk.open(menu.fairness_sheet), ft.Icons.VERIFIED)
    fair.icon_color = theme.GOOD
    steps = link(message("Step through"), lambda: here.go(f"/history/{desk.scene.code}"), ft.Icons.HISTORY)
    links = link_pair(fair, steps)
    return column([grid(ways_on, 2), links], 0)
