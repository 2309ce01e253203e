"""The end of a game: who won, how it stood, and a rematch."""

import flet as ft

from companion.app.table import dock, menu, standard
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link
from companion.app.widgets.layout import art, centred, column, row
from companion.app.widgets.words import heading
from companion.engine.events import verdict
from companion.tables import screens

CROWN_HEIGHT = 170


def crown(desk: Desk, size: float = 34) -> ft.Control:
    winners, middle = desk.frame.view["winners"], ft.TextAlign.CENTER
    return centred(
        [art("winner", size * 3) if winners else None, heading(verdict(winners), size, text_align=middle)], 4
    )


def final_board(desk: Desk) -> ft.Control:
    return column([crown(desk), standard.tiles(desk, used=CROWN_HEIGHT), standard.facts(desk)], 12)


def what_next(desk: Desk) -> ft.Control:
    here = visit()

    async def rematch() -> None:
        if not here.is_double_tap():
            here.go(f"/table/{(await here.room.start(screens.rematch(desk.table))).code}")

    buttons = grid([button("Another game", lambda: here.go("/")), button("Rematch", rematch, "main")], 2)
    fair = link("Check the draws", lambda: desk.open(menu.fairness_sheet), ft.Icons.VERIFIED)
    return column([dock.news(desk.frame.news), column([buttons, row([fair], wrap=True)], 0)])
