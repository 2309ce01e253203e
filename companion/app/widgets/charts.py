"""People's colours, and charts. Each mark has its name and figure in words, so colour is never the only clue."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component
from companion.app.widgets.buttons import grid, tappable
from companion.app.widgets.fitting import fitted_name, width_of
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import one_line, plain, quiet, read_as, strong, written
from companion.engine.colours import colour_at, initial
from companion.engine.messages import Phrase, Text, joined, message, number
from companion.storage.records.replay import Course, Track

_DASHES: Sequence[Sequence[int]] = ((), (8, 4), (2, 3), (9, 3, 2, 3), (14, 4), (4, 7))


def colour(place: int) -> str:
    return colour_at(place).line


def token(name: str, place: int, size: float = 32) -> ft.Control:
    """A person's initial on their colour."""
    share = 0.45 if size > 28 else 0.58
    letter = strong(initial(name), size * share, color=theme.DARK.on_gold, style=ft.TextStyle(height=1))
    disc = ft.Container(
        letter,
        width=size,
        height=size,
        bgcolor=colour_at(place).fill,
        border_radius=size,
        alignment=ft.Alignment.CENTER,
    )
    return ft.Semantics(content=disc, exclude_semantics=True)


@dataclass(frozen=True)
class Bar:
    label: Text
    value: float
    figure: Text  # the value, as it is written at the bar's end
    spoken: Text
    colour: str = theme.GOLD
    note: Text = ""
    action: Action | None = None


def bars(shown: Sequence[Bar]) -> ft.Control:
    """Lying down, which leaves room for names on a phone."""
    most = max((bar.value for bar in shown), default=0) or 1
    return column([_bar(bar, _span(0, bar.value / most, bar.colour, 8, theme.BUTTON)) for bar in shown], 0)


def bars_about_zero(shown: Sequence[Bar], usual: float) -> ft.Control:
    """Left or right of a middle line, over a band that reaches `usual` either way."""
    reach = 2 * max([usual * 1.5, *(abs(bar.value) for bar in shown)])
    band = 0.5 - usual / reach, 0.5 + usual / reach

    def mark(bar: Bar) -> ft.Control:
        start, end = sorted((0.5, 0.5 + bar.value / reach))
        middle = ft.Container(width=2, height=14, bgcolor=theme.QUIET)
        layers = [_span(*band, theme.BUTTON, 14), _span(start, end, bar.colour, 8), middle]
        return ft.Stack(layers, alignment=ft.Alignment.CENTER)

    return column([_bar(bar, mark(bar)) for bar in shown], 0)


def _span(start: float, end: float, fill: str, height: float, track: str | None = None) -> ft.Control:
    """From one share of the width to another."""
    shares = [(start, None), (end - start, fill), (1 - end, None)]
    parts = [
        ft.Container(expand=flex, height=height, bgcolor=paint, border_radius=4)
        for share, paint in shares
        if (flex := round(share * 1000))
    ]
    return ft.Container(row(parts, 0), bgcolor=track, border_radius=4)


def _bar(bar: Bar, mark: ft.Control) -> ft.Control:
    more = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.QUIET, size=18) if bar.action else None
    words = row([plain(bar.label, 14, expand=True), quiet(bar.note, 12), strong(bar.figure), more])
    # As tall as a fingertip, and taller for a name that wraps.
    body = ft.Container(column([words, mark], 3), padding=ft.Padding.symmetric(vertical=8))
    return tappable(body, bar.spoken, bar.action) if bar.action else read_as(bar.spoken, body)


@component
def CourseChart(course: Course, width: float) -> ft.Control:
    """A line for each player. A tap on a name picks theirs out from the rest."""
    picked, pick = ft.use_state("")
    names = [track.name for track in course.tracks]
    across = max(2, int(width // min(190, max(100, *(width_of(name, 13) + 38 for name in names)))))

    def key(place: int, track: Track) -> ft.Control:
        chosen = track.player == picked
        name = one_line(
            (strong if chosen else plain)(fitted_name(track.name, names, width / across - 38, 13), 13, expand=True)
        )
        body = row([_sample(place, track), name], 6, height=theme.TOUCH)
        label = message("Line of {player}, chosen: {course}") if chosen else message("Line of {player}: {course}")
        return tappable(
            body,
            label.given({"player": track.name, "course": _in_words(course, track)}),
            lambda: pick("" if chosen else track.player),
        )

    title = (
        message("Chart of each player's {unit}, round by round", unit=course.unit)
        if course.by == "round"
        else message("Chart of each player's {unit}, move by move", unit=course.unit)
    )
    plot = read_as(title, _lines(course, picked, width))
    keys = [key(place, track) for place, track in enumerate(course.tracks)]
    return column([plot, grid(keys, across, gap=0)], 0)


def _lines(course: Course, picked: str, width: float) -> ft.Control:
    import flet_charts as charts  # type: ignore[import-untyped, unused-ignore]

    def line(place: int, track: Track) -> charts.LineChartData:
        faint = picked not in ("", track.player)
        ink = ft.Colors.with_opacity(0.18, colour(track.colour)) if faint else colour(track.colour)
        points = [charts.LineChartDataPoint(x, y) for x, y in _points(track)]
        if points:
            out = charts.ChartCrossPoint(color=ink, size=10, width=2.5)
            points[-1].point = charts.ChartCirclePoint(color=ink, radius=4) if track.out_at is None else out
        dashes = list(_DASHES[place % len(_DASHES)]) or None
        return charts.LineChartData(
            points, color=ink, stroke_width=4 if track.player == picked else 2.5, dash_pattern=dashes
        )

    def axis(labels: Mapping[int, Text], step: int, size: float, title: Text = "") -> charts.ChartAxis:
        # The foot's labels stand clear of a cross on the lowest line.
        clear = ft.Padding.only(top=8 if title else 0)
        marks = [
            charts.ChartAxisLabel(value, ft.Container(quiet(text, 11, no_wrap=True), padding=clear))
            for value, text in labels.items()
        ]
        named = quiet(title, 11) if title else None
        return charts.ChartAxis(labels=marks, label_spacing=step, label_size=size, title=named)

    figures = [0, 1, *(figure for track in course.tracks for _, figure in _points(track))]
    rise = _step(max(figures) - min(figures), 5)
    low, high = math.floor(min(figures) / rise) * rise, math.ceil(max(figures) / rise) * rise
    heights = {value: written(number(value, ",")) for value in range(low, high + 1, rise)}
    last = len(course.rounds) - 1
    run = _step(last, max(2, int(width // 50)))
    rounds = {x: number(course.rounds[x]) if course.rounds[x] else message("start") for x in range(0, last + 1, run)}
    chart = charts.LineChart(
        data_series=[line(place, track) for place, track in enumerate(course.tracks)],
        min_x=0,
        max_x=last,
        min_y=low,
        max_y=high,
        interactive=False,
        horizontal_grid_lines=charts.ChartGridLines(rise, theme.LINE, 1),
        left_axis=axis(heights, rise, 14 + 7 * max(map(len, heights.values()))),
        bottom_axis=axis(rounds, run, 26, message("round"))
        if course.by == "round"
        else axis({0: message("start"), last: message("end")}, last, 26, message("the last round")),
    )
    return ft.Container(chart, height=min(240, width * 0.6), padding=ft.Padding.only(top=14, right=12))


def _step(span: int, most: int) -> int:
    """1, 2, 5, 10 and so on: the least that crosses the span in at most so many steps."""
    return int(next(step for power in count() for unit in (1, 2, 5) if (step := unit * 10**power) * most >= span))


def _points(track: Track) -> list[tuple[int, int]]:
    """A line ends where its player went out."""
    figures = track.figures if track.out_at is None else track.figures[: track.out_at + 1]
    points = [(x, figure) for x, figure in enumerate(figures) if figure is not None]
    if points and track.out_at is not None and figures[-1] is None:
        # An eliminated player's tile has no figure. A stock (cards) drops to zero, and a score (kills) stays.
        points.append((track.out_at, 0 if points[0][1] else points[-1][1]))
    return points


def _sample(place: int, track: Track) -> ft.Control:
    pattern = list(_DASHES[place % len(_DASHES)] or (28,)) * 6
    dashes = [
        ft.Container(width=length, height=3, left=sum(pattern[:n]), bgcolor=colour(track.colour))
        for n, length in enumerate(pattern)
        if n % 2 == 0 and sum(pattern[:n]) < 28
    ]
    return ft.Stack([*dashes], width=28, height=3)


def _in_words(course: Course, track: Track) -> Phrase:
    said = []
    if figures := [figure for _, figure in _points(track)]:
        span = message("{unit} from {first} to {last}, at most {most}", unit=course.unit)
        said.append(span.given({"first": figures[0], "last": figures[-1], "most": max(figures)}))
    if track.out_at is not None:
        said.append(message("out by round {round}", round=course.rounds[track.out_at]))
    return joined(said, ", ") or message("nothing to plot")
