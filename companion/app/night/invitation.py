"""How phones and a TV find the host: the QR code, the addresses, and what to try when nobody arrives."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.app import theme
from companion.app.guard import use_own
from companion.app.host import Network, Origin
from companion.app.widgets.buttons import button, link
from companion.app.widgets.fitting import size_to_fit
from companion.app.widgets.layout import MARGIN, card, centred, column, row, sheet_width
from companion.app.widgets.qr import qr_code
from companion.app.widgets.words import plain, quiet, strong
from companion.engine.messages import Text, joined, message
from companion.storage.nights.summary import NightSummary

STAY = message("This phone serves the other screens only while Companion is open on it.")
_CHECKS = (
    message("The phones must be on the same Wi-Fi as this computer, and not on mobile data or a VPN."),
    message("A guest network keeps its devices apart. Use the main one."),
    message("Let Python or Companion through this computer's firewall."),
    message("With no Wi-Fi, start a hotspot on one phone and join it from all the others and this computer."),
)
_QR_BESIDE = 156


def use_origins(network: Network | None) -> tuple[Sequence[Origin], Callable[[Origin | None], None]]:
    """The host's addresses, best first, and a way to prefer one or, given None, to look again."""
    origins, set_origins = ft.use_state(use_own(network.ordered_origins if network else list[Origin]))

    def prefer(origin: Origin | None) -> None:
        if network:
            network.prefer(origin or network.preferred)
            set_origins(network.ordered_origins())

    return origins, prefer


def typed(url: str) -> str:
    return url.removeprefix("http://")


def invitation(url: str, code: str, words: Text, width: float, large: bool = False) -> ft.Control:
    """A `large` one has its words beneath the QR code, for a screen that is read from across the table."""
    size, address = width if large else _QR_BESIDE, f"{typed(url)}/join"
    room, align = (width, ft.TextAlign.CENTER) if large else (width - size - 12, ft.TextAlign.START)
    qr = qr_code(f"{url}/join/{code}", size, message("QR code to join"))
    lines = [
        strong(words, 16 if large else 15, text_align=align),
        quiet(message("Or open this address and type the code."), 12, text_align=align),
        plain(address, size_to_fit(address, room, 16 if large else 14), text_align=align),
        strong(code, size_to_fit(code, room - 16, 34 if large else 28), text_align=align, style=_SPACED),
    ]
    return (
        centred([qr, column(lines, 2)], width=width)
        if large
        else row([qr, column(lines, 2, expand=True, tight=True)], 12)
    )


_SPACED = ft.TextStyle(letter_spacing=2, height=1.15)


def words_for(night: NightSummary) -> Text:
    return (
        message("Scan the code and type your name.")
        if night.door_open
        else message("The door is closed to new guests.")
    )


def tv(url: str, code: str = "") -> ft.Control:
    """With no code, it shows the open night."""
    address = f"{typed(url)}/tv/{code}".removesuffix("/")
    lines = [
        plain(message("On a TV or tablet, open this in the browser."), 14),
        strong(address, size_to_fit(address, sheet_width() - 60, 18)),
        None if code else quiet(message("You will be asked here to let it in.")),
    ]
    return card(row([ft.Icon(ft.Icons.TV, color=theme.ACCENT), column(lines, 2, expand=True, tight=True)], MARGIN))


def offline(look_again: Callable[[], object]) -> ft.Control:
    words = plain(message("This computer is on no network, so phones cannot reach it."))
    return column([words, button(message("Look again"), look_again)])


def other_addresses(origins: Sequence[Origin], prefer: Callable[[Origin], None]) -> ft.Control | None:
    def other(origin: Origin) -> ft.Control:
        label = message("Use {address} ({adapter})", address=typed(origin.url), adapter=origin.adapter)
        return link(label, lambda: prefer(origin))

    if len(origins) < 2:
        return None
    note = message(
        "This is the address on {adapter}. If phones cannot reach it, try another:", adapter=origins[0].adapter
    )
    return column([quiet(note), row([other(origin) for origin in origins[1:]], wrap=True)], 0)


def checks(instead: ft.Control | None = None) -> ft.Control:
    last = instead or quiet(message("Phones are optional: one device can do everything."))
    steps = [quiet(joined(["•", check], "  ")) for check in _CHECKS]
    return card(column([strong(message("No phone has arrived?")), *steps, last], 6))
