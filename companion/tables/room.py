"""All the tables and nights of one database, and the key that makes someone their referee."""

import asyncio
import os
import secrets
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlmodel import Session

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.names import quoted
from companion.engine.play import start
from companion.games import GAMES
from companion.storage import settings
from companion.storage.database import Database, now
from companion.storage.journal import journal, seating
from companion.storage.nights import nights, summary
from companion.tables import seats, viewing
from companion.tables.guesses import Guesses
from companion.tables.night import Night
from companion.tables.notices import Occasion
from companion.tables.table import Table
from companion.tables.tvs import Tvs

# A table that nobody watches stays in memory while it is among the last this many to be used.
KEPT_OPEN = 128
# What `next_refresh` takes in place of a code, to hear of a night being opened or ended.
TONIGHT = "tonight"


class NoSuchTable(Refusal):
    pass


class Deleted(NoSuchTable):
    """A seat's game is deleted, but may be brought back or followed by another."""


class Room:
    def __init__(self, database: Database) -> None:
        self.database = database
        kept_key = database.write_now(_kept_key)
        self.key = os.environ.get("COMPANION_KEY") or kept_key
        self.guesses = Guesses()
        self.tvs = Tvs(database)
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._nights: WeakValueDictionary[str, Night] = WeakValueDictionary()
        self._tonight: Night | None = None  # held, so that the phones which wait at its door are not forgotten
        self._loading_nights = asyncio.Lock()
        self._opening = asyncio.Lock()
        self._beginning = asyncio.Lock()
        self._refreshes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._closed = False

    def is_key(self, key: str) -> bool:
        return seats.same_secret(key, self.key)

    async def start(self, setup: object) -> Table:
        seed = Seed.fresh()
        table = await self.table(await self.database.write(journal.create, start(GAMES, setup, [seed]), seed))
        if table.saved.row.night_id:
            await self.gather(table)
        return table

    async def rematch(self, table: Table) -> Table:
        """If the same rematch is already under way, as after the browser's Back button, it gives that one."""
        setup = viewing.rematch(table)
        if code := table.saved.row.followed_by:
            following = await self.table(code)
            game = following.game
            if not game.over and (game.about.id, list(game.names.values())) == (setup["game"], setup["players"]):
                return following
        return await self.start(setup)

    async def table(self, code: str) -> Table:
        code = code.strip().upper()
        table = self._tables.get(code)
        if table is None or table.gone:
            async with self._opening:
                table = await self._open(code)
        self._recent[code] = table
        self._recent.move_to_end(code)
        if len(self._recent) > KEPT_OPEN:
            self._recent.popitem(last=False)
        return table

    async def _open(self, code: str) -> Table:
        table = self._tables.get(code)
        if table is None or table.gone:
            saved = await self.database.read(journal.load, code) if code.isascii() else None
            if saved is None:
                raise NoSuchTable(message("No table has the code {code}.", code=quoted(code)))
            table = self._tables[code] = Table(self.database, saved, self._refresh_nights)
        return table

    async def night(self, code: str) -> Night:
        code = code.strip().upper()
        async with self._loading_nights:
            if (night := self._nights.get(code)) is None:
                stored = await self.database.read(summary.load, code) if code.isascii() else None
                if stored is None:
                    raise NoSuchTable(message("No game night has the code {code}.", code=quoted(code)))
                night = self._nights[code] = Night(stored)
        if not night.summary.over:
            self._tonight = night
        return night

    async def find(self, code: str) -> Table | Night:
        """Whichever has this code."""
        with suppress(NoSuchTable):
            return await self.table(code)
        with suppress(NoSuchTable):
            return await self.night(code)
        raise NoSuchTable(message("No table has the code {code}.", code=quoted(code.strip().upper())))

    async def tonight(self) -> Night | None:
        """The open night."""
        row = await self.database.read(nights.unended)
        if row is None:
            return None
        night = await self.night(row.code)
        # Moves do not refresh a night, so one long game can make it seem to have lapsed. One that has lapsed is left
        # alone, or the screens that wait for a night would wake each other for ever.
        if night.summary.over and not nights.has_lapsed(await self.database.read(nights.active_at, row)):
            await self._refresh_nights()
        return None if night.summary.over else night

    async def tonight_or_new(self) -> Night:
        """Two screens that ask at once get the same night."""
        async with self._beginning:
            return await self.tonight() or await self.begin_night()

    async def begin_night(self) -> Night:
        """It ends any that is open."""
        night = await self.night(await self.database.write(nights.begin))
        await self._refresh_nights()
        return night

    async def end_night(self, night: Night) -> None:
        await self.database.write(nights.end, night.code)
        await self._refresh_nights()

    async def reopen_night(self, night: Night) -> None:
        await self.database.write(nights.reopen, night.code)
        await self._refresh_nights()

    async def seat(self, token: str) -> tuple[Table, PlayerId]:
        """Where a phone sits now."""
        code = await self.database.read(seating.game_of, token) if token.isascii() else None
        if code is None and token.isascii() and await self.database.read(seating.is_known, token):
            raise Deleted(message("The referee has deleted this game. Keep this page open for the next one."))
        table = await self.table(code) if code else None
        player = seats.holder(table, token) if table else None
        if table is None or player is None:
            raise NoSuchTable(message("This seat is no longer yours. Scan the table's code to pick one again."))
        return table, player

    async def gather(self, table: Table) -> None:
        """Bring tonight's phones and TV to a game that the referee has started or resumed."""
        left, seated = await self.database.write(seating.gather, table.saved.row.id)
        await self.refresh([table.code, *left])
        if table.saved.steps > 1 and not table.game.over:
            # Such a phone was never let in here, and is about to see what this seat knows.
            for player in table.game.in_seat_order(seated):
                await table.announce("claimed", player)

    async def admit(self, table: Table, ticket: str) -> None:
        """Let a waiting phone in, in the place of any that holds the seat."""
        player = table.seat_requests.asked_for(ticket)
        if table.saved.seats[player].claimed:
            await self.free(table, player)
        await seats.admit(table, ticket)

    async def free(self, table: Table, player: PlayerId, about: Occasion = "freed") -> None:
        await self.refresh(await self.database.write(seating.free, seats.token_of(table, player)))
        await table.announce(about, player)

    async def refresh(self, codes: Iterable[str] | None = None) -> None:
        """Have these open tables, or all, and every open night take up what has changed in the database."""
        chosen = dict.fromkeys([*self._tables, *self._refreshes] if codes is None else codes)
        for code in chosen:
            if table := self._tables.get(code):
                await table.reload()
        await self._refresh_nights()
        self._wake(chosen)

    async def _refresh_nights(self) -> None:
        async with self._loading_nights:
            for night in list(self._nights.values()):
                stored = await self.database.read(summary.load, night.code)
                if stored is None:
                    # A backup from before it has been restored.
                    del self._nights[night.code]
                night.summary = stored or replace(night.summary, ended_at=now(), table=None)
                night.watchers.publish()
                self._wake([night.code])
        self._wake([TONIGHT])

    def _wake(self, codes: Iterable[str]) -> None:
        for code in codes:
            if refreshed := self._refreshes.pop(code, None):
                refreshed.set()

    def next_refresh(self, code: str) -> asyncio.Event:
        """It is set when the group comes to this game or leaves it, the game is deleted or back, or a night changes."""
        return self._refreshes.setdefault(code, asyncio.Event())

    async def after_deletion(self, code: str) -> str:
        """Wait until a deleted game is back or the group is at another, and give the code of the one to show."""
        while True:
            refreshed = self.next_refresh(code)
            if not self._closed and (shown := await self.database.read(seating.game_in_place_of, code)):
                return shown
            await refreshed.wait()

    def close(self) -> None:
        self._closed = True
        for table in list(self._tables.values()):
            table.close()


def _kept_key(session: Session) -> str:
    key = settings.fetch(session, settings.LOCAL, "referee-key")
    if key is None:
        settings.keep(session, settings.LOCAL, "referee-key", key := secrets.token_urlsafe(16))
    return str(key)
