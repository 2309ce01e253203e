"""What one screen or socket is sent, in order, as the table changes."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, Self, TypeVar

from companion.engine.events import Event

T = TypeVar("T")

# A reader that falls further behind loses the oldest, so a stalled phone holds nobody up.
BACKLOG = 64


class Feed(Generic[T]):
    """Gives what `look` returns at once, and again only when that has changed, with the events that changed it.

    `look` returns None to end the feed.
    """

    def __init__(self, look: Callable[[], T | None], on_close: Callable[["Feed[T]"], None]) -> None:
        self._look, self._on_close = look, on_close
        self._last: T | None = None
        self._waiting: deque[tuple[T, Sequence[Event]]] = deque(maxlen=BACKLOG)
        self._woken = asyncio.Event()
        self._closed = False

    def poke(self, events: Sequence[Event] = (), even_if_same: bool = False) -> None:
        seen = self._look()
        if seen is None:
            self.close()
        elif seen != self._last or even_if_same:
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
