"""One player's panel, as that player reads it: minus on the left, plus on the right, and the total between."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.life.seating import Spot
from companion.app.guard import guarded, memo, tapped, use_own, use_task
from companion.app.slips import Repeating, SlipGuard
from companion.app.visit import visit
from companion.app.widgets.buttons import button, tappable
from companion.app.widgets.fitting import fitted_name, size_to_fit, width_of
from companion.app.widgets.layout import centred, column, row
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import read_as, strong, written
from companion.engine.colours import colour_at
from companion.engine.language import MINUS
from companion.engine.messages import Text, joined, message, number, signed
from companion.engine.model import PlayerId
from companion.games.open_table.state import counter_words
from companion.games.open_table.view import counters_line

HELD_STEP = 5
CHANGE_SECONDS, FADE_SECONDS = 2.5, 0.5
# A further counter that is left alone for this long gives the panel back to the first.
RETURN_SECONDS = 8.0
INK, NIGHT = theme.DARK.on_gold, theme.DARK.tile
_RADIUS = 18
_NARROWEST_CHIP, _WIDEST_CHIP = 80, 128
_ARROW = 14


@dataclass(frozen=True)
class Seat:
    """All that a panel shows, so that a tap draws no panel but its own again."""

    player: PlayerId
    name: str
    among: Sequence[str]
    colour: int
    counters: Mapping[str, int]
    out: bool
    has_turn: bool


@dataclass(frozen=True)
class Actions:
    count: Callable[[PlayerId, str, int], object]
    bring_back: Callable[[PlayerId], object]


@memo
def Panel(seat: Seat, spot: Spot, actions: Actions) -> ft.Control:
    first = next(iter(seat.counters))
    shown, show = ft.use_state(first)
    changes, fading = _use_running_change(seat.counters)
    # Its own, since one player's tap must never cost another theirs.
    slips = use_own(SlipGuard)

    async def give_back() -> None:
        if shown != first:
            await asyncio.sleep(RETURN_SECONDS)
            show(first)

    def choose(counter: str) -> None:
        if slips.admits():
            show(counter)

    use_task(give_back, [shown, seat.counters[shown]])
    colour, (width, height) = colour_at(seat.colour).fill, spot.as_read
    # The small print grows on a tablet, where it is read from further off.
    zoom = min(max(1, min(width, height) / 190), 1.7)
    # A further counter has the colours the other way round, so that nobody takes it for the first.
    fill, ink = (NIGHT, colour) if seat.out or shown != first else (colour, INK)
    if seat.out:
        face = _out(seat, width, zoom, ink, actions)
    else:
        foot = theme.TOUCH * zoom * (len(seat.counters) > 1)
        steps = partial(actions.count, seat.player, shown)
        figures = _figures(seat, shown, changes[shown], fading, width, height, foot, zoom, (fill, ink))
        halves = row([_half(seat, shown, by, steps, height - foot) for by in (-1, 1)], 0)
        chips = _chips(seat, shown, width, zoom, (fill, ink), choose, steps) if foot else None
        face = ft.Stack([figures, column([halves, chips], 0)], fit=ft.StackFit.EXPAND)
    edge = ft.Border.all(3, colour) if fill == NIGHT else None
    body = ft.Container(face, width=width, height=height, bgcolor=fill, border_radius=_RADIUS)
    body.foreground_decoration = ft.BoxDecoration(border=edge, border_radius=_RADIUS)
    return ft.RotatedBox(content=body, quarter_turns=spot.turns)


def _use_running_change(counters: Mapping[str, int]) -> tuple[dict[str, int], bool]:
    """How far each counter has moved, from any screen, since they were all last at rest, and whether that fades."""
    at_rest, set_at_rest = ft.use_state(counters)
    never: Mapping[str, int] = {}
    fades_at, set_fades_at = ft.use_state(never)

    async def come_to_rest() -> None:
        set_fades_at(never)
        if counters != at_rest:
            await asyncio.sleep(CHANGE_SECONDS)
            set_fades_at(counters)
            await asyncio.sleep(FADE_SECONDS)
            set_at_rest(counters)

    use_task(come_to_rest, [counters])
    return {name: value - at_rest[name] for name, value in counters.items()}, fades_at == counters


def _line(text: Text, width: float, size: float, ink: str) -> ft.Text:
    fitted = size_to_fit(written(text), width, size)
    return strong(text, fitted, color=ink, no_wrap=True, style=ft.TextStyle(height=1))


def _figures(
    seat: Seat,
    counter: str,
    change: int,
    fading: bool,
    width: float,
    height: float,
    foot: float,
    zoom: float,
    look: tuple[str, str],
) -> ft.Control:
    fill, ink = look
    value, side, small = seat.counters[counter], width * 0.2, 16 * zoom
    head = small * 1.3 + 10
    # The row of further counters is mostly air, so the total may reach a little way into it.
    room = height - head - (foot * 0.8 if foot else head * 0.6)
    # One digit is no larger than two, so that the total does not jump as it passes ten.
    total = _line(number(value), width - 2 * side, size_to_fit("00", width - 2 * side, room * 1.02), ink)
    further = counter != next(iter(seat.counters))
    title = name_line(counter if further else seat.name, () if further else seat.among, width - 52, small, color=ink)
    if seat.has_turn:
        title.color = fill
    name = ft.Container(
        row([ft.Icon(ft.Icons.PLAY_ARROW, size=small, color=fill) if seat.has_turn else None, title], 2, tight=True),
        bgcolor=ink if seat.has_turn else None,
        border_radius=small,
        padding=ft.Padding.symmetric(horizontal=8),
    )

    def beside(sign: int) -> ft.Control:
        """The running change stands above its sign, where the finger does not hide it."""
        figure, inset = (
            _line(signed(change), side - 14, small * 1.7, fill),
            ft.Padding.symmetric(vertical=4, horizontal=4),
        )
        running = ft.Container(
            ft.Container(figure, bgcolor=ink, border_radius=10, padding=inset) if change * sign > 0 else None,
            opacity=float(not fading),
            animate_opacity=round(FADE_SECONDS * 1000) if fading and not visit().place.remembered.still else 0,
            alignment=ft.Alignment.BOTTOM_CENTER,
            expand=True,
        )
        mark = _line("+" if sign > 0 else MINUS, side, min(side * 0.7, small * 1.8), ink)
        return centred([running, mark, ft.Container(expand=True)], 2, width=side, height=room, tight=False)

    middle = row([beside(-1), ft.Container(total, alignment=ft.Alignment.CENTER, expand=True), beside(1)], 0)
    drawn = column([ft.Container(name, height=head, alignment=ft.Alignment.BOTTOM_CENTER), middle], 0)
    facts: list[Text | None] = [
        seat.name,
        message("{counter} {value}", counter=counter_words(counter, seat.counters), value=value),
        signed(change) if change else None,
        message("turn") if seat.has_turn else None,
    ]
    return read_as(joined(facts, ", "), drawn)


def _half(seat: Seat, counter: str, by: int, step: Callable[[int], object], height: float) -> ft.Control:
    label = message(
        "{player}'s {counter} {by:+}", player=seat.name, counter=counter_words(counter, seat.counters), by=by
    )
    blank = ft.Container(height=height)
    return tappable(blank, label, Repeating(partial(step, by)), partial(step, by * HELD_STEP), expand=True)


def _chips(
    seat: Seat,
    shown: str,
    width: float,
    zoom: float,
    look: tuple[str, str],
    choose: Callable[[str], None],
    step: Callable[[int], object],
) -> ft.Control:
    """The counters that the panel does not show. If they do not all fit, each leads on to those after it."""
    (fill, ink), names, fit = look, list(seat.counters), max(1, int((width - 8) // (_NARROWEST_CHIP * zoom)))
    others = [names[0] if name == shown else name for name in names[1:]]
    arrow = _ARROW * zoom * (len(others) > fit)
    if arrow:
        others = [names[(names.index(shown) + ahead) % len(names)] for ahead in range(1, fit + 1)]
    most = min((width - 8 - arrow) / len(others), _WIDEST_CHIP * zoom)

    def chip(counter: str) -> ft.Control:
        value = seat.counters[counter]
        figure = _line(number(value), most / 2, 17 * zoom, fill if value else ink)
        left = most - 22 - width_of(figure.value, figure.size or 17)
        name = _line(fitted_name(counter, names, left, 12 * zoom), left, 12 * zoom, fill if value else ink)
        pill = ft.Container(
            row([name, figure], 4, tight=True),
            height=30 * zoom,
            bgcolor=ink if value else None,
            border=ft.Border.all(1.5, ink),
            border_radius=15 * zoom,
            padding=ft.Padding.symmetric(horizontal=6),
        )
        onward = ft.Icon(ft.Icons.CHEVRON_RIGHT, size=arrow, color=ink) if arrow and counter == others[-1] else None
        inset = ft.Padding.symmetric(horizontal=1)
        body = ft.Container(row([pill, onward], 0, tight=True), height=theme.TOUCH * zoom, padding=inset)
        label = message("Show {player}'s {counter}, now {value}", player=seat.name, counter=counter, value=value)
        return tappable(body, label, Repeating(partial(choose, counter)))

    def corner(by: int) -> ft.Control:
        """The halves reach down on either side."""
        tap, hold = tapped(Repeating(partial(step, by))), guarded(partial(step, by * HELD_STEP))
        blank = ft.Container(height=theme.TOUCH * zoom, bgcolor=ft.Colors.TRANSPARENT)
        return ft.GestureDetector(blank, on_tap=tap, on_long_press=hold, exclude_from_semantics=True, expand=True)

    return row([corner(-1), *map(chip, others), corner(1)], 0)


def _out(seat: Seat, width: float, zoom: float, ink: str, actions: Actions) -> ft.Control:
    name = name_line(seat.name, seat.among, width - 24, 16 * zoom, color=ink)
    held = counters_line(dict(list(seat.counters.items())[:2]), without="")
    words = centred(
        [name, _line(message("Out"), width - 24, 28 * zoom, ink), _line(held, width - 24, 13 * zoom, theme.DARK.quiet)],
        3,
    )
    said = read_as(joined([message("{player} is out.", player=seat.name), held]), words)
    back = button(
        message("Bring back"),
        partial(actions.bring_back, seat.player),
        spoken=message("Bring {player} back", player=seat.name),
        width=min(width - 24, 150),
    )
    return centred([said, back], 8 * zoom)
