"""The screens that ask to be the TV, and those that the referee has let in. Each is known by a token that it holds."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from sqlmodel import Session

from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.storage import settings
from companion.storage.database import Database
from companion.tables.feed import Feed, Watchers, watch

MOST_WAITING = 24
MOST_FROM_ONE_ADDRESS = 3
# Beyond this many, the one that was let in longest ago has to ask again.
MOST_ADMITTED = 16
MOST_REMEMBERED = 256
_KEPT_AS = "tvs"

Verdict = Literal["admitted", "turned away"]


@dataclass(eq=False)
class TvRequest:
    digest: str
    address: str
    number: str  # what the screen shows, so that the referee can tell which one asks
    pages: int = 0  # that are open and waiting
    verdict: Verdict | None = None


class Tvs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.watchers = Watchers()
        # By digest. One whose page has closed is kept for a while, so that it shows the same number if it comes back.
        self._requests: dict[str, TvRequest] = {}

    @property
    def waiting(self) -> list[str]:
        """The number that each shows, earliest first."""
        return [request.number for request in self._waiting()]

    def watch(self) -> Feed[list[str]]:
        return watch(lambda: self.waiting, self.watchers)

    async def is_admitted(self, token: str) -> bool:
        return _digest(token) in await self._database.read(_admitted)

    def is_turned_away(self, token: str) -> bool:
        request = self._requests.get(_digest(token))
        return request is not None and request.verdict == "turned away"

    @contextmanager
    def asking(self, token: str, address: str) -> Iterator[TvRequest]:
        """The referee is asked for as long as this lasts."""
        request = self._requests.get(_digest(token))
        if request is None or request.verdict == "admitted":
            request = TvRequest(_digest(token), address, self._unused_number())
        others = [each for each in self._waiting() if each is not request]
        require(
            len(others) < MOST_WAITING and sum(each.address == address for each in others) < MOST_FROM_ONE_ADDRESS,
            message("Too many screens are waiting for the referee. Try again in a moment."),
        )
        request.address, request.pages = address, request.pages + 1
        self._requests[request.digest] = request
        if len(self._requests) > MOST_REMEMBERED:
            del self._requests[next(key for key, each in self._requests.items() if not each.pages or each.verdict)]
        self.watchers.publish()
        try:
            yield request
        finally:
            request.pages -= 1
            self.watchers.publish()

    async def admit(self, number: str) -> None:
        request = self._showing(number)
        await self._database.write(_admit, request.digest)
        self._decide(request, "admitted")

    def turn_away(self, number: str) -> None:
        self._decide(self._showing(number), "turned away")

    def _decide(self, request: TvRequest, verdict: Verdict) -> None:
        request.verdict = verdict
        self.watchers.publish()

    def _waiting(self) -> list[TvRequest]:
        return [request for request in self._requests.values() if request.pages and not request.verdict]

    def _showing(self, number: str) -> TvRequest:
        for request in self._waiting():
            if request.number == number:
                return request
        raise Refusal(message("That screen is no longer waiting."))

    def _unused_number(self) -> str:
        used = {request.number for request in self._requests.values()}
        while (number := str(1000 + secrets.randbelow(9000))) in used:
            pass
        return number


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _admitted(session: Session) -> list[str]:
    return list(settings.fetch(session, settings.LOCAL, _KEPT_AS) or [])


def _admit(session: Session, digest: str) -> None:
    kept = [*(each for each in _admitted(session) if each != digest), digest]
    settings.keep(session, settings.LOCAL, _KEPT_AS, kept[-MOST_ADMITTED:])
