"""What a phone costs the server at a table of 50, against a table of 12.

    python -m benchmarks.crowd

Phones pick their seats one after another, as a browser does, and then each votes for a player in the sealed box. The
cost is the server's processor time, which needs Linux, and the bytes that the phones are sent: for seating, per phone;
for voting, per vote and phone. It exits with 1 if any is more than twice as much at 50.
"""

import asyncio
import json
import statistics
import sys
import tempfile
from collections.abc import Awaitable
from pathlib import Path

from tests.servers import Server
from tests.web.crowds import Crowd
from tests.web.hosting import Site

SIZES, RUNS = (12, 50), 3


def processor_ms(server: Server) -> float:
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


async def measure(server: Server, size: int) -> dict[str, float]:
    site = Site.of(server)
    crowd, costs = await Crowd.at(site, size), {}

    async def cost(name: str, work: Awaitable[None], shares: int) -> None:
        ms, sent = processor_ms(server), crowd.bytes
        await work
        costs[f"{name}_ms"], costs[f"{name}_bytes"] = (
            (processor_ms(server) - ms) / shares,
            (crowd.bytes - sent) / shares,
        )

    async def seating() -> None:
        await crowd.sit_down()
        await crowd.hear_of_everyone()

    await cost("seating", seating(), size)
    await crowd.ask()
    await cost("vote", crowd.vote(size - 1), (size - 1) * size)
    await site.close()
    return costs


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        asyncio.run(measure(server, 3))  # The first phone makes the server load its templates.
        runs = {size: [asyncio.run(measure(server, size)) for _ in range(RUNS)] for size in SIZES}
    few, many = ({name: statistics.median(run[name] for run in runs[size]) for name in runs[size][0]} for size in SIZES)
    print(json.dumps({name: {SIZES[0]: round(few[name], 2), SIZES[1]: round(many[name], 2)} for name in few}))
    return int(any(many[name] > 2 * few[name] for name in few))


if __name__ == "__main__":
    sys.exit(main())
