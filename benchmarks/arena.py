"""What the benchmarks share: a table of twelve that can go on for thousands of moves, and percentiles."""

import math
from collections.abc import Sequence
from typing import Any

from tests.contract.bots import NAMES

Json = dict[str, Any]

# As in the peer's game, each move takes one point of health and passes the turn.
ARENA: Json = {
    "game": "killers",
    "players": NAMES,
    "options": {
        "killers": {name: [{"name": f"K{n}", "health": 9999, "attack": 1, "block": 1}] for n, name in enumerate(NAMES)}
    },
}


def mover(number: int) -> str:
    return NAMES[number % len(NAMES)]


def attack(number: int) -> Json:
    """The arena's move of this number, from 0."""
    return {"do": "attack", "target": f"K{(number + 1) % len(NAMES)}"}


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    """In milliseconds."""
    ordered = sorted(seconds)
    return {f"p{share}": round(ordered[math.ceil(share * len(ordered) / 100) - 1] * 1000, 2) for share in (50, 95)}
