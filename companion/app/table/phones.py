"""The sheet that connects phones and the TV, and the requests of phones for a seat."""

from collections.abc import Callable

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component
from companion.app.host import Network
from companion.app.night import invitation
from companion.app.table import passing
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button
from companion.app.widgets.charts import token
from companion.app.widgets.inputs import labelled
from companion.app.widgets.layout import card, centred, column, row, sheet, sheet_width
from companion.app.widgets.qr import qr_code
from companion.app.widgets.words import plain, quiet, section
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.tables import seats

_PRESENCE = {"free": message("No phone yet"), "connected": message("● Connected"), "offline": message("○ Offline")}


def offer(desk: Desk, control: Callable[[Action], ft.Control]) -> ft.Control | None:
    """A control that opens this sheet, or nothing where no other device can join."""
    network = visit().host.network
    return control(lambda: desk.open(lambda desk: Phones(desk, network, key="phones"))) if network else None


@component
def Phones(desk: Desk, network: Network) -> ft.Control:
    here = visit()
    origins, prefer = invitation.use_origins(network)
    own_qr, set_own_qr = ft.use_state("")
    names, code = desk.frame.names, desk.scene.code
    if not origins:
        return sheet(message("Phones and TV"), [invitation.offline(lambda: prefer(None)), _checks(desk)], desk.close)
    url = origins[0].url
    if own_qr in names:
        name, address = names[own_qr], f"{url}/seat/{seats.token_of(desk.table, own_qr)}"
        qr = qr_code(address, 260, message("QR code for {player}'s seat", player=name))
        warning = quiet(
            message("Whoever scans this sees {player}'s secrets. The table has been told.", player=name), 14
        )
        return sheet(message("For {player} alone", player=name), [centred([qr]), warning], lambda: set_own_qr(""))

    async def show_qr(player: PlayerId) -> None:
        await desk.table.announce("shown", player)
        set_own_qr(player)

    def seat(player: PlayerId) -> ft.Control:
        name, presence = names[player], desk.scene.seats[player]
        free = None if presence == "free" else lambda: here.room.free(desk.table, player)
        tools = [
            icon_button(
                ft.Icons.QR_CODE_2, message("Show the QR code for {player}", player=name), lambda: show_qr(player)
            ),
            icon_button(
                ft.Icons.PERSON,
                message("Open {player}'s seat here", player=name),
                lambda: passing.open_seat(desk, player),
            ),
            icon_button(ft.Icons.LINK_OFF, message("Free {player}'s seat", player=name), free),
        ]
        line = labelled(
            name, message("Plays here") if player == desk.host else _PRESENCE[presence], row(tools, 0, tight=True)
        )
        line.expand = True
        return row([token(name, desk.scene.colours[player], 28), line])

    words = invitation.words_for(desk.party.summary) if desk.party else message("Scan the code to take a seat.")
    join = invitation.invitation(url, desk.party.summary.code if desk.party else code, words, sheet_width())
    tv = invitation.tv(url, "" if desk.party else code)
    nobody = all(presence == "free" for presence in desk.scene.seats.values())
    stay = None if network.serves_app else quiet(invitation.STAY)
    body = [join, seat_requests(desk), invitation.other_addresses(origins, prefer), tv, stay]
    return sheet(
        message("Phones and TV"),
        [*body, section(message("Seats")), *map(seat, names), _checks(desk) if nobody else None],
        desk.close,
    )


def _checks(desk: Desk) -> ft.Control:
    instead = button(message("Pass this device instead"), lambda: passing.pass_the_device(desk))
    return invitation.checks(instead if desk.frame.awaited else None)


def seat_requests(desk: Desk) -> ft.Control | None:
    waiting = desk.scene.seat_requests
    if not waiting:
        return None
    # Of several requests for one seat, the earlier ones have usually been abandoned.
    request = [each for each in waiting if each.player == waiting[0].player][-1]
    words = {
        "free": message("A phone asks for {player}'s seat."),
        "offline": message("A phone asks for {player}'s seat. The phone that holds it is offline, and would lose it."),
        "connected": message(
            "A phone asks for {player}'s seat. The phone that holds it is still connected, and would lose it."
        ),
    }[desk.scene.seats[request.player]]
    answers = [
        button(message("Let it in"), lambda: visit().room.admit(desk.table, request.id), "main"),
        button(message("Turn it away"), lambda: seats.turn_away(desk.table, request.id)),
    ]
    asked = column([plain(words.given({"player": desk.frame.names[request.player]})), grid(answers, 2)])
    return column([card(asked, border=ft.Border.all(1, theme.ACCENT), key=f"request {request.id}")])
