"""Move 5,000 of a game against move 50: the time to apply a move, to undo it and to reopen the game.

    python -m benchmarks.long_game

Two 12-player games share a database and are timed in turns, 200 times each. It exits with 1 above a ratio of 1.5.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.arena import ARENA, attack
from companion.engine.model import REFEREE
from companion.storage.database import Database
from companion.tables import viewing
from companion.tables.room import Room

SHORT, LONG, TIMES, MOST = 50, 5000, 200, 1.5


async def reopen(database: Database, code: str) -> None:
    """All that the referee's screen reads, in a room that has never seen the game."""
    table = await Room(database).table(code)
    viewing.scene(table, REFEREE)
    await viewing.log(table, REFEREE, 20)


async def measure(database: Database) -> dict[str, dict[str, float]]:
    room = Room(database)
    tables = {length: await room.start(ARENA) for length in (SHORT, LONG)}
    for length, table in tables.items():
        for number in range(length - 1):
            await table.play(REFEREE, attack(number))
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(TIMES):
        for length, table in tables.items():
            for name, work in (
                ("apply", table.play(REFEREE, attack(length - 1))),
                ("undo", table.play(REFEREE, {"do": "undo"})),
                ("reopen", reopen(database, table.code)),
            ):
                start = time.perf_counter()
                await work
                seconds[name, length].append(time.perf_counter() - start)
    ms = {key: statistics.median(values) * 1000 for key, values in seconds.items()}
    return {
        name: {
            "50": round(ms[name, SHORT], 2),
            "5000": round(ms[name, LONG], 2),
            "ratio": round(ms[name, LONG] / ms[name, SHORT], 2),
        }
        for name, _ in ms
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "games.db"))) as database:
        figures = asyncio.run(measure(database))
    print(json.dumps(figures))
    return int(any(figure["ratio"] > MOST for figure in figures.values()))


if __name__ == "__main__":
    sys.exit(main())
