"""Who is here: the guests' tiles, and the sheets that add, rename and remove one."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.guard import Action, component, use_loaded, use_own
from companion.app.night.following import Party
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, tappable
from companion.app.widgets.charts import token
from companion.app.widgets.fitting import cell_width
from companion.app.widgets.inputs import text_field
from companion.app.widgets.layout import card, column, row, sheet, sheet_width
from companion.app.widgets.tiles import name_line
from companion.app.widgets.words import one_line, quiet, section, strong
from companion.engine.errors import require
from companion.engine.messages import Text, joined, message
from companion.engine.names import clean_name, name_key
from companion.storage.nights.summary import Present
from companion.storage.records import roster
from companion.tables import guests

TILE_HEIGHT = 52
OFFERED = 12
_TOKEN, _PADDING = 30, 8


def _across(width: float) -> int:
    return max(2, int(width // 200))


def _tile(
    name: str, colour: int, among: Sequence[str], width: float, action: Action, note: Text = "", spoken: Text = ""
) -> ft.Control:
    """`width` is that of the whole grid."""
    room = cell_width(width, _across(width)) - _TOKEN - 3 * _PADDING
    words = column([name_line(name, among, room, 15), one_line(quiet(note, 12)) if note else None], 0, expand=True)
    words.tight = True
    body = card(
        row([token(name, colour, _TOKEN), words], _PADDING),
        height=TILE_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=_PADDING),
    )
    return tappable(body, spoken or joined([name, note], ", "), action)


def _empty_tile(label: Text, icon: ft.IconData, action: Action) -> ft.Control:
    words = strong(label, 14, expand=True, max_lines=2, style=ft.TextStyle(height=1.15))
    body = card(
        row([ft.Container(ft.Icon(icon, color=theme.ACCENT, size=22), width=_TOKEN), words], _PADDING),
        height=TILE_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=_PADDING - 1),
        bgcolor=None,
        border=ft.Border.all(1, theme.LINE),
    )
    return tappable(body, label, action)


def _note(guest: Present) -> Text:
    if guest.is_host:
        return message("you")
    return message("no phone") if visit().host.network and not guest.has_phone else ""


def guest_tiles(
    party: Party, width: float, open_guest: Callable[[str], object], add: Action | None, say_who: Action
) -> ft.Control:
    here = party.summary.guests
    names = [guest.person.name for guest in here]
    cells = [
        _tile(
            each.person.name, each.person.colour, names, width, partial(open_guest, each.person.person_id), _note(each)
        )
        for each in here
    ]
    if party.summary.host is None and (here or add):
        cells.append(_empty_tile(message("I am playing too"), ft.Icons.FRONT_HAND, say_who))
    if add:
        cells.append(_empty_tile(message("Add someone"), ft.Icons.PERSON_ADD, add))
    return grid(cells, _across(width))


@component
def NamePicker(
    party: Party, label: Text, take: Callable[[str], Awaitable[None]], width: float, many: bool
) -> ft.Control:
    """A field for a name, above those on the roster who are not here yet. For `many`, it keeps the keyboard up."""
    typed, set_typed = ft.use_state("")
    field, here = use_own(ft.Ref[ft.TextField]), {guest.person.person_id for guest in party.summary.guests}
    regulars = use_loaded(lambda: visit().database.read(roster.regular_people), [len(here)]) or []
    absent = [each for each in regulars if each.id not in here and name_key(typed) in name_key(each.name)][:OFFERED]

    async def give(name: str) -> None:
        await take(clean_name(name))
        set_typed("")

    async def submit(name: str) -> None:
        await give(name)
        if many and field.current:
            await field.current.focus()  # type: ignore[no-untyped-call]

    name_field = text_field(label, typed, set_typed, submit, expand=True, ref=field)
    name_field.capitalization = ft.TextCapitalization.WORDS
    names = [each.name for each in absent]
    offers = [
        _tile(
            each.name,
            each.colour,
            names,
            width,
            partial(give, each.name),
            spoken=message("Add {player}", player=each.name),
        )
        for each in absent
    ]
    return column(
        [
            row([name_field, button(message("Add"), lambda: give(typed), width=72, height=54)]),
            column(
                [quiet(message("Or tap someone who has played before.")), grid(offers, _across(width))]
                if offers
                else []
            ),
        ]
    )


def adding(party: Party, width: float) -> ft.Control:
    async def add(name: str) -> None:
        here = {name_key(guest.person.name) for guest in party.night.summary.guests}
        require(name_key(name) not in here, message("{player} is already here. Tell the two apart.", player=name))
        await guests.add(visit().room, party.night, name)

    return NamePicker(party, message("Add a player"), add, width, many=True, key="adding")


def adding_sheet(party: Party, close: Action) -> ft.Control:
    names = [guest.person.name for guest in party.summary.guests]
    latest = message("{player} is here.", player=names[-1]) if names else ""
    said = ft.Semantics(content=quiet(latest or message("Nobody is here yet."), 14), live_region=True, container=True)
    body = [said, adding(party, sheet_width()), button(message("Done"), close, "main")]
    return sheet(message("Add someone"), body, close, tall=True)


def host_sheet(party: Party, close: Action) -> ft.Control:
    room, night, width = visit().room, party.night, sheet_width()

    async def choose(person_id: str) -> None:
        await guests.set_host(room, night, person_id)
        close()

    async def arrive(name: str) -> None:
        await choose(await guests.add(room, night, name))

    people = [guest.person for guest in party.summary.guests]
    names = [person.name for person in people]
    tiles = [
        _tile(
            each.name,
            each.colour,
            names,
            width,
            partial(choose, each.person_id),
            spoken=message("I am {player}", player=each.name),
        )
        for each in people
    ]
    body = [
        quiet(message("You play from this screen, and it shows you nobody else's secrets."), 14),
        grid(tiles, _across(width)) if tiles else None,
        section(message("Not here yet?")) if tiles else None,
        NamePicker(party, message("Your name"), arrive, width, many=False, key="host"),
    ]
    return sheet(message("Which one is you?"), body, close, tall=True)


@component
def GuestSheet(party: Party, guest: Present, close: Action) -> ft.Control:
    room, night, person = visit().room, party.night, guest.person
    typed, set_typed = ft.use_state(person.name)

    async def rename(name: str) -> None:
        await guests.rename(room, person.person_id, name)
        close()

    async def be_host() -> None:
        await guests.set_host(room, night, None if guest.is_host else person.person_id)
        close()

    async def remove() -> None:
        await guests.remove(room, night, person.person_id)
        close()

    name_field = text_field(message("Name"), typed, set_typed, rename, expand=True)
    shut_out = message("Their phone is shut out.") if guest.has_phone else ""
    body = [
        row([name_field, button(message("Rename"), lambda: rename(typed), width=96, height=54)]),
        button(message("This is not me") if guest.is_host else message("This is me"), be_host),
        button(message("Remove from the night"), remove, "harm", shut_out),
    ]
    return sheet(person.name, body, close)
