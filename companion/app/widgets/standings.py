"""Wins, games, kills and deaths, as a small table."""

from collections.abc import Sequence

import flet as ft

from companion.app.widgets.charts import spoken_as, token
from companion.app.widgets.fitting import fitted_name
from companion.app.widgets.layout import MARGIN, column, reading_width, row
from companion.app.widgets.words import one_line, plain, quiet, strong
from companion.engine.words import counted
from companion.storage.records.statistics import Standing, Tally

FIGURES = ("wins", "games", "kills", "deaths")

_CELL_WIDTH = 42
_CELL = {"width": _CELL_WIDTH, "text_align": ft.TextAlign.RIGHT, "no_wrap": True}


def tally_in_words(name: str, tally: Tally) -> str:
    return f"{name}: " + ", ".join(counted(getattr(tally, figure), figure[:-1]) for figure in FIGURES)


def tallies(lines: Sequence[tuple[str, Tally, ft.Control | None]], width: float | None = None) -> ft.Control:
    """Each line has a name, its figures, and perhaps something to lead it. By default it fills a page's card."""
    width = width or reading_width() - 2 * MARGIN
    names = [name for name, _, _ in lines]

    def line(name: str, tally: Tally, lead: ft.Control | None) -> ft.Control:
        cells = [(plain if n else strong)(f"{getattr(tally, figure)}", 14, **_CELL) for n, figure in enumerate(FIGURES)]
        left = width - len(FIGURES) * _CELL_WIDTH - 30 * bool(lead)
        named = row([lead, one_line(plain(fitted_name(name, names, left, 14), 14, expand=True))], expand=True)
        return spoken_as(tally_in_words(name, tally), row([named, *cells], 0, height=30))

    heads = row([quiet(figure, 11, **_CELL) for figure in FIGURES], 0, alignment=ft.MainAxisAlignment.END)
    return column([ft.Semantics(content=heads, exclude_semantics=True), *(line(*each) for each in lines)], 0)


def standings(people: Sequence[Standing], width: float | None = None) -> ft.Control:
    return tallies([(person.name, person, token(person.name, person.colour, 22)) for person in people], width)
