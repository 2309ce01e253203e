"""Home: games to resume, the tools, and a new game."""

from datetime import datetime
from itertools import groupby

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_loaded
from companion.app.visit import visit
from companion.app.widgets.buttons import grid, icon_button, link, tappable
from companion.app.widgets.chance import face
from companion.app.widgets.layout import art, card, centred, column, entry, narrowed, row, scrolling
from companion.app.widgets.words import heading, quiet, section, strong
from companion.engine.chance import FACES, Device
from companion.engine.game import About
from companion.engine.words import listed
from companion.games import GAMES
from companion.storage import lobby

WIDTH = 1040
RESUMABLE = 2


@component
def Home() -> ft.Control:
    here = visit()
    most, set_most = ft.use_state(RESUMABLE)
    unfinished = use_loaded(lambda: here.database.read(lobby.recent, most + 1, "live"), [most])
    if unfinished is None:
        return ft.Container()
    across = 3 if here.wide else 2 if here.place.width >= 640 else 1
    settings = icon_button(ft.Icons.TUNE, "Settings", lambda: here.go("/settings"))
    body: list[ft.Control | None] = [
        row([art("logo", 44), heading("Companion", 30, expand=True), settings], 10, height=68)
    ]
    if unfinished:
        more = link("More unfinished games", lambda: set_most(most + 10)) if len(unfinished) > most else None
        resumable = [_resume(game) for game in unfinished[:most] if game.rule_set in GAMES]
        body += [grid(resumable, min(across, 2), fill=True), row([more]) if more else None]
    body.append(grid([_tool(device) for device in FACES], 3))
    abouts = [rules.about for rules in GAMES.values()]
    for family, games in groupby(
        abouts, key=lambda about: "Murderville" if about.family == "Murderville" else "More games"
    ):
        body += [section(family), grid([_new_game(about) for about in games], across)]
    body.append(
        ft.Container(
            quiet("Companion is unofficial. You need the games themselves.", 12),
            padding=ft.Padding.symmetric(vertical=12),
        )
    )
    return scrolling([narrowed(column(body), WIDTH)])


def when(moment: datetime) -> str:
    days = (datetime.now().astimezone().date() - moment.date()).days
    return {0: f"today at {moment:%H:%M}", 1: "yesterday"}.get(days, f"{moment.day} {moment:%b %Y}")


def _resume(game: lobby.Listed) -> ft.Control:
    title = f"Resume {visit().title(GAMES[game.rule_set].about)}"
    note = f"{listed(game.names.values())} · round {game.round}, {when(game.played_at)}"
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.ACCENT, size=44)
    return entry(title, note, lambda: visit().go(f"/table/{game.code}"), play, border=ft.Border.all(2, theme.ACCENT))


def _tool(device: Device) -> ft.Control:
    body = card(centred([face(device, FACES[device][-1], 48), strong(device.title(), 14)], 4), padding=10)
    return tappable(body, device.title(), lambda: visit().go(f"/tools/{device}"))


def _new_game(about: About) -> ft.Control:
    emblem, padding = art(f"games/{about.id}", 48), ft.Padding.symmetric(horizontal=12)
    return entry(
        visit().title(about), about.blurb, lambda: visit().go(f"/new/{about.id}"), emblem, height=76, padding=padding
    )
