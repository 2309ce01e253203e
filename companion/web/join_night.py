"""From a night's code to its lobby: say who you are, once."""

from starlette.requests import Request
from starlette.responses import Response

from companion.engine.colours import COLOURS, free_colours, place_of
from companion.engine.errors import Refusal
from companion.engine.messages import message
from companion.storage.nights import guests as stored
from companion.storage.records import roster
from companion.tables import guests
from companion.tables.night import Night
from companion.web.access import Access
from companion.web.visitors import form_page, go, held_tokens, mark, phone_of, read_form, to_seat, waiting_page


async def arrive(request: Request, night: Night) -> Response:
    token, name = await _recognised(request, night)
    return to_seat(request, token) if token else await _name_page(request, night, name)


async def join(request: Request, night: Night) -> Response:
    access, form = Access(request), await read_form(request)
    phone, name = phone_of(request, form.get("form", "")), form.get("name", "")
    colour = next((place for place in range(len(COLOURS)) if str(place) == form.get("colour")), None)
    token, _ = await _recognised(request, night)
    try:
        if token is None:
            await guests.join(access.room, night, phone, access.address, name, colour)
            token = await guests.admission(access.room, night, phone)
    except Refusal as refusal:
        return await _name_page(request, night, name, refusal)
    return mark(to_seat(request, token) if token else go(f"/join/{night.code}/{phone}"), phone)


async def wait(request: Request, night: Night, phone: str) -> Response:
    try:
        token = await guests.admission(Access(request).room, night, phone)
    except Refusal as refusal:
        return await _name_page(request, night, "", refusal)
    if token:
        return to_seat(request, token)
    return waiting_page(request, night.requests[phone].name, night.requests[phone].doubt)


async def _recognised(request: Request, night: Night) -> tuple[str | None, str]:
    """This phone's token if it is a guest already, and otherwise the name that it had at its last night."""
    room, name = Access(request).room, ""
    for token in held_tokens(request):
        if held := await room.database.read(stored.holding, token):
            if held.code == night.code:
                return token, ""
            name = name or held.name
    return await guests.granted(room, night, phone_of(request)), name


async def _name_page(request: Request, night: Night, typed: str, refusal: Refusal | None = None) -> Response:
    summary, phone = night.summary, phone_of(request)
    if summary.over:
        raise Refusal(message("That game night is over. Ask for tonight's code."))
    expected = {each.person.name: each.person.colour for each in summary.guests if not (each.has_phone or each.is_host)}
    here = {each.person.name for each in summary.guests}
    regulars = await Access(request).room.database.read(roster.regular_people) if summary.door_open else []
    offered = expected | {person.name: person.colour for person in regulars if person.name not in here}
    page = form_page(
        request,
        "join/night.html",
        refusal,
        night=summary,
        phone=phone,
        typed=typed[:200],
        offered={name: place_of(colour) for name, colour in offered.items()},
        colours={place: COLOURS[place].name for place in free_colours(each.person.colour for each in summary.guests)},
    )
    return mark(page, phone)
