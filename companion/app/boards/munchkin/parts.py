"""What Munchkin's screens share: finding an answer, the counters, and the lines that warn."""

from dataclasses import dataclass, replace
from typing import Any

import flet as ft

from companion.app import theme
from companion.app.guard import Action, tapped
from companion.app.table import dock
from companion.app.table.desk import Desk
from companion.app.widgets.fitting import size_to_fit
from companion.app.widgets.layout import row
from companion.app.widgets.words import strong
from companion.engine.model import Json, PlayerId
from companion.engine.prompts import Answer, Prompt
from companion.engine.words import signed


@dataclass(frozen=True)
class Offer:
    desk: Desk
    prompt: Prompt
    answer: Answer

    @property
    def tap(self) -> Action:
        return dock.tap(self.desk, self.prompt, self.answer)

    def given(self, **fields: Any) -> "Offer":
        """With these parts of the move settled, and so not asked."""
        blanks = [blank for blank in self.answer.blanks if blank.path[0] not in fields]
        return replace(self, answer=replace(self.answer, sends=self.answer.sends | fields, blanks=blanks))

    def button(self, label: str = "", **layout: Any) -> ft.Control:
        return dock.answer_button(self.desk, self.prompt, replace(self.answer, note=""), label, **layout)


def offers(desk: Desk, key: str, owner: PlayerId | None = None) -> list[Offer]:
    prompt = desk.prompt(key, owner)
    return [Offer(desk, prompt, answer) for answer in prompt.answers] if prompt else []


def offer(desk: Desk, key: str, do: str, owner: PlayerId | None = None, **fields: Any) -> Offer | None:
    """The first answer to this prompt whose move is `do`, with these fields."""
    alike = (each for each in offers(desk, key, owner) if each.answer.move.do == do)
    return next((each for each in alike if fields.items() <= each.answer.sends.items()), None)


def figures(desk: Desk, player: PlayerId) -> Json:
    found: Json = desk.frame.view["players"][desk.frame.names[player]]
    return found


def number(value: int, size: float, room: float, sign: bool = False, **style: Any) -> ft.Text:
    """As large as `size`, unless it would be wider than `room`."""
    text = signed(value) if sign else str(value).replace("-", "−")
    fitted = size_to_fit(text, room, size)
    return strong(text, fitted, no_wrap=True, text_align=ft.TextAlign.CENTER, style=ft.TextStyle(height=1.05), **style)


def counter(desk: Desk, player: PlayerId, figure: str, size: float, width: float, height: float) -> ft.Control:
    """A figure between a minus and a plus. Each takes half of it, which is how two fit beside a name on a phone."""

    def half(by: int) -> ft.Control | None:
        step = offer(desk, figure, figure, player, by=by)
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
        label = f"{desk.frame.names[player]}'s {figure} {'up' if by > 0 else 'down'}"
        return ft.Semantics(content=face, label=label, button=True, container=True)

    value = figures(desk, player)[figure]
    shown = number(value, size, width if desk.tv else width - 46, sign=figure == "gear")
    under = ft.Container(
        ft.Semantics(content=shown, exclude_semantics=True),
        alignment=ft.Alignment.CENTER,
        bgcolor=None if desk.tv else theme.BUTTON,
        border_radius=theme.RADIUS - 4,
        margin=ft.Margin.symmetric(horizontal=2, vertical=max(4, height / 9)),
    )
    return ft.Stack([under, row([half(-1), half(1)], 0)], width=width, height=height)


def notice(icon: ft.IconData, text: str, colour: ft.Colors, size: float) -> ft.Control:
    words = strong(text, size, color=colour, expand=True)
    return row([ft.Icon(icon, color=colour, size=size * 1.35), words], 6)


def warning(desk: Desk, size: float) -> ft.Control | None:
    said = desk.frame.view["warning"]
    return notice(ft.Icons.WARNING_AMBER, said, theme.HARM, size) if said else None


def cult(desk: Desk, size: float) -> ft.Control | None:
    facts = desk.frame.view.get("cult", {}).get("facts")
    return notice(ft.Icons.VISIBILITY, ". ".join(facts), theme.GOOD, size) if facts else None
