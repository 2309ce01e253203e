"""Follows a phone or a TV from the lobby to each game and on to the night's end, and gives it all that it may see."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass

from companion.engine.model import TABLE, Json
from companion.engine.shows import Show, show
from companion.storage.nights.summary import NightSummary
from companion.tables import seats, viewing
from companion.tables.feed import watch
from companion.tables.places import Place
from companion.tables.room import TONIGHT, Room
from companion.tables.scenes import Scene
from companion.web.sockets import until_one_ends

# With more people than this, each phone that joins would be announced to so many that they are told in batches.
CROWD = 12
BATCH_SECONDS = 0.5

Locate = Callable[[], Awaitable[Place]]


@dataclass(frozen=True)
class Sight:
    place: Place
    night: NightSummary | None
    scene: Scene | None


def moved_on(before: Sight | None, after: Sight) -> Json:
    """What an update says when its screen has left a game, so that the page drops that game's shows."""
    return {"elsewhere": True} if before and before.place.table not in (None, after.place.table) else {}


def sight_of(place: Place) -> Sight:
    night = place.night.summary if place.night else None
    return Sight(place, night, viewing.scene(place.table, place.viewer) if place.table else None)


async def follow(room: Room, locate: Locate, send: Callable[[Sight, Show], Awaitable[None]]) -> None:
    """It ends only when `locate` or `send` raises. A show is to be played before its sight is drawn."""
    while True:
        place = await locate()
        await until_one_ends(_send_sights(place, send), _until_moved(room, place, locate))


async def _send_sights(place: Place, send: Callable[[Sight, Show], Awaitable[None]]) -> None:
    """Until the game is deleted or the seat is freed."""
    table, seated = place.table, place.viewer != TABLE
    token = seats.token_of(table, place.viewer) if table and seated else ""

    def look() -> Sight | None:
        is_lost = table and (table.gone or (seated and seats.holder(table, token) is None))
        return None if is_lost else sight_of(place)

    feed = watch(look, *(each.watchers for each in (table, place.night) if each))
    with feed, seats.connected(table, place.viewer) if table and seated else nullcontext():
        async for sight, events in feed:
            await send(sight, show(table.game, events) if table and events else Show())
            people = sight.scene.frame.names if sight.scene else sight.night.guests if sight.night else ()
            if len(people) > CROWD and not events:
                await feed.gather(BATCH_SECONDS)


async def _until_moved(room: Room, place: Place, locate: Locate) -> None:
    codes = [each.code for each in (place.table, place.night) if each]
    # A screen with nothing left to show is waiting for the next night.
    if place.table is None:
        codes.append(TONIGHT)
    while True:
        refreshes = [room.next_refresh(code) for code in codes]
        if await locate() != place:
            return
        await until_one_ends(*map(_wait_for, refreshes))


async def _wait_for(event: asyncio.Event) -> None:
    await event.wait()
