"""Home: tonight, games to resume, a new game, the tools, and the way to the records."""

from datetime import datetime

import flet as ft
from sqlmodel import Session

from companion.app import theme
from companion.app.guard import component, use_loaded
from companion.app.night.following import use_tonight
from companion.app.screens.shelf import habits_of, shelf
from companion.app.screens.tonight import champion_card, tonight_card
from companion.app.visit import visit
from companion.app.widgets.buttons import PHONE, grid, icon_button, link, tappable
from companion.app.widgets.chance import DEVICE_NAMES, face
from companion.app.widgets.layout import MARGIN, art, card, centred, column, entry, narrowed, row, scrolling
from companion.app.widgets.words import fitted, heading, plain, quiet, section, strong
from companion.engine.chance import FACES, Device
from companion.engine.messages import Phrase, dated, first_few, message
from companion.games import GAMES
from companion.storage.nights import summary
from companion.storage.records import lobby

WIDTH = 1040
RESUMABLE = 2
HOSTING_ADDS = message("Host Companion on a computer, and players can join from their own phones and watch on a TV.")
UNOFFICIAL = message("Companion is unofficial. You need the games themselves.")
PLACES = {
    "/players": (message("Players"), ft.Icons.GROUP),
    "/history": (message("History"), ft.Icons.HISTORY),
    "/stats": (message("Statistics"), ft.Icons.BAR_CHART),
    "/packs": (message("Packs"), ft.Icons.STYLE),
    "/data": (message("Your data"), ft.Icons.SAVE),
}


@component
def Home() -> ft.Control:
    here = visit()
    most, set_most = ft.use_state(RESUMABLE)
    tonight = use_tonight()
    night = tonight.summary
    loaded = use_loaded(lambda: here.database.read(stored, most), [most, night and night.code])
    if loaded is None or not tonight.known:
        return ft.Container()
    unfinished, habits, reign = loaded
    across = 2 if here.place.width >= 640 else 1
    settings = icon_button(ft.Icons.TUNE, message("Settings"), lambda: here.go("/settings"))
    places = grid([_place(route) for route in PLACES], len(PLACES), gap=0)
    beside = ft.Container(places, width=420) if here.wide else None
    body: list[ft.Control | None] = [
        row([art("logo", 44), heading("Companion", 30, expand=True), beside, settings], 10, height=68)
    ]
    if fault := here.database.daily.fault:
        warning = ft.Icon(ft.Icons.ERROR_OUTLINE, color=theme.HARM)
        body.append(entry(message("The last backup failed"), fault, lambda: here.go("/data"), warning))
    body += [tonight_card(night), champion_card(reign) if reign and reign.champions else None]
    if unfinished:
        more = link(message("More unfinished games"), lambda: set_most(most + 10)) if len(unfinished) > most else None
        resumable = [_resume(game) for game in unfinished[:most] if game.rule_set in GAMES]
        body += [grid(resumable, across, fill=True), row([more]) if more else None]
    body.append(shelf(habits, min(here.place.width - 2 * MARGIN, WIDTH)))
    body += [section(message("Flip, spin or roll")), grid([_tool(device) for device in FACES], 3)]
    small_print = [None if here.host.network else quiet(HOSTING_ADDS, 12), quiet(UNOFFICIAL, 12)]
    body.append(ft.Container(column(small_print, 4), padding=ft.Padding.symmetric(vertical=12)))
    # On a phone they lie under the thumb, and take no room above the games.
    beneath = ft.Container(places, bgcolor=theme.TILE, border=ft.Border(top=ft.BorderSide(1, theme.LINE)))
    return column([scrolling([narrowed(column(body), WIDTH)]), None if here.wide else beneath], 0, expand=True)


def stored(session: Session, most: int = RESUMABLE) -> tuple[list[lobby.Listed], lobby.Habits, summary.Reign | None]:
    """One more unfinished game is read than is shown, to know whether there are more."""
    return lobby.recent(session, most + 1, "live"), habits_of(session), summary.reign(session)


def _place(route: str) -> ft.Control:
    label, icon = PLACES[route]
    words = fitted(plain(label, 12), PHONE / len(PLACES))
    body = centred([ft.Icon(icon, color=theme.ACCENT, size=22), words], 2, height=56)
    return tappable(body, label, lambda: visit().go(route))


def _when(moment: datetime) -> Phrase:
    days = (datetime.now().astimezone().date() - moment.date()).days
    if days == 0:
        return message("today at {time}", time=dated(moment, "Hm"))
    return message("yesterday") if days == 1 else dated(moment, "yMMMd")


def _resume(game: lobby.Listed) -> ft.Control:
    title = message("Resume {game}", game=game.title.words(visit().place.mild))
    players, when = first_few(game.names.values()), _when(game.played_at)
    note = message("{players} · round {round}, {when}", players=players, round=game.round, when=when)
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.ACCENT, size=44)
    return entry(title, note, lambda: visit().resume(game.code), play, border=ft.Border.all(2, theme.ACCENT))


def _tool(device: Device) -> ft.Control:
    body = card(centred([face(device, FACES[device][-1], 48), strong(DEVICE_NAMES[device], 14)], 4), padding=10)
    return tappable(body, DEVICE_NAMES[device], lambda: visit().go(f"/tools/{device}"))
