"""The reveal: a finished game's story, and the chapter that the whole table is looking at. None of it is stored."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.engine.errors import require
from companion.engine.events import Event
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.story import Chapter

NOT_OVER = message("The reveal comes when the game is over.")


@dataclass(frozen=True)
class RevealPage:
    chapter: Chapter
    number: int  # from 1
    of: int
    playing: bool = False


class Playback:
    def __init__(self, publish: Callable[[], None]) -> None:
        self.events: Sequence[Event] = ()
        self.chapters: Sequence[Chapter] = ()
        self._publish = publish
        self._number = 0
        self._playing: asyncio.Task[None] | None = None

    @property
    def shown(self) -> RevealPage | None:
        return self.page(self._number) if self._number else None

    def page(self, number: int) -> RevealPage:
        """The page of this number, or else the first or the last."""
        require(self.chapters, NOT_OVER)
        number = max(1, min(number, len(self.chapters)))
        return RevealPage(self.chapters[number - 1], number, len(self.chapters), self._playing is not None)

    def retell(self, game: AnyGame, events: Sequence[Event]) -> None:
        self.events, self.chapters = events, game.story(events)

    def forget(self) -> None:
        """The game has moved, so its story may be a secret again."""
        self._stop()
        self.events, self.chapters, self._number = (), (), 0

    def turn_to(self, number: int) -> None:
        self._stop()
        self._number = self.page(number).number
        self._publish()

    def play_or_pause(self) -> None:
        page = self.page(self._number)
        if page.playing:
            self._stop()
        else:
            self._number = page.number if page.number < page.of else 1
            self._playing = asyncio.create_task(self._play())
        self._publish()

    def close(self) -> None:
        self._stop()
        self._number = 0
        self._publish()

    def _stop(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None

    async def _play(self) -> None:
        while self._playing:
            await asyncio.sleep(self.page(self._number).chapter.seconds)
            self._number = self.page(self._number + 1).number
            if self._number == len(self.chapters):
                self._playing = None
            self._publish()
