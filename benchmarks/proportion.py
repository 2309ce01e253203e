"""The cost of the largest jobs that the rules accept or refuse: python -m benchmarks.proportion"""

import random
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress

from companion.engine.errors import Refusal
from companion.engine.script import Run
from companion.games import GAMES
from companion.games.killers.pack import LONGEST_TEXT, MOST_CARDS
from companion.games.murderville.debt import cheapest_payment

PLAYERS = [f"Player {number}" for number in range(50)]


def timed(what: str, job: Callable[[], object]) -> None:
    began = time.perf_counter()
    with suppress(Refusal):
        job()
    print(f"{what}: {(time.perf_counter() - began) * 1000:.1f} ms")


def main() -> None:
    run = Run(GAMES, {"game": "open-table", "players": PLAYERS})
    marks = "a" + "\u0301" * 32_000 + "\u0316" * 32_000
    timed("a name of 128 kB of combining marks", lambda: run.make({"do": "put-out", "player": marks}))
    hand = random.Random(0).sample(range(1, 400), 60)
    timed("the debt helper, with 60 cards and a claim of 9,999", lambda: cheapest_payment(9999, hand))

    tracemalloc.start()
    for number in range(10_000):
        run.make({"do": "count", "player": PLAYERS[number % len(PLAYERS)], "by": 1})
    print(f"a script of 10,000 moves and 50 players: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB at its peak")
    tracemalloc.stop()

    text, numbers = "x" * LONGEST_TEXT, range(MOST_CARDS)
    pack = {
        "killers": [{"name": f"Killer {n}", "health": 9, "attack": 3, "block": 1, "skill": text} for n in numbers],
        "events": [{"name": f"Card {n}", "text": text} for n in numbers],
    }
    game = Run(GAMES, {"game": "killers", "players": PLAYERS[:4], "options": {"pack": pack}}).game
    print(f"the largest pack: {len(game.stored()) / 1000:.1f} kB stored with a move")


if __name__ == "__main__":
    main()
