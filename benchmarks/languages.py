"""What a move costs at a table whose phones speak five languages, against one whose phones all speak English.

    python -m benchmarks.languages

One server holds both tables, each with twelve seat pages and a TV as plain sockets. Both have the same seed and are
given the same moves, in turns and each first every other time, so that the machine's load falls on both alike. A move
is timed from its request until the last screen that it changes has its frame. The server's processor time over the same
span is given too, which needs Linux. In Killers all phones share their tiles, which the server draws once for each
language, so that is the hardest case. It exits with 1 if any ratio is over 1.25.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Self

from benchmarks.arena import ARENA, Json, attack
from benchmarks.crowd import processor_ms
from benchmarks.latency import SUBURBIA
from companion.engine.language import offered_languages
from tests.servers import SEEDED, Server
from tests.web.hosting import Seat, Site

MOST, MOVES = 1.25, 112
FIVE = ("en", "de", "es", "fr", "pt-BR")


class Room:
    """A table and its screens."""

    def __init__(self, site: Site, code: str, screens: Sequence[Seat]) -> None:
        self.site, self.code, self.screens = site, code, screens

    @classmethod
    async def speaking(cls, site: Site, setup: Json, tags: Sequence[str]) -> Self:
        code, tokens = await site.start(setup["game"], setup["players"], **setup["options"])
        asking = cycle([{"Accept-Language": tag} for tag in tags])
        phones = [await site.seat(token, additional_headers=next(asking)) for token in tokens.values()]
        room = cls(site, code, [*phones, await site.tv(f"/tv/{code}", additional_headers=next(asking))])
        assert {screen.frames[0]["language"] for screen in room.screens} == set(tags)
        await room.changed()
        return room

    async def changed(self) -> list[int]:
        """The places of the screens that have frames waiting. Asking also keeps the sockets alive."""
        for screen in self.screens:
            screen.frames.clear()
            await screen.caught_up()
        return [place for place, screen in enumerate(self.screens) if screen.frames]

    async def cost(self, server: Server, move: Json, changes: Sequence[int]) -> tuple[float, float]:
        used, start = processor_ms(server), time.perf_counter()
        await self.site.play(self.code, move)
        for place in changes:
            await self.screens[place].socket.recv()
        spent = (time.perf_counter() - start) * 1000, processor_ms(server) - used
        assert await self.changed() == []
        return spent


def rounds() -> Iterator[Json]:
    while True:
        yield from ({"do": "order", "player": name, "action": "nothing"} for name in SUBURBIA["players"])
        yield from ({"do": "lock"}, {"do": "moved"})


async def measure(server: Server, setup: Json, moves: Sequence[Json]) -> dict[str, list[float]]:
    site = Site.of(server)
    # A rehearsal warms the server up in each language, and shows which screens each move changes.
    rehearsal, changes = await Room.speaking(site, setup, FIVE), []
    for move in moves:
        await site.play(rehearsal.code, move)
        changes.append(await rehearsal.changed())
    rooms = [await Room.speaking(site, setup, tags) for tags in (FIVE[:1], FIVE)]
    costs: list[list[tuple[float, float]]] = [[], []]
    for number, (move, changed) in enumerate(zip(moves, changes, strict=True)):
        for which in (number % 2, 1 - number % 2):
            costs[which].append(await rooms[which].cost(server, move, changed))
    await site.close()
    # The mean, since a round's few dear moves would not show in a median.
    one, five = ([statistics.mean(figures) for figures in zip(*each, strict=True)] for each in costs)
    return {
        name: [round(one[place], 1), round(five[place], 1), round(five[place] / one[place], 2)]
        for place, name in enumerate(("until_shown_ms", "processor_ms"))
    }


def main() -> int:
    assert set(FIVE) <= {language.tag for language in offered_languages()}
    games = [
        (ARENA, [attack(number) for number in range(MOVES)]),
        (SUBURBIA | {"options": {"guided": True}}, list(islice(rounds(), MOVES))),
    ]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db"), SEEDED) as server:
        figures = {setup["game"]: asyncio.run(measure(server, setup, moves)) for setup, moves in games}
    print(json.dumps({"columns": ["one language", "five", "ratio"], **figures}))
    return int(any(ratio > MOST for game in figures.values() for *_, ratio in game.values()))


if __name__ == "__main__":
    sys.exit(main())
