"""One move until all 13 sockets of a 12-player table hold it, beside boardgame.io in the same run.

    npm install --prefix benchmarks/peer
    python -m benchmarks.latency

Both are measured by Node clients over loopback, 300 moves after 20 to warm up, in turns, three times. In Killers all
13 viewers share one view; in Suburban Assassin each has its own. Each of our moves carries an idempotency key, as a
phone's does. It exits with 1 if we are slower than the peer.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.arena import ARENA, Json, attack, mover
from tests.servers import Server

PEER = Path(__file__).parent / "peer"
MOVES, TURNS = 320, 3
SUBURBIA = {"game": "suburban-assassin", "players": ARENA["players"]}


def node(script: str, given: object = None) -> dict[str, float]:
    environment = os.environ | {"NODE_ENV": "production"}
    ran = subprocess.run(
        ["node", script],
        cwd=PEER,
        input=json.dumps(given),
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        check=True,
    )
    return dict(json.loads(ran.stdout))


def ours(setup: Json, move: Callable[[int], Json]) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        server.client() as referee,
    ):
        table = referee.post("/api/tables", json=setup).json()
        moves = [(table["seats"][mover(number)], move(number)) for number in range(MOVES)]
        tokens = [*table["seats"].values(), None]
        return node("companion.js", {"url": server.url, "code": table["code"], "tokens": tokens, "moves": moves})


def main() -> int:
    runs = {
        "boardgame.io": lambda: node("latency.js"),
        "killers": lambda: ours(ARENA, attack),
        "suburban-assassin": lambda: ours(SUBURBIA, lambda n: {"do": "children", "player": mover(n), "count": n + 1}),
    }
    turns = [{name: run() for name, run in runs.items()} for _ in range(TURNS)]
    medians = {name: {p: statistics.median(turn[name][p] for turn in turns) for p in ("p50", "p95")} for name in runs}
    print(json.dumps(medians))
    return int(any(ms > medians["boardgame.io"][p] for figures in medians.values() for p, ms in figures.items()))


if __name__ == "__main__":
    sys.exit(main())
