"""Where a phone or a TV belongs now: in a night's lobby, in a seat, or looking on at a game."""

from contextlib import suppress
from dataclasses import dataclass

from companion.engine.model import TABLE, Viewer
from companion.storage.nights import guests
from companion.tables.night import Night
from companion.tables.room import NoSuchTable, Room
from companion.tables.table import Table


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


async def _table_of(room: Room, night: Night) -> Table | None:
    # The game may have been deleted a moment ago, and then the night is about to be refreshed.
    with suppress(NoSuchTable):
        if night.summary.table and not night.summary.over:
            return await room.table(night.summary.table)
    return None
