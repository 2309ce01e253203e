"""A finished game's players from first to last, with their scores."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.widgets.buttons import tappable
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import MARGIN, card, column, row
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import quiet, read_as, strong, written
from companion.engine.messages import number
from companion.engine.model import PlayerId
from companion.engine.ranking import Placing

_PLACE, _TOKEN, _SCORE = 22, 28, 22
_LINE = 36


def ranked_list(
    placings: Sequence[Placing],
    colours: Mapping[str, int],
    width: float,
    choose: Callable[[PlayerId], object] | None = None,
) -> ft.Control:
    """`colours` is by name."""
    names = [placing.name for placing in placings]
    scores = max(width_of(written(placing.figure), _SCORE) for placing in placings)
    room = width - 2 * MARGIN - _PLACE - _TOKEN - scores - 3 * theme.GAP

    def line(placing: Placing) -> ft.Control:
        ink = theme.ACCENT if placing.won else None
        words = [name_line(placing.name, names, room, 16), quiet(placing.note, 12) if placing.note else None]
        place = strong(number(placing.rank or 0), 15, width=_PLACE, color=ink or theme.QUIET, no_wrap=True)
        cells = [
            # It holds the line's least height, which a long note may exceed.
            ft.Container(height=theme.TOUCH if choose else _LINE, width=0),
            row(
                [
                    place if placing.rank else None,
                    token(placing.name, colours[placing.name], _TOKEN),
                    column(words, 0, expand=True, tight=True),
                    strong(placing.figure, _SCORE, color=ink, no_wrap=True) if placing.figure else None,
                ],
                expand=True,
            ),
        ]
        body = ft.Container(row(cells, 0), padding=ft.Padding.symmetric(horizontal=MARGIN))
        return (
            tappable(body, placing.spoken, partial(choose, placing.player)) if choose else read_as(placing.spoken, body)
        )

    return card(column([line(placing) for placing in placings], 0), padding=ft.Padding.symmetric(vertical=4))
