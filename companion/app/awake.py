"""While a game is live, the hosting computer does not sleep and the screens that show it stay on."""

from __future__ import annotations

import asyncio
import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from companion.app.devices import Device
from companion.engine.errors import Refusal
from companion.storage.database import Database
from companion.storage.records import lobby

# Longer than a break for food, and short enough that a game left for next week lets the laptop rest.
LIVE_FOR = timedelta(minutes=45)
# Shorter than the quickest screen lock.
LOOK_SECONDS = 10.0


async def is_live(database: Database) -> bool:
    """Whether a game that is not over has been played lately."""
    with suppress(Refusal):
        for game in await database.read(lobby.recent, 1, "live"):
            return datetime.now(UTC) - game.played_at < LIVE_FOR
    return False


async def keep_computer_awake(database: Database) -> None:
    """Runs until it is cancelled."""
    # wakepy blocks, and has to let go in the thread in which it took hold.
    worker, hold, held = ThreadPoolExecutor(1, "awake"), ExitStack(), False
    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if await is_live(database) != held:
                held = not held
                worker.submit(partial(_take_hold, hold) if held else hold.close)
    finally:
        worker.submit(hold.close)
        worker.shutdown(wait=False)


def _take_hold(hold: ExitStack) -> None:
    """What this raises stays in a future that nobody reads: a computer that cannot be kept awake still hosts."""
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    from wakepy import keep

    # A Windows laptop with Modern Standby sleeps as soon as its screen goes off, so there the screen stays on too.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    hold.enter_context(mode(on_fail="pass"))


async def keep_screen_awake(device: Device, database: Database, is_wanted: Callable[[], bool]) -> None:
    """Runs until it is cancelled."""
    held = None
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if (wanted := is_wanted() and await is_live(database)) != held:
            held = wanted
            device.stay_awake(wanted)
