"""Offers the game a guest who came after it began."""

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_task
from companion.app.night.following import Party
from companion.app.table.desk import Desk
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.charts import token
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import plain, quiet
from companion.engine.messages import listed, message, plural
from companion.tables import latecomers


@component
def Latecomers(desk: Desk, party: Party) -> ft.Control:
    night, table = party.night, desk.table
    promised = latecomers.promised(night, table)
    use_task(lambda: latecomers.seat_promised(night, table), [desk.scene, promised])
    names = listed(person.name for person in promised)
    soon = plural(
        "{players} joins when this round is over.",
        "{players} join when this round is over.",
        len(promised),
        players=names,
    )
    note = quiet(soon) if promised else None
    person = next(iter(latecomers.offered(night, table)), None)
    if person is None:
        return column([note])
    words = plain(message("{player} has arrived. Do they join this game?", player=person.name), 14, expand=True)
    answers = [
        button(message("Deal them in"), lambda: latecomers.answer(night, table, person, True), "main"),
        button(message("They watch"), lambda: latecomers.answer(night, table, person, False)),
    ]
    asked = column([row([token(person.name, person.colour, 28), words]), grid(answers, 2)])
    return column(
        [
            note,
            card(
                asked,
                border=ft.Border.all(1, theme.ACCENT),
                padding=8,
                margin=ft.Margin.only(bottom=theme.GAP),
                key=f"late {person.person_id}",
            ),
        ]
    )
