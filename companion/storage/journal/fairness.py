"""Rechecking an archive's digital draws. docs/fairness.md gives the method."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from companion.engine.chance import FACES, Chanced, fair_index, seed_hash
from companion.engine.model import Json
from companion.engine.names import quoted
from companion.storage.exchange.archive_format import GameEntry

_MOST_SIDES = 2**32


@dataclass(frozen=True)
class Checked:
    code: str
    hashes: list[str]  # to compare with what the table was shown
    draws: int
    faults: list[str]


def check_game(game: GameEntry) -> Checked:
    """Undone draws are checked too, since they were seen."""
    faults = [
        f"Game {game.code}: seed {number} does not have the hash that was committed at its start."
        for number, seed in enumerate(game.seeds, 1)
        if seed_hash(bytes.fromhex(seed.value)) != seed.hash
    ]
    draws = list(_digital_draws(game))
    seed_of: dict[str, int] = {}
    for number, stored in draws:
        if fault := _fault(game, stored, seed_of):
            faults.append(f"Game {game.code}, step {number}: the draw {quoted(stored.get('label'))} {fault}.")
    return Checked(game.code, [seed.hash for seed in game.seeds], len(draws), faults)


def _digital_draws(game: GameEntry) -> Iterator[tuple[int, Json]]:
    for step in game.steps:
        for event in step.events:
            # Only the app draws cards, so one that is passed off as real is still checked.
            if event.get("kind") == Chanced.kind and (event.get("seed") is not None or event.get("device") == "card"):
                yield step.number, event


def _fault(game: GameEntry, stored: Json, seed_of: dict[str, int]) -> str | None:
    try:
        draw = Chanced.model_validate(stored, strict=True)
    except ValidationError:
        return "is not in the form of a draw"
    if draw.seed is None or not 1 <= draw.seed <= len(game.seeds):
        return "names a seed that the game does not have"
    if seed_of.setdefault(draw.label, draw.seed) != draw.seed:
        return f"had a second try, with seed {draw.seed}"
    faces = range(1, min(draw.sides, _MOST_SIDES) + 1) if draw.device == "card" else FACES[draw.device]
    if not faces or len(faces) != draw.sides:
        return f"gives the {draw.device} the wrong number of sides"
    fair = faces[fair_index(bytes.fromhex(game.seeds[draw.seed - 1].value), draw.label, len(faces))]
    return None if draw.value == fair else f"shows {quoted(draw.value)}, but its seed gives {quoted(fair)}"
