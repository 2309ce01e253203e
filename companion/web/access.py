"""Who is calling, and what they may reach. Every route and socket asks here."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from companion.engine.errors import Forbidden
from companion.engine.messages import Text, message
from companion.engine.model import REFEREE, TABLE, Viewer
from companion.tables import places, seats
from companion.tables.guesses import MOST_CALLERS, Allowance, Guesses, Rate, TooMany
from companion.tables.night import Night
from companion.tables.places import Place
from companion.tables.room import Deleted, NoSuchTable, Room
from companion.tables.table import Table
from companion.web import limits
from companion.web.faults import Unknown

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip", "via")


def same_origin(headers: Mapping[str, str]) -> bool:
    """Whether this comes from one of our own pages, or from a program, which sends no Origin."""
    origin = headers.get("origin")
    if origin is None:
        return True
    try:
        host = urlsplit(origin).netloc
    except ValueError:
        return False
    return bool(host) and host.lower() == headers.get("host", "").lower()


@dataclass(frozen=True)
class Caller:
    table: Table
    viewer: Viewer
    token: str = ""  # a seat's

    @property
    def has_access(self) -> bool:
        """False from the moment that a seat is freed."""
        if not self.token:
            return True
        return self.viewer in self.table.game.players and seats.token_of(self.table, self.viewer) == self.token

    def present(self) -> AbstractContextManager[None]:
        return seats.connected(self.table, self.viewer) if self.token else nullcontext()


class Quotas:
    """How much of its limits each caller of one server has used."""

    def __init__(self, guesses: Guesses) -> None:
        self.guesses = guesses
        self.per_seat, self.per_address = _allowances(limits.PER_SEAT), _allowances(limits.PER_ADDRESS)
        self.sockets: Counter[str] = Counter()


def _allowances(rate: Rate) -> Callable[[str], Allowance]:
    return lru_cache(MOST_CALLERS)(lambda caller: Allowance(rate, message("Too many requests.")))


class Access:
    """Identifies the caller of one request or socket, and counts it against the limits."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._quotas: Quotas = connection.app.state.quotas
        self.address = connection.client.host if connection.client else ""
        self.room: Room = connection.app.state.room
        self.origins: Callable[[], Sequence[str]] = connection.app.state.origins
        self._connection = connection

    @property
    def is_the_host(self) -> bool:
        """Whether this is a browser on the host itself, and neither a proxy there nor a page of another site."""
        headers, (own_address, *_) = self._connection.headers, self._connection.scope.get("server") or ("",)
        if any(header in headers for header in _PROXY_HEADERS):
            return False
        own = {own_address, "127.0.0.1", "::1"} - {""}
        # Anyone's name can be made to lead to this machine, so the page must have been opened by one of its own.
        name = re.sub(r":\d+$", "", headers.get("host", "").lower()).strip("[]")
        return self.address in own and name in {*own, "localhost"}

    async def enter(self, code: str, token: str | None) -> Caller:
        """At one table: its referee, a seat, or without a token someone who looks on."""
        if token is not None:
            if self.room.is_key(token):
                return Caller(await self.room.table(code), REFEREE)
            if caller := await self.seated_at(code, token):
                return caller
        # A wrong token goes this way too, or the difference between 401 and 404 would give codes away.
        self.count()
        table = await self._quotas.guesses.look_up(self.address, code, self.room.table)
        if token is None:
            return Caller(table, TABLE)
        raise self._wrong("That is neither the referee's key nor the token of a seat at this table.")

    async def seated_at(self, code: str, token: str) -> Caller | None:
        with suppress(NoSuchTable):
            table = await self.room.table(code)
            if player := seats.holder(table, token):
                return await self._sit(Caller(table, player, token))
        return None

    async def place(self, token: str) -> Place:
        """Wherever this token's phone belongs now."""
        try:
            place = await places.of_phone(self.room, token)
        except Deleted:
            self.count()
            raise
        except NoSuchTable as refusal:
            raise self._wrong(refusal.reason) from None
        self.count_phone(token)
        if place.table and place.viewer != TABLE:
            await seats.take(place.table, place.viewer)
        return place

    async def find(self, code: str) -> Table | Night:
        """Whichever has this code, for someone who looks on."""
        self.count()
        return await self._quotas.guesses.look_up(self.address, code, self.room.find)

    async def night(self, code: str) -> Night:
        self.count()
        return await self._quotas.guesses.look_up(self.address, code, self.room.night)

    async def require_referee(self, token: str) -> None:
        if not self.room.is_key(token):
            try:
                await places.of_phone(self.room, token)
            except NoSuchTable:
                raise self._wrong("That is not the referee's key.") from None
            raise Forbidden("Only the referee can do that.")

    def count(self, caller: Caller | None = None) -> None:
        """One more request or frame."""
        if caller is None or caller.viewer == TABLE:
            self._quotas.per_address(self.address).spend()
        elif caller.token:
            self.count_phone(caller.token)

    def count_phone(self, token: str) -> None:
        self._quotas.per_seat(token).spend()

    @contextmanager
    def socket(self) -> Iterator[None]:
        sockets, address = self._quotas.sockets, self.address
        if sockets[address] >= limits.SOCKETS_PER_ADDRESS or sockets.total() >= limits.SOCKETS:
            raise TooMany(message("Too many sockets are open."), limits.PATIENCE_SECONDS)
        sockets[address] += 1
        try:
            yield
        finally:
            sockets[address] -= 1
            if not sockets[address]:
                del sockets[address]

    async def _sit(self, caller: Caller) -> Caller:
        self.count(caller)
        await seats.take(caller.table, caller.viewer)
        return caller

    def _wrong(self, reason: Text) -> Unknown:
        self._quotas.guesses.wrong_secret(self.address)
        return Unknown(reason)
