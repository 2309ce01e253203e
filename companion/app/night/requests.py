"""The phones and TVs that wait to be let in. The referee is asked above whatever screen they are on."""

from dataclasses import dataclass

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_settling, use_task
from companion.app.night.following import Party, use_tonight
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.fitting import lines_of
from companion.app.widgets.layout import MARGIN, card, column, row
from companion.app.widgets.words import plain, written
from companion.engine.messages import Text, message
from companion.engine.names import name_key
from companion.tables import guests

_DOUBTS = {
    "taken": message("A phone asks to be {player}. The phone that is {player} now would be shut out."),
    "host": message("A phone asks to be {player}, which is you. It would see your secrets."),
    "playing": message("A phone asks to be {player}, who is playing. It would see their secrets."),
    "crowd": message("A phone asks to join as {player}. Many guests have joined from its address already."),
}
_SIZE, _LINE, _PADDING, _ABOVE = 14, 19, 8, 6
_ANSWERS_WIDTH = 280


@dataclass(frozen=True)
class _Request:
    id: str
    words: Text
    let_in: Action
    turn_away: Action


def _of_tv(number: str) -> _Request:
    tvs, words = visit().room.tvs, message("A screen asks to be the TV. It shows {number}.", number=number)
    return _Request(number, words, lambda: tvs.admit(number), lambda: tvs.turn_away(number))


def _of_phone(party: Party) -> _Request:
    # Of several requests for one name, the earlier ones have usually been abandoned.
    place, request = [
        (place, each)
        for place, each in enumerate(party.requests)
        if name_key(each.name) == name_key(party.requests[0].name)
    ][-1]
    return _Request(
        f"{place} {request.name}",
        _DOUBTS[request.doubt].given({"player": request.name}),
        lambda: guests.admit(visit().room, party.night, request.phone),
        lambda: guests.turn_away(party.night, request.phone),
    )


@component
def Requests() -> ft.Control:
    """It takes no room while nobody waits, and asks about one at a time."""
    here, party = visit(), use_tonight().party
    screens, set_screens = ft.use_state(here.room.tvs.waiting)

    async def follow() -> None:
        with here.room.tvs.watch() as feed:
            async for numbers, _ in feed:
                set_screens(numbers)

    use_task(follow, [])
    asking = _of_phone(party) if party and party.requests else _of_tv(screens[0]) if screens else None
    shown, height = _asked(asking) if asking else (None, 0.0)
    use_settling(asking and asking.id)
    ft.use_effect(lambda: here.set_aside(height), [height])
    return column([shown])


def _asked(asking: _Request) -> tuple[ft.Control, float]:
    """With its height, which the screen beneath has to do without."""
    width = min(visit().place.width - 2 * MARGIN, 900)
    in_a_row = width >= 2 * _ANSWERS_WIDTH
    room = width - 2 * MARGIN - 2 - (_ANSWERS_WIDTH + theme.GAP) * in_a_row
    said = lines_of(written(asking.words), room, _SIZE) * _LINE
    height = 2 * _PADDING + 2 + (max(said, theme.TOUCH) if in_a_row else said + theme.GAP + theme.TOUCH)
    text = plain(asking.words, _SIZE, style=ft.TextStyle(height=_LINE / _SIZE))
    words = ft.Container(
        ft.Semantics(content=text, live_region=True, container=True), alignment=ft.Alignment.CENTER_LEFT, expand=True
    )
    answers = grid(
        [button(message("Let it in"), asking.let_in, "main"), button(message("Turn it away"), asking.turn_away)], 2
    )
    body = (
        row([words, ft.Container(answers, width=_ANSWERS_WIDTH)]) if in_a_row else column([words, answers], tight=False)
    )
    asked = card(
        body,
        height=height,
        border=ft.Border.all(1, theme.ACCENT),
        padding=ft.Padding.symmetric(horizontal=MARGIN, vertical=_PADDING),
        margin=ft.Margin.only(top=_ABOVE, left=(side := (visit().place.width - width) / 2), right=side),
        key=f"asking {asking.id}",
    )
    return asked, height + _ABOVE
