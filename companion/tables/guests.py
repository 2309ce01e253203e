"""A night's guests: joining by phone, being let in, and what the referee does to the list."""

from collections.abc import Mapping, Sequence

from sqlmodel import Session

from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.names import clean_name, name_key
from companion.storage.journal import seating
from companion.storage.nights import guests, nights
from companion.storage.nights.guests import Doubt
from companion.storage.records import roster
from companion.tables.night import GuestRequest, Night
from companion.tables.room import Room
from companion.tables.seat_requests import require_room

# Each phone has an address of its own, so only a prank or a shared gateway goes past this. The referee then decides.
MOST_FROM_ONE_ADDRESS = 16


async def join(room: Room, night: Night, phone: str, address: str, name: str, colour: int | None) -> None:
    """Ask to be this guest. `admission` then has the answer. A phone is one guest, however often it asks."""
    name, token = clean_name(name), seating.new_token()

    def work(session: Session, is_crowd: bool) -> Doubt | dict[str, list[PlayerId]] | None:
        doubt = guests.doubt_about(session, nights.require_open(session, night.code), name)
        return doubt if doubt or is_crowd else guests.give_phone(session, night.code, name, colour, token)

    async with night.joining:
        if await granted(room, night, phone):
            return
        outcome = await room.database.write(work, night.joined_from[address] >= MOST_FROM_ONE_ADDRESS)
        night.requests.pop(phone, None)
        if isinstance(outcome, dict):
            night.joined_from[address] += 1
            await _arrive(room, night, phone, token, outcome)
        else:
            require_room(night.requests)
            night.requests[phone] = GuestRequest(phone, name, outcome or "crowd")
            night.watchers.publish()


async def granted(room: Room, night: Night, phone: str) -> str | None:
    """The token that this phone was given, unless it has been shut out since."""
    token = night.granted.get(phone)
    held = await room.database.read(guests.holding, token or "")
    return token if held else None


async def admission(room: Room, night: Night, phone: str) -> str | None:
    """The guest's token, or None while the referee has yet to answer."""
    async with night.joining:
        token = await granted(room, night, phone)
        require(token or phone in night.requests, message("The referee has not let this phone in. Try another name."))
        return token


async def admit(room: Room, night: Night, phone: str) -> None:
    """Let a waiting phone in, in the place of any that is that guest. Others that ask for the name are turned away."""
    async with night.joining:
        request, token = night.requests.get(phone), seating.new_token()
        if request is None:
            raise Refusal(message("That phone is no longer waiting."))
        touched = await room.database.write(guests.give_phone, night.code, request.name, None, token)
        rest = {other: each for other, each in night.requests.items() if name_key(each.name) != name_key(request.name)}
        night.requests = rest
        await _arrive(room, night, phone, token, touched)


def turn_away(night: Night, phone: str) -> None:
    night.requests.pop(phone, None)
    night.watchers.publish()


async def add(room: Room, night: Night, name: str) -> str:
    """Someone without a phone. It gives their id on the roster."""
    guest = await room.database.write(guests.add, night.code, name)
    night.added.add(guest.person_id)
    await room.refresh([])
    return guest.person_id


async def remove(room: Room, night: Night, person_id: str) -> None:
    await room.refresh(await room.database.write(guests.remove, night.code, person_id))


async def leave(room: Room, night: Night, person_id: str, token: str) -> None:
    """A phone that picked the wrong name must not take away someone whom the referee added."""
    if night.summary.over or person_id in night.added:
        await room.refresh(await room.database.write(seating.free, token))
    else:
        await room.refresh(await room.database.write(guests.leave, night.code, person_id))


async def rename(room: Room, person_id: str, name: str) -> None:
    await room.refresh(await room.database.write(roster.rename, person_id, name))


async def set_door(room: Room, night: Night, is_open: bool) -> None:
    await room.database.write(nights.set_door, night.code, is_open)
    await room.refresh([])


async def set_host(room: Room, night: Night, person_id: str | None) -> None:
    """A game that has begun is told, since the referee's screen can now show that seat's secrets unannounced."""
    seats = await room.database.write(guests.set_host, night.code, person_id)
    await room.refresh([])
    for code, player in seats.items():
        await (await room.table(code)).announce("opened", player)


async def _arrive(room: Room, night: Night, phone: str, token: str, touched: Mapping[str, Sequence[PlayerId]]) -> None:
    night.granted[phone] = token
    await room.refresh(touched)
    night.watchers.publish()
    for code, players in touched.items():
        for player in players:
            await (await room.table(code)).announce("claimed", player)
