"""A night's points: the standings between games, and the podium and awards at its end."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import component
from companion.app.widgets.buttons import link
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import cell_width, fitted_name, size_to_fit
from companion.app.widgets.layout import MARGIN, art, card, centred, column, row
from companion.app.widgets.standings import figure_in_words
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import plain, quiet, read_as, strong, written
from companion.engine.messages import Text, message, number, plural
from companion.storage.nights.scoring import Award, Standing
from companion.storage.nights.summary import NightSummary
from companion.tables.poster import points

_STEP_HEIGHTS = {1: 104, 2: 82, 3: 64}
_ROW = 34
LEADERS = 5


def _spoken(standing: Standing) -> Text:
    words = message("Place {place}: {player}, {points}, {wins}", place=standing.place, player=standing.person.name)
    return words.given({"points": points(standing), "wins": figure_in_words("wins", standing.wins)})


def points_table(night: NightSummary, shown: Sequence[Standing], width: float) -> ft.Control:
    names = [standing.person.name for standing in night.standings]

    def line(standing: Standing) -> ft.Control:
        person, right = standing.person, ft.TextAlign.RIGHT
        cells = [
            quiet(number(standing.place), 13, width=20, text_align=right, no_wrap=True),
            token(person.name, person.colour, 26),
            name_line(person.name, names, width - 110 - 56 * bool(standing.wins), 15, expand=True),
            quiet(figure_in_words("wins", standing.wins), 12, no_wrap=True) if standing.wins else None,
            strong(
                number(standing.points),
                18,
                width=40,
                text_align=right,
                color=theme.ACCENT if standing.place == 1 else None,
            ),
        ]
        return read_as(_spoken(standing), row(cells, height=_ROW))

    return column([line(standing) for standing in shown], 0)


@component
def Standings(night: NightSummary, width: float, most: int = LEADERS) -> ft.Control:
    """The leaders, and the rest at a tap, so that a crowd does not push the next step out of sight."""
    whole, show_whole = ft.use_state(False)
    shown = night.standings if whole or len(night.standings) <= most + 1 else night.standings[:most]
    played = plural("Tonight, after {count} game", "Tonight, after {count} games", len(night.games))
    title = row([strong(played, expand=True), quiet(message("points"), 12)], height=26)
    everyone = message("Show all {count}", count=len(night.standings))
    rest = link(everyone, lambda: show_whole(True), ft.Icons.EXPAND_MORE) if len(shown) < len(night.standings) else None
    padding = ft.Padding.only(left=MARGIN, right=MARGIN, top=theme.GAP, bottom=0 if rest else theme.GAP)
    return card(column([title, points_table(night, shown, width - 2 * MARGIN), rest], 0), padding=padding)


def podium(night: NightSummary, width: float) -> ft.Control:
    names, wide = [standing.person.name for standing in night.standings], cell_width(width, 3)

    def step(standing: Standing) -> ft.Control:
        person, first = standing.person, standing.place == 1
        ink, said = theme.ON_GOLD if first else theme.TEXT, written(points(standing))
        figures = [
            strong(number(standing.place), 26, color=ink, style=ft.TextStyle(height=1.1)),
            plain(said, size_to_fit(said, wide - 8, 14), color=ink),
        ]
        block = ft.Container(
            column(figures, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
            width=wide,
            height=_STEP_HEIGHTS[standing.place],
            padding=ft.Padding.only(top=8),
            bgcolor=theme.GOLD if first else theme.BUTTON,
            border_radius=ft.BorderRadius.vertical(top=theme.RADIUS),
        )
        name = strong(fitted_name(person.name, names, wide, 16), 16, no_wrap=True)
        parts = [art("winner", 56) if first else None, token(person.name, person.colour, 46), name, block]
        return read_as(_spoken(standing), centred(parts, 4, width=wide))

    steps = [step(night.standings[place]) for place in (1, 0, 2) if place < len(night.standings)]
    return row(steps, alignment=ft.MainAxisAlignment.CENTER, vertical_alignment=ft.CrossAxisAlignment.END)


def awards(night: NightSummary) -> ft.Control | None:
    def prize(award: Award) -> ft.Control:
        title = message("{award}: {player}", award=award.title, player=award.person.name)
        words = column([strong(title), quiet(award.words)], 0, expand=True, tight=True)
        return card(row([token(award.person.name, award.person.colour, 36), words], MARGIN), padding=10)

    return column([prize(award) for award in night.awards]) if night.awards else None
