"""A game night: its lobby while it is open, and its podium once it is over."""

import flet as ft

from companion.app.guard import component
from companion.app.night.ending import night_ending
from companion.app.night.following import use_night
from companion.app.night.lobby import Lobby
from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.tables.night import Night


@component
def NightScreen(code: str = "") -> ft.Control:
    """With no code it is tonight's, which begins here if none is open."""
    followed = use_night(lambda: visit().room.night(code) if code else _tonight())
    party = followed.party
    if party is None:
        return waiting(followed.trouble)
    shown = night_ending(party) if party.summary.over else Lobby(party)
    return ft.Column([ft.Container(shown, expand=True, key=f"over {party.summary.over}")], expand=True)


async def _tonight() -> Night | None:
    here = visit()
    if here.retraced and await here.room.tonight() is None:
        # The browser's Back from the podium must not begin another night.
        here.go("/")
        return None
    return await here.room.tonight_or_new()
