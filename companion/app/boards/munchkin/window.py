"""The seconds that the table has to interfere. They start again with every change, and confirm nothing."""

import asyncio
import time
from collections.abc import Callable

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_task
from companion.app.widgets.buttons import PHONE_ROW
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import fitted, strong
from companion.engine.messages import message, number
from companion.games.munchkin.view import CombatView

TICK_SECONDS = 0.2

Beneath = Callable[[bool], ft.Control | None]


def window(combat: CombatView, size: float, beneath: Beneath = lambda _: None) -> ft.Control:
    """`beneath` is told whether the time is up."""
    return column([_Window(combat.window, size, beneath, key=f"change {combat.changes}")])


@component
def _Window(seconds: float, size: float, beneath: Beneath) -> ft.Control:
    left, set_left = ft.use_state(seconds)

    async def tick() -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(min(TICK_SECONDS, end - time.monotonic()))
            set_left(max(0.0, end - time.monotonic()))
        set_left(0.0)

    use_task(tick, [])
    if left:
        bar = ft.ProgressBar(left / seconds, color=theme.ACCENT, bgcolor=theme.LINE, bar_height=size / 2, expand=True)
        bar.border_radius = size
        line = [
            strong(message("Anyone interfering?"), size),
            bar,
            strong(number(left, "0.0"), size, color=theme.ACCENT, width=size * 2),
        ]
    else:
        line = [fitted(strong(message("Time is up. Tap Kill to win the fight."), size, color=theme.GOOD), PHONE_ROW)]
    return column([row(line, height=size * 1.6), beneath(not left)], 6)
