"""The open night and the reigning champion, as Home and set-up show them."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.visit import visit
from companion.app.widgets.buttons import tappable
from companion.app.widgets.charts import token
from companion.app.widgets.layout import MARGIN, art, card, column, row
from companion.app.widgets.words import heading, plain, quiet, strong
from companion.engine.messages import Text, dated, first_few, joined, message, plural
from companion.storage.nights.scoring import Attendee
from companion.storage.nights.summary import NightSummary, Reign, title_of

MOST_TOKENS = 12


def tokens(people: Sequence[Attendee], size: float) -> ft.Control:
    return row([token(person.name, person.colour, size) for person in people[:MOST_TOKENS]], 2, wrap=True)


def tonight_card(night: NightSummary | None) -> ft.Control:
    here = visit()

    async def enter() -> None:
        await here.room.tonight_or_new()
        here.go("/night")

    title, note = (night.title, _who_is_here(night)) if night else (message("Start a game night"), _promise())
    ink = theme.TEXT if night else theme.ON_GOLD
    icon = ft.Icon(ft.Icons.QR_CODE_2 if here.host.network else ft.Icons.GROUPS, color=ink, size=44)
    words = column([heading(title, 24, color=ink), plain(note, 14, color=ink)], 2, expand=True)
    words.tight = True
    line = row([None if night else icon, words, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=ink)], MARGIN)
    guests = tokens([guest.person for guest in night.guests], 24) if night and night.guests else None
    body = card(
        column([line, guests], alignment=ft.MainAxisAlignment.CENTER),
        bgcolor=theme.TILE if night else theme.GOLD,
        border=ft.Border.all(2, theme.ACCENT if night else theme.GOLD),
        padding=ft.Padding.symmetric(horizontal=10, vertical=14),
    )
    return tappable(body, joined([title, note], ". "), enter)


def champion_card(reign: Reign) -> ft.Control:
    names = [person.name for person in reign.champions]
    title = plural("Reigning champion", "Reigning champions", len(names))
    when = message("{night}, {date}", night=title_of(reign.started_at), date=dated(reign.started_at, "yMMMd"))
    who = heading(first_few(names, 2), 22 if len(names) == 1 else 18, color=theme.ACCENT)
    words = column([strong(title, 13), who, quiet(when)], 0, expand=True)
    words.tight = True
    line = row([art("winner", 48), words, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.QUIET)], MARGIN)
    body = card(line, padding=ft.Padding.symmetric(horizontal=MARGIN, vertical=8))
    return tappable(body, joined([title, first_few(names), when], ". "), lambda: visit().go(f"/night/{reign.code}"))


def _promise() -> Text:
    if visit().host.network:
        return message("Guests scan one code, and the night crowns a champion.")
    return message("Say who is here, and the night crowns a champion.")


def _who_is_here(night: NightSummary) -> Text:
    names = [guest.person.name for guest in night.guests]
    if not names:
        return message("The night is open, and nobody is here yet.")
    return plural("{guests} is here.", "{guests} are here.", len(names), guests=first_few(names))
