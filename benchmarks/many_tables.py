"""50 tables of 13 sockets, each table making a move a second, for a minute.

    python -m benchmarks.many_tables

Each table starts at a random moment of the second. A move's time runs until its last socket holds it. Memory is the
server's peak resident size, which needs Linux. It exits with 1 if a view is lost, p95 is 50 ms or more, or the peak
is 300 MB or more.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

from benchmarks.arena import ARENA, attack, mover, percentiles
from tests.servers import KEY, Server

TABLES, MOVES = 50, 60


async def play(server: Server, offset: float, seated: asyncio.Barrier) -> list[tuple[float, int]]:
    """For each move, its time and how many sockets did not get the view that its maker was given."""
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60))
        table = (await http.post("/api/tables", json=ARENA, headers={"Authorization": f"Bearer {KEY}"})).json()
        path, sockets = f"/api/tables/{table['code']}", []
        for token in (*table["seats"].values(), None):
            socket = await stack.enter_async_context(connect(f"ws://127.0.0.1:{server.port}{path}/live", proxy=None))
            await socket.send(json.dumps({"token": token}))
            await socket.recv()
            sockets.append(socket)
        await seated.wait()
        begin, results = time.perf_counter() + offset, []
        for number in range(MOVES):
            await asyncio.sleep(begin + number - time.perf_counter())
            start, bearer = time.perf_counter(), {"Authorization": f"Bearer {table['seats'][mover(number)]}"}
            reply = await http.post(f"{path}/moves", json=attack(number), headers=bearer)
            async with asyncio.timeout(10):
                views = [await socket.recv() for socket in sockets]
            results.append((time.perf_counter() - start, sum(view != reply.text for view in views)))
        await seated.wait()
        return results


async def measure(server: Server) -> list[tuple[float, int]]:
    rng, seated = random.Random(0), asyncio.Barrier(TABLES)
    tables = await asyncio.gather(*(play(server, rng.random(), seated) for _ in range(TABLES)))
    return [result for results in tables for result in results]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        seconds, lost = zip(*asyncio.run(measure(server)), strict=True)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = round(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)
    times = percentiles(seconds)
    print(json.dumps({"moves": len(seconds), "lost": sum(lost), **times, "peak_mb": peak}))
    return int(sum(lost) > 0 or times["p95"] >= 50 or peak >= 300)


if __name__ == "__main__":
    sys.exit(main())
