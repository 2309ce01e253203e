"""Slows down whoever guesses at codes, tokens or the key. A right key or token is never asked about here."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from companion.engine.errors import Refusal
from companion.engine.messages import Text, joined, message, plural
from companion.storage.database import StorageFault

T = TypeVar("T")

MOST_CALLERS = 4096
MOST_KNOWN_CODES = 1024


@dataclass(frozen=True)
class Rate:
    at_once: int
    each_second: float


WRONG_CODES = Rate(30, 0.5)
WRONG_SECRETS = Rate(100, 1)


class TooMany(Refusal):
    def __init__(self, reason: Text, seconds: int) -> None:
        super().__init__(
            joined([reason, plural("Try again in {count} second.", "Try again in {count} seconds.", seconds)])
        )
        self.seconds = seconds


class Allowance:
    """A token bucket: so many tries at once, which come back at a steady rate."""

    def __init__(self, rate: Rate, refusal: Text, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._refusal, self._clock = rate, refusal, clock
        self._left, self._counted_at = float(rate.at_once), clock()

    def check(self) -> None:
        now = self._clock()
        self._left = min(self._rate.at_once, self._left + (now - self._counted_at) * self._rate.each_second)
        self._counted_at = now
        if self._left < 1:
            raise TooMany(self._refusal, math.ceil((1 - self._left) / self._rate.each_second))

    def spend(self) -> None:
        self.check()
        self._left -= 1


@dataclass
class _Guesser:
    codes: Allowance = field(default_factory=lambda: Allowance(WRONG_CODES, message("Too many wrong codes.")))
    secrets: Allowance = field(default_factory=lambda: Allowance(WRONG_SECRETS, message("Too many wrong keys.")))
    # Codes that it has given rightly. Giving one again is no guess, so a TV stays on beside a clumsy typist.
    known: set[str] = field(default_factory=set)
    # One guess at a time, or thousands sent together would all be tried before the first was counted.
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Guesses:
    """Counted by the caller's address."""

    def __init__(self) -> None:
        self._guesser: Callable[[str], _Guesser] = lru_cache(MOST_CALLERS)(lambda address: _Guesser())

    async def look_up(self, address: str, code: str, find: Callable[[str], Awaitable[T]]) -> T:
        """What `find` gives for a code. After too many misses a right code is refused too, or it would stand out."""
        guesser, code = self._guesser(address), code.strip().upper()
        if code in guesser.known:
            return await find(code)
        async with guesser.turn:
            guesser.codes.check()
            try:
                found = await find(code)
            except StorageFault:
                raise
            except Refusal:
                guesser.codes.spend()
                raise
        if len(guesser.known) >= MOST_KNOWN_CODES:
            guesser.known.pop()
        guesser.known.add(code)
        return found

    def wrong_secret(self, address: str) -> None:
        """Count a key or a token that has been found wrong, and raise TooMany after too many of them."""
        self._guesser(address).secrets.spend()
