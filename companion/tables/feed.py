"""What one screen or socket is sent, in order, as the table changes."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

from companion.engine.events import Event

T = TypeVar("T")

# A reader that falls further behind loses the oldest, so a stalled phone holds nobody up.
BACKLOG = 64

logger = logging.getLogger(__name__)


class Feed(Generic[T]):
    """Gives what `look` returns: at once, and then with the events, whenever it changes or something happens in public.

    `look` returns None to end the feed.
    """

    def __init__(self, look: Callable[[], T | None], on_close: Callable[["Feed[T]"], None]) -> None:
        self._look, self._on_close = look, on_close
        self._last: T | None = None
        self._waiting: deque[tuple[T, Sequence[Event]]] = deque(maxlen=BACKLOG)
        self._woken = asyncio.Event()
        self._closed = False

    def poke(self, events: Sequence[Event] = ()) -> None:
        seen = self._look()
        if seen is None:
            self.close()
        # A coin that shows the same face again changes nothing, and must still be seen to fall.
        elif any(event.audience is None for event in events) or seen != self._last:
            self._last = seen
            self._waiting.append((seen, events))
            self._woken.set()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._woken.set()
            self._on_close(self)

    @property
    def behind(self) -> int:
        return len(self._waiting)

    async def gather(self, seconds: float) -> None:
        """Wait this long or until there are events, then pass over what has gone out of date meanwhile."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._closed and not any(events for _, events in self._waiting):
                    self._woken.clear()
                    await self._woken.wait()
        while len(self._waiting) > 1 and not self._waiting[0][1]:
            self._waiting.popleft()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> tuple[T, Sequence[Event]]:
        while not self._waiting and not self._closed:
            self._woken.clear()
            await self._woken.wait()
        if self._closed:
            raise StopAsyncIteration
        return self._waiting.popleft()


class Watchers:
    """The feeds of one table or night."""

    def __init__(self) -> None:
        self.feeds: set[Feed[Any]] = set()

    def publish(self, events: Sequence[Event] = ()) -> None:
        for feed in list(self.feeds):
            try:
                feed.poke(events)
            except Exception:
                # The change is saved, so the others must still be told.
                logger.exception("A screen could not be brought up to date")


def watch(look: Callable[[], T | None], *watched: Watchers) -> Feed[T]:
    def forget(feed: Feed[T]) -> None:
        for watchers in watched:
            watchers.feeds.discard(feed)

    feed = Feed(look, forget)
    for watchers in watched:
        watchers.feeds.add(feed)
    feed.poke()
    return feed
