"""One night as the screens watch it: what is stored of it, and the phones that wait to be let in."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from companion.storage.nights.guests import Doubt
from companion.storage.nights.summary import NightSummary
from companion.tables.feed import Feed, Watchers, watch

T = TypeVar("T")


@dataclass(frozen=True)
class GuestRequest:
    """A phone that asks to be a guest whom only the referee can give it."""

    phone: str
    name: str
    doubt: Doubt | Literal["crowd"]  # "crowd": very many have joined from its address


class Night:
    def __init__(self, summary: NightSummary) -> None:
        self.summary = summary
        self.watchers = Watchers()
        # None of the rest is stored.
        self.requests: dict[str, GuestRequest] = {}  # by phone
        self.granted: dict[str, str] = {}  # the token that each phone was given
        self.added: set[str] = set()  # the people whom the referee added
        self.joined_from = Counter[str]()  # by address
        self.latecomers: dict[tuple[str, str], bool] = {}  # by game and person: whether they are still to be seated
        self.joining = asyncio.Lock()

    @property
    def code(self) -> str:
        return self.summary.code

    def watch(self, look: Callable[[], T | None]) -> Feed[T]:
        return watch(look, self.watchers)
