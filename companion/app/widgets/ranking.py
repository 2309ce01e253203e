"""A finished game's players from first to last, with their scores."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.widgets.buttons import tappable
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import fitted_name, lines_of, longest_word, size_to_fit, width_of
from companion.app.widgets.layout import MARGIN, card, column, row
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import quiet, read_as, strong, written
from companion.engine.messages import number
from companion.engine.model import PlayerId
from companion.engine.ranking import Placing

_PLACE, _TOKEN, _SCORE = 22, 28, 22
_LINE, _SMALL, _UNIT = 36, 13, 11
_SCORE_SHARE = 0.22  # of the width, at most


def ranked_list(
    placings: Sequence[Placing],
    colours: Mapping[str, int],
    width: float,
    choose: Callable[[PlayerId], object] | None = None,
) -> ft.Control:
    """`colours` is by name."""
    names = [placing.name for placing in placings]
    widest = max((written(placing.figure) for placing in placings), key=len)
    size = size_to_fit(widest, width * _SCORE_SHARE, _SCORE)
    units = {
        placing.player: fitted_name(written(placing.unit), (), width * _SCORE_SHARE, _UNIT) for placing in placings
    }
    scores = max(width_of(widest, size), *(width_of(unit, _UNIT) for unit in units.values()))
    places = _PLACE + theme.GAP if placings[0].rank else 0
    room = width - 2 * MARGIN - places - _TOKEN - scores - 2 * theme.GAP

    def named(name: str) -> ft.Control:
        """A long one is made smaller and takes two lines before it is shortened."""
        if width_of(name, 16) <= room:
            return strong(name, 16, no_wrap=True)
        if width_of(longest_word(name), _SMALL) <= room and lines_of(name, room, _SMALL) <= 2:
            return strong(name, _SMALL, style=ft.TextStyle(height=1.15))
        return name_line(name, names, room, _SMALL)

    def line(placing: Placing) -> ft.Control:
        ink = theme.ACCENT if placing.won else None
        words = [named(placing.name), quiet(placing.note, 12) if placing.note else None]
        place = strong(number(placing.rank or 0), 15, width=_PLACE, color=ink or theme.QUIET, no_wrap=True)
        score = [
            strong(placing.figure, size, color=ink, no_wrap=True, style=ft.TextStyle(height=1.1)),
            quiet(units[placing.player], _UNIT, no_wrap=True) if placing.unit else None,
        ]
        cells = [
            # It holds the line's least height, which a long note may exceed.
            ft.Container(height=theme.TOUCH if choose else _LINE, width=0),
            row(
                [
                    place if placing.rank else None,
                    token(placing.name, colours[placing.name], _TOKEN),
                    column(words, 0, expand=True, tight=True),
                    column(score, 0, horizontal_alignment=ft.CrossAxisAlignment.END) if placing.figure else None,
                ],
                expand=True,
            ),
        ]
        body = ft.Container(row(cells, 0), padding=ft.Padding.symmetric(horizontal=MARGIN))
        return (
            tappable(body, placing.spoken, partial(choose, placing.player)) if choose else read_as(placing.spoken, body)
        )

    return card(column([line(placing) for placing in placings], 0), padding=ft.Padding.symmetric(vertical=4))
