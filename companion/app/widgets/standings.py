"""Wins, games, kills and deaths, as a small table."""

from collections.abc import Sequence

import flet as ft

from companion.app.widgets.charts import token
from companion.app.widgets.fitting import fitted_name, width_of
from companion.app.widgets.layout import MARGIN, column, reading_width, row
from companion.app.widgets.words import one_line, plain, quiet, read_as, strong, written
from companion.engine.messages import Phrase, Text, joined, message, number, plural
from companion.storage.records.statistics import Standing, Tally

# The headings of the columns, by the field of a tally that each shows.
FIGURES = {"wins": message("wins"), "games": message("games"), "kills": message("kills"), "deaths": message("deaths")}

_NARROWEST_CELL = 42
_CELL = {"text_align": ft.TextAlign.RIGHT, "no_wrap": True}


def figure_in_words(figure: str, count: int) -> Phrase:
    return {
        "wins": plural("{count} win", "{count} wins", count),
        "games": plural("{count} game", "{count} games", count),
        "kills": plural("{count} kill", "{count} kills", count),
        "deaths": plural("{count} death", "{count} deaths", count),
    }[figure]


def tally_in_words(name: Text, tally: Tally) -> Phrase:
    figures = joined((figure_in_words(figure, getattr(tally, figure)) for figure in FIGURES), ", ")
    return message("{name}: {figures}", name=name, figures=figures)


def tallies(lines: Sequence[tuple[Text, Tally, ft.Control | None]], width: float | None = None) -> ft.Control:
    """Each line has a name, its figures, and perhaps something to lead it. By default it fills a page's card."""
    width = width or reading_width() - 2 * MARGIN
    names = [written(name) for name, _, _ in lines]
    widths = {figure: max(_NARROWEST_CELL, width_of(written(head), 11) + 2) for figure, head in FIGURES.items()}

    def line(name: Text, tally: Tally, lead: ft.Control | None) -> ft.Control:
        cells = [
            (plain if n else strong)(number(getattr(tally, figure)), 14, width=widths[figure], **_CELL)
            for n, figure in enumerate(FIGURES)
        ]
        left = width - sum(widths.values()) - 30 * bool(lead)
        named = row([lead, one_line(plain(fitted_name(written(name), names, left, 14), 14, expand=True))], expand=True)
        return read_as(tally_in_words(name, tally), row([named, *cells], 0, height=30))

    heads = row([quiet(head, 11, width=widths[figure], **_CELL) for figure, head in FIGURES.items()], 0)
    heads.alignment = ft.MainAxisAlignment.END
    return column([ft.Semantics(content=heads, exclude_semantics=True), *(line(*each) for each in lines)], 0)


def standings(people: Sequence[Standing], width: float | None = None) -> ft.Control:
    return tallies([(person.name, person, token(person.name, person.colour, 22)) for person in people], width)
