"""The sheet that connects phones and the TV, and the requests of phones for a seat."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_own
from companion.app.host import Network, Origin
from companion.app.table import passing
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link
from companion.app.widgets.inputs import labelled
from companion.app.widgets.layout import card, centred, column, row, sheet
from companion.app.widgets.qr import qr_code
from companion.app.widgets.words import plain, quiet, section, strong
from companion.engine.messages import joined, message
from companion.engine.model import PlayerId
from companion.tables import seats

_PRESENCE = {"free": message("No phone yet"), "connected": message("● Connected"), "offline": message("○ Offline")}
_STAY = message("This phone serves the other screens only while Companion is open on it.")
_CHECKS = (
    message("The phones must be on the same Wi-Fi as this computer, and not on mobile data or a VPN."),
    message("A guest network keeps its devices apart. Use the main one."),
    message("Let Python or Companion through this computer's firewall."),
    message("With no Wi-Fi, start a hotspot on one phone and join it from all the others and this computer."),
)


def offer(desk: Desk, control: Callable[[Action], ft.Control]) -> ft.Control | None:
    """A control that opens this sheet, or nothing where no other device can join."""
    network = visit().host.network
    return control(lambda: desk.open(lambda desk: Phones(desk, network, key="phones"))) if network else None


@component
def Phones(desk: Desk, network: Network) -> ft.Control:
    here = visit()
    origins, set_origins = ft.use_state(use_own(network.ordered_origins))
    own_qr, set_own_qr = ft.use_state("")
    names, code = desk.frame.names, desk.scene.code
    if not origins:
        offline = plain(message("This computer is on no network, so phones cannot reach it."))
        again = button(message("Look again"), lambda: set_origins(network.ordered_origins()))
        return sheet(message("Phones and TV"), [offline, again, _checks(desk)], desk.close)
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
        return labelled(name, _PRESENCE[presence], row(tools, 0, tight=True))

    def prefer(origin: Origin) -> None:
        network.prefer(origin)
        set_origins(network.ordered_origins())

    typed = [
        quiet(message("Scan to take a seat, or go to")),
        plain(f"{url.removeprefix('http://')}/join", 14),
        quiet(message("and type")),
        strong(code, 28),
    ]
    join = row(
        [qr_code(f"{url}/join/{code}", 168, message("QR code to join")), column(typed, 2, expand=True, tight=True)], 12
    )
    tv = labelled(message("On a TV or tablet, open"), f"{url}/tv/{code}", ft.Icon(ft.Icons.TV, color=theme.QUIET))
    nobody = all(presence == "free" for presence in desk.scene.seats.values())
    body = [join, seat_requests(desk), _addresses(origins, prefer), tv, None if network.serves_app else quiet(_STAY)]
    return sheet(
        message("Phones and TV"),
        [*body, section(message("Seats")), *map(seat, names), _checks(desk) if nobody else None],
        desk.close,
    )


def _addresses(origins: Sequence[Origin], prefer: Callable[[Origin], None]) -> ft.Control | None:
    def other(origin: Origin) -> ft.Control:
        label = message("Use {address} ({adapter})", address=origin.url.removeprefix("http://"), adapter=origin.adapter)
        return link(label, lambda: prefer(origin))

    if len(origins) == 1:
        return None
    note = message(
        "This is the address on {adapter}. If phones cannot reach it, try another:", adapter=origins[0].adapter
    )
    return column([quiet(note), row([other(origin) for origin in origins[1:]], wrap=True)], 0)


def _checks(desk: Desk) -> ft.Control:
    instead = (
        button(message("Pass this device instead"), lambda: passing.pass_the_device(desk))
        if desk.frame.awaited
        else None
    )
    last = instead or quiet(message("Phones are optional: one device can do everything."))
    return card(
        column(
            [strong(message("No phone has arrived?")), *(quiet(joined(["•", check], "  ")) for check in _CHECKS), last],
            6,
        )
    )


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
