"""Where a phone or a TV belongs now: in a night's lobby, in a seat, or looking on at a game."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from companion.engine.model import TABLE, Viewer
from companion.storage.journal import seating
from companion.storage.nights import guests, nights
from companion.tables.night import Night
from companion.tables.room import NoSuchTable, Room
from companion.tables.table import Table

# A TV that is opened this soon after the night has ended still shows its podium.
PODIUM_STAYS = timedelta(hours=2)


@dataclass(frozen=True)
class Place:
    night: Night | None = None
    table: Table | None = None  # None before a night's first game, and once the night is over
    viewer: Viewer = TABLE
    person_id: str = ""  # of a guest's phone


async def of_phone(room: Room, token: str) -> Place:
    held = await room.database.read(guests.holding, token) if token.isascii() else None
    if held is None:
        return Place(None, *await room.seat(token))
    night, person_id = await room.night(held.code), held.person_id
    with suppress(NoSuchTable):
        table, player = await room.seat(token)
        row, summary = table.saved.row, night.summary
        if summary.over and (row.opened_at or "") > (summary.ended_at or summary.active_at):
            return Place(None, table, player)
        # A second table may be playing beside the one that was opened last.
        goes_on = not table.game.over and not row.followed_by
        if not summary.over and row.night_id == summary.id and (table.code == summary.table or goes_on):
            return Place(night, table, player, person_id)
    return Place(night, await _table_of(room, night), TABLE, person_id)


async def of_night(room: Room, night: Night) -> Place:
    return Place(night, await _table_of(room, night))


async def of_tonight(room: Room) -> Place:
    """The open night, or else the podium of one that has just ended."""
    if night := await room.tonight():
        return await of_night(room, night)
    code = await room.database.read(nights.ended_within, PODIUM_STAYS)
    return Place(await room.night(code)) if code else Place()


async def of_table(room: Room, code: str) -> Place:
    """This game, or the one to which its group has gone on. It is nowhere while that game is deleted."""
    passed: set[str] = set()
    while (shown := await room.database.read(seating.game_in_place_of, code)) and code not in passed:
        passed.add(code)
        with suppress(NoSuchTable):
            table = await room.table(shown)
            if not table.saved.row.followed_by:
                return Place(None, table)
            shown = table.saved.row.followed_by
        code = shown
    return Place()


async def _table_of(room: Room, night: Night) -> Table | None:
    # The game may have been deleted a moment ago, and then the night is about to be refreshed.
    with suppress(NoSuchTable):
        if night.summary.table and not night.summary.over:
            return await room.table(night.summary.table)
    return None
