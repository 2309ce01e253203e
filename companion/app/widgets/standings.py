"""Wins, games, kills and deaths, as a small table."""

from collections.abc import Sequence

import flet as ft

from companion.app.widgets.charts import spoken_as, token
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import one_line, plain, quiet, strong
from companion.engine.words import counted
from companion.storage.statistics import Standing, Tally

FIGURES = ("wins", "games", "kills", "deaths")

_CELL = {"width": 44, "text_align": ft.TextAlign.RIGHT, "no_wrap": True}


def tally_in_words(name: str, tally: Tally) -> str:
    return f"{name}: " + ", ".join(counted(getattr(tally, figure), figure[:-1]) for figure in FIGURES)


def tallies(lines: Sequence[tuple[str, Tally, ft.Control | None]]) -> ft.Control:
    """Each line has a name, its figures, and perhaps something to lead it."""

    def line(name: str, tally: Tally, lead: ft.Control | None) -> ft.Control:
        cells = [(plain if n else strong)(f"{getattr(tally, figure)}", 14, **_CELL) for n, figure in enumerate(FIGURES)]
        named = row([lead, one_line(plain(name, 14, expand=True))], expand=True)
        return spoken_as(tally_in_words(name, tally), row([named, *cells], 0, height=30))

    heads = row([quiet(figure, 11, **_CELL) for figure in FIGURES], 0, alignment=ft.MainAxisAlignment.END)
    return column([ft.Semantics(content=heads, exclude_semantics=True), *(line(*each) for each in lines)], 0)


def standings(people: Sequence[Standing]) -> ft.Control:
    return tallies([(person.name, person, token(person.name, person.colour, 22)) for person in people])
