"""Home: games to resume, the tools, a new game, and the way to the records."""

from datetime import datetime

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import grid, icon_button, link, tappable
from companion.app.widgets.chance import face
from companion.app.widgets.layout import art, card, centred, column, entry, narrowed, row, scrolling
from companion.app.widgets.words import heading, plain, quiet, section, strong, written
from companion.engine.chance import FACES, Device
from companion.engine.game import About
from companion.engine.words import first_few
from companion.games import GAMES
from companion.storage.records import lobby

WIDTH = 1040
RESUMABLE = 2
OTHERS = "More games"
HOSTING_ADDS = "Host Companion on a computer, and players can join from their own phones and watch on a TV."
UNOFFICIAL = "Companion is unofficial. You need the games themselves."
PLACES = {
    "/players": ("Players", ft.Icons.GROUP),
    "/history": ("History", ft.Icons.HISTORY),
    "/stats": ("Statistics", ft.Icons.BAR_CHART),
    "/packs": ("Packs", ft.Icons.STYLE),
    "/data": ("Your data", ft.Icons.SAVE),
}


@component
def Home() -> ft.Control:
    here = visit()
    most, set_most = ft.use_state(RESUMABLE)
    unfinished = use_loaded(lambda: here.database.read(lobby.recent, most + 1, "live"), [most])
    if unfinished is None:
        return ft.Container()
    across = 3 if here.wide else 2 if here.place.width >= 640 else 1
    settings = icon_button(ft.Icons.TUNE, "Settings", lambda: here.go("/settings"))
    places = grid([_place(route) for route in PLACES], len(PLACES), gap=0)
    beside = ft.Container(places, width=420) if here.wide else None
    body: list[ft.Control | None] = [
        row([art("logo", 44), heading("Companion", 30, expand=True), beside, settings], 10, height=68)
    ]
    if fault := here.database.daily.fault:
        warning = ft.Icon(ft.Icons.ERROR_OUTLINE, color=theme.HARM)
        body.append(entry("The last backup failed", fault, lambda: here.go("/data"), warning))
    if unfinished:
        more = link("More unfinished games", lambda: set_most(most + 10)) if len(unfinished) > most else None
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


def _families() -> dict[str, list[About]]:
    """In the registry's order, with the games of no family last."""
    families: dict[str, list[About]] = {}
    for about in sorted((rules.about for rules in GAMES.values()), key=lambda about: not about.family):
        families.setdefault(written(about.family.title) if about.family else OTHERS, []).append(about)
    return families


def _place(route: str) -> ft.Control:
    label, icon = PLACES[route]
    body = centred([ft.Icon(icon, color=theme.ACCENT, size=22), plain(label, 12, no_wrap=True)], 2, height=56)
    return tappable(body, label, lambda: visit().go(route))


def when(moment: datetime) -> str:
    days = (datetime.now().astimezone().date() - moment.date()).days
    return {0: f"today at {moment:%H:%M}", 1: "yesterday"}.get(days, f"{moment.day} {moment:%b %Y}")


def _resume(game: lobby.Listed) -> ft.Control:
    title = f"Resume {visit().title(GAMES[game.rule_set].about)}"
    note = f"{first_few(game.names.values())} · round {game.round}, {when(game.played_at)}"
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.ACCENT, size=44)
    return entry(title, note, lambda: visit().resume(game.code), play, border=ft.Border.all(2, theme.ACCENT))


def _tool(device: Device) -> ft.Control:
    body = card(centred([face(device, FACES[device][-1], 48), strong(device.title(), 14)], 4), padding=10)
    return tappable(body, device.title(), lambda: visit().go(f"/tools/{device}"))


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
