"""The card on which the referee lets a screen be the TV."""

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_task
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.layout import card, column
from companion.app.widgets.words import plain
from companion.engine.messages import message


@component
def TvRequests() -> ft.Control:
    """It takes no room while no screen is waiting."""
    tvs = visit().room.tvs
    waiting, set_waiting = ft.use_state(tvs.waiting)

    async def follow() -> None:
        with tvs.watch() as feed:
            async for numbers, _ in feed:
                set_waiting(numbers)

    use_task(follow, [])
    if not waiting:
        return ft.Container(visible=False)
    number = waiting[0]
    answers = [
        button(message("Let it in"), lambda: tvs.admit(number), "main"),
        button(message("Turn it away"), lambda: tvs.turn_away(number)),
    ]
    asked = plain(message("A screen asks to be the TV. It shows {number}.", number=number))
    return column([card(column([asked, grid(answers, 2)]), border=ft.Border.all(1, theme.ACCENT), key=f"tv {number}")])
