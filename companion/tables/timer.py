"""The round's timer: the move that a game asks the table to make for it after so many seconds."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.engine.moves import Move
from companion.storage.database import StorageFault
from companion.storage.journal.journal import Overtaken

# The actor of the timer's move, which has the referee's rights.
TIMER = "timer"
# How often it tries again while its move cannot be saved.
RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class RoundTimer:
    def __init__(
        self,
        in_turn: Callable[[Callable[[], Awaitable[None]]], Awaitable[None]],
        make: Callable[[Move], Awaitable[object]],
    ) -> None:
        """`in_turn` runs work once no other change to the table is under way, and `make` makes a move there."""
        self.deadline: float | None = None  # in seconds since the epoch
        self._in_turn, self._make = in_turn, make
        self._set_for: tuple[int, Move] | None = None  # a round, and the move
        self._running: asyncio.Task[None] | None = None

    def follow(self, game: AnyGame) -> None:
        """Start or stop as the game now asks. For the same move in the same round it keeps running."""
        wanted = None if game.over else game.timer()
        if wanted is None or self._set_for != (game.timed_round, wanted[1]):
            self.stop()
        if wanted and self._running is None:
            seconds, move = wanted
            self._set_for, self.deadline = (game.timed_round, move), time.time() + seconds
            self._running = asyncio.create_task(self._run_out(seconds, move))

    def stop(self) -> None:
        if self._running:
            self._running.cancel()
        self._running = self.deadline = None

    async def _run_out(self, seconds: int, move: Move) -> None:
        this_run = self._running

        async def work() -> None:
            # A move ahead of it in the queue may have stopped this timer, or started another round's.
            if self._running is this_run:
                await self._make(move)

        await asyncio.sleep(seconds)
        while self._running is this_run:
            try:
                await self._in_turn(work)
                return
            except Refusal as refusal:
                logger.warning("The round's timer ran out, but: %s", refusal)
                if not isinstance(refusal, StorageFault | Overtaken):
                    return
            await asyncio.sleep(RETRY_SECONDS)
