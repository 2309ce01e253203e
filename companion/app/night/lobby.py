"""An open night: the QR code, who is here, the standings, and the next game."""

from functools import partial

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_loaded, use_settling
from companion.app.night import guests, invitation, results
from companion.app.night.following import Party
from companion.app.screens.shelf import GameShelf
from companion.app.visit import visit
from companion.app.widgets.buttons import button, icon_button, link
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import MARGIN, column, covered, entry, row, screen, sheet, sheet_width
from companion.app.widgets.words import quiet, section
from companion.engine.messages import listed, message, plural
from companion.storage.nights.summary import NightSummary
from companion.tables.guests import set_door
from companion.tables.table import Table

WIDTH = 1040
# From this width on, the QR code or the standings stand beside the guests.
TWO_COLUMNS = 700
# More guests than this push the games out of sight on a phone, so a button leads to them too.
FEW = 4


@component
def Lobby(party: Party) -> ft.Control:
    here, night = visit(), party.summary
    # The name of a sheet, or the id of the guest whose sheet it is.
    opened, open_sheet = ft.use_state("")
    origins, prefer = invitation.use_origins(here.host.network)
    table = use_loaded(partial(_last_table, night), [night.table])
    use_settling((len(night.guests), len(night.games), night.table))
    whole = min(here.place.width - 2 * MARGIN, WIDTH)
    side_by_side = whole >= TWO_COLUMNS
    large = side_by_side and here.place.height >= 600 and not night.standings
    left = (280 if large else 340) if side_by_side else whole
    right = whole - left - 2 * MARGIN if side_by_side else whole

    def opens(name: str) -> Action:
        return lambda: open_sheet(name)

    def invite(width: float, large: bool = False) -> ft.Control:
        if not origins:
            return invitation.offline(lambda: prefer(None))
        return invitation.invitation(origins[0].url, night.code, invitation.words_for(night), width, large)

    def other_screens() -> list[ft.Control | None]:
        return [
            invite(sheet_width()),
            invitation.tv(origins[0].url) if origins else None,
            invitation.other_addresses(origins, prefer),
            None if here.host.network and here.host.network.serves_app else quiet(invitation.STAY),
            invitation.checks(),
        ]

    if night.standings:
        lead = results.Standings(night, left, 12 if side_by_side else results.LEADERS)
    elif here.host.network:
        tv = link(message("Show it on a TV"), opens("screens"), ft.Icons.TV)
        stuck = link(message("Cannot connect?"), opens("screens"), ft.Icons.WIFI)
        lead = column(
            [invite(left, large), row([tv, stuck], 0, wrap=True, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)], 0
        )
    else:
        lead = guests.adding(party, left)
    has_field = not night.standings and not here.host.network
    count = plural("{count} person is here", "{count} people are here", len(night.guests))
    tiles = guests.guest_tiles(party, right, open_sheet, None if has_field else opens("add"), opens("host"))
    present = column([section(count if night.guests else message("Nobody is here yet")), tiles, _reign(night)])
    shelf = GameShelf(right, key="shelf")
    # Once the first game is over everyone has come, and the next game matters more than the list.
    rest = [shelf, present] if night.standings else [present, shelf]
    body = column([lead, *rest], 0)
    if side_by_side:
        beside = [ft.Container(lead, width=left), ft.Container(column(rest, 0), width=right)]
        body = column([row(beside, 2 * MARGIN, vertical_alignment=ft.CrossAxisAlignment.START)])
    actions = [
        icon_button(ft.Icons.QR_CODE_2, message("Phones and TV"), opens("screens"))
        if here.host.network and night.standings
        else None,
        icon_button(ft.Icons.MORE_VERT, message("More"), opens("more")),
    ]
    is_shelf_hidden = not night.standings and len(night.guests) > FEW and not (large and whole > 900)
    choose = column([button(message("Choose a game"), opens("games"), "main")]) if is_shelf_hidden else None
    page = screen(night.title, [body], foot=_resume(table) or choose, actions=actions, width=WIDTH)

    close, guest = opens(""), night.guest(opened)
    sheets = {
        "add": lambda: guests.adding_sheet(party, close),
        "host": lambda: guests.host_sheet(party, close),
        "screens": lambda: sheet(message("Phones and TV"), other_screens(), close, tall=True),
        "games": lambda: sheet(message("What shall we play?"), [GameShelf(sheet_width())], close, tall=True),
        "more": lambda: _more(party, close),
    }
    over = (
        sheets[opened]() if opened in sheets else guests.GuestSheet(party, guest, close, key=opened) if guest else None
    )
    return covered(page, over)


async def _last_table(night: NightSummary) -> Table | None:
    return await visit().room.table(night.table) if night.table else None


def _resume(table: Table | None) -> ft.Control | None:
    if table is None or table.game.over:
        return None
    label = message("Back to {game}", game=table.game.own_title or visit().title(table.game.about))
    return column([button(label, lambda: visit().play_at(table), "main", height=56)])


def _reign(night: NightSummary) -> ft.Control | None:
    if night.reign is None or night.standings:
        return None
    names = [person.name for person in night.reign.champions]
    words = plural(
        "The reigning champion is {names}.", "The reigning champions are {names}.", len(names), names=listed(names)
    )
    return row([ft.Icon(ft.Icons.EMOJI_EVENTS, color=theme.ACCENT, size=18), quiet(words, expand=True)])


def _more(party: Party, close: Action) -> ft.Control:
    here, night = visit(), party.summary

    async def end() -> None:
        await here.room.end_night(party.night)
        close()
        here.go(f"/night/{night.code}")

    door = switch(
        message("The door is open"),
        night.door_open,
        lambda is_open: set_door(here.room, party.night, is_open),
        message("While it is closed, nobody new can join from a phone."),
    )
    crown = ft.Icon(ft.Icons.EMOJI_EVENTS, color=theme.ACCENT)
    ending = entry(message("End the night"), message("Crown the champion and give out the awards."), end, crown)
    return sheet(message("More"), [door if here.host.network else None, ending], close)
