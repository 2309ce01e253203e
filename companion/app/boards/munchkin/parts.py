"""What Munchkin's screens share: the counters, and the lines that warn."""

import flet as ft

from companion.app import theme
from companion.app.guard import tapped
from companion.app.table.desk import Desk
from companion.app.widgets.layout import row
from companion.app.widgets.versus import big_figure
from companion.app.widgets.words import strong, written
from companion.engine.messages import Text, joined, message, number, signed
from companion.engine.model import PlayerId
from companion.games.munchkin.moves.character import Gear, Level
from companion.games.munchkin.prompts.keys import Ask
from companion.games.munchkin.view import CharacterView, MunchkinView
from companion.games.munchkin_cthulhu.view import CthulhuView

_STEPS = {
    (Level, 1): message("{player}'s level up"),
    (Level, -1): message("{player}'s level down"),
    (Gear, 1): message("{player}'s gear up"),
    (Gear, -1): message("{player}'s gear down"),
}


def character(desk: Desk, player: PlayerId) -> CharacterView:
    return desk.view(MunchkinView).players[player]


def counter(
    desk: Desk, player: PlayerId, move: type[Level | Gear], size: float, width: float, height: float
) -> ft.Control:
    """A figure between a minus and a plus. Each takes half of it, which is how two fit beside a name on a phone."""

    def half(by: int) -> ft.Control | None:
        step = desk.offer(move, Ask.LEVEL if move is Level else Ask.GEAR, player, lambda offered: offered.by == by)
        if step is None:
            return None
        face = ft.Container(
            ft.Icon(ft.Icons.ADD if by > 0 else ft.Icons.REMOVE, size=18 if width < 130 else 24, color=theme.QUIET),
            alignment=ft.Alignment(by * 0.75, 0),
            width=width / 2,
            height=height,
            ink=True,
            border_radius=theme.RADIUS,
            on_click=tapped(step.tap),
        )
        label = _STEPS[move, by].given({"player": desk.frame.names[player]})
        return ft.Semantics(content=face, label=written(label), button=True, container=True)

    figure = number(character(desk, player).level) if move is Level else signed(character(desk, player).gear)
    under = ft.Container(
        ft.Semantics(content=big_figure(figure, size, width - 46), exclude_semantics=True),
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.BUTTON,
        border_radius=theme.RADIUS - 4,
        margin=ft.Margin.symmetric(horizontal=2, vertical=max(4, height / 9)),
    )
    return ft.Stack([under, row([half(-1), half(1)], 0)], width=width, height=height)


def notice(icon: ft.IconData, text: Text, colour: ft.Colors, size: float) -> ft.Control:
    words = strong(text, size, color=colour, expand=True)
    return row([ft.Icon(icon, color=colour, size=size * 1.35), words], 6)


def warning(desk: Desk, size: float) -> ft.Control | None:
    said = desk.view(MunchkinView).warning
    return notice(ft.Icons.WARNING_AMBER, said, theme.HARM, size) if said else None


def cult(desk: Desk, size: float) -> ft.Control | None:
    view = desk.frame.view
    facts = view.cult.facts if isinstance(view, CthulhuView) else []
    return notice(ft.Icons.VISIBILITY, joined(facts, ". "), theme.GOOD, size) if facts else None
