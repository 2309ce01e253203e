"""Home: games to resume, the tools, a new game, and the way to the records."""

from datetime import datetime

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import grid, icon_button, link, tappable
from companion.app.widgets.chance import DEVICE_NAMES, face
from companion.app.widgets.layout import art, card, centred, column, entry, narrowed, row, scrolling
from companion.app.widgets.words import heading, plain, quiet, section, strong
from companion.engine.chance import FACES, Device
from companion.engine.game import About
from companion.engine.messages import Phrase, Text, dated, first_few, message
from companion.games import GAMES
from companion.storage.records import lobby

WIDTH = 1040
RESUMABLE = 2
OTHERS = message("More games")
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
    unfinished = use_loaded(lambda: here.database.read(lobby.recent, most + 1, "live"), [most])
    if unfinished is None:
        return ft.Container()
    across = 3 if here.wide else 2 if here.place.width >= 640 else 1
    settings = icon_button(ft.Icons.TUNE, message("Settings"), lambda: here.go("/settings"))
    places = grid([_place(route) for route in PLACES], len(PLACES), gap=0)
    beside = ft.Container(places, width=420) if here.wide else None
    body: list[ft.Control | None] = [
        row([art("logo", 44), heading("Companion", 30, expand=True), beside, settings], 10, height=68)
    ]
    if fault := here.database.daily.fault:
        warning = ft.Icon(ft.Icons.ERROR_OUTLINE, color=theme.HARM)
        body.append(entry(message("The last backup failed"), fault, lambda: here.go("/data"), warning))
    if unfinished:
        more = link(message("More unfinished games"), lambda: set_most(most + 10)) if len(unfinished) > most else None
        resumable = [_resume(game) for game in unfinished[:most] if game.rule_set in GAMES]
        body += [grid(resumable, min(across, 2), fill=True), row([more]) if more else None]
    body.append(grid([_tool(device) for device in FACES], 3))
    for family, games in _families().items():
        body += [section(family), grid([_new_game(about) for about in games], across)]
    small_print = [None if here.host.network else quiet(HOSTING_ADDS, 12), quiet(UNOFFICIAL, 12)]
    body.append(ft.Container(column(small_print, 4), padding=ft.Padding.symmetric(vertical=12)))
    # On a phone they lie under the thumb, and take no room above the games.
    beneath = ft.Container(places, bgcolor=theme.TILE, border=ft.Border(top=ft.BorderSide(1, theme.LINE)))
    return column([scrolling([narrowed(column(body), WIDTH)]), None if here.wide else beneath], 0, expand=True)


def _families() -> dict[Text, list[About]]:
    """In the registry's order, with the games of no family last."""
    families: dict[Text, list[About]] = {}
    for about in sorted((rules.about for rules in GAMES.values()), key=lambda about: not about.family):
        families.setdefault(about.family.title if about.family else OTHERS, []).append(about)
    return families


def _place(route: str) -> ft.Control:
    label, icon = PLACES[route]
    body = centred([ft.Icon(icon, color=theme.ACCENT, size=22), plain(label, 12, no_wrap=True)], 2, height=56)
    return tappable(body, label, lambda: visit().go(route))


def _when(moment: datetime) -> Phrase:
    days = (datetime.now().astimezone().date() - moment.date()).days
    if days == 0:
        return message("today at {time}", time=dated(moment, "Hm"))
    return message("yesterday") if days == 1 else dated(moment, "yMMMd")


def _resume(game: lobby.Listed) -> ft.Control:
    title = message("Resume {game}", game=visit().title(GAMES[game.rule_set].about))
    players, when = first_few(game.names.values()), _when(game.played_at)
    note = message("{players} · round {round}, {when}", players=players, round=game.round, when=when)
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.ACCENT, size=44)
    return entry(title, note, lambda: visit().resume(game.code), play, border=ft.Border.all(2, theme.ACCENT))


def _tool(device: Device) -> ft.Control:
    body = card(centred([face(device, FACES[device][-1], 48), strong(DEVICE_NAMES[device], 14)], 4), padding=10)
    return tappable(body, DEVICE_NAMES[device], lambda: visit().go(f"/tools/{device}"))


def _new_game(about: About) -> ft.Control:
    emblem, padding = art(f"games/{about.id}", 48), ft.Padding.symmetric(horizontal=12, vertical=8)
    # Side by side they are of one height, which holds the longest blurb.
    height = 96 if visit().place.width >= 640 else None
    return entry(
        visit().title(about),
        about.blurb,
        lambda: visit().go(f"/new/{about.id}"),
        emblem,
        height=height,
        padding=padding,
    )
