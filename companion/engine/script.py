"""A game played from a script, in memory."""

import zlib
from collections.abc import Iterable, Iterator

from companion.engine.chance import Seed
from companion.engine.errors import Refusal, require
from companion.engine.game import AnyGame
from companion.engine.model import parse_json
from companion.engine.moves import Query
from companion.engine.play import Redo, Registry, Undo, play, read_move, restore, start


class Run:
    """One game with its undo and redo. Other states than the present are kept packed, since a script can be long."""

    def __init__(self, games: Registry, setup: object, seed: bytes | None = None) -> None:
        self.seeds = [Seed(seed) if seed else Seed.fresh()]
        self.game = start(games, setup, self.seeds).game
        self._options = self.game.options.model_dump_json()
        self._past: list[bytes] = []
        self._undone: list[bytes] = []

    def make(self, data: object) -> None:
        move = read_move(self.game, data)
        if isinstance(move, Undo):
            require(self._past, "There is nothing to undo.")
            self._go_to(self._unpacked(self._past.pop()), self._undone)
        elif isinstance(move, Redo):
            require(self._undone, "There is nothing to redo.")
            self._go_to(self._unpacked(self._undone.pop()), self._past)
        else:
            require(not isinstance(move, Query), "That is a question for a screen, not a move.")
            self._go_to(play(self.game, move, self.seeds).game, self._past)
            self._undone.clear()

    def _go_to(self, game: AnyGame, left_behind: list[bytes]) -> None:
        left_behind.append(zlib.compress(self.game.stored().encode(), 1))
        self.game = game

    def _unpacked(self, state: bytes) -> AnyGame:
        return restore(type(self.game), zlib.decompress(state).decode(), self.game.version, self._options)


def run_script(games: Registry, lines: Iterable[str]) -> Iterator[AnyGame]:
    """The game after the set-up and after each move. A refusal names its line."""
    run = None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if run is None:
                run = Run(games, parse_json(line))
            else:
                run.make(parse_json(line))
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal}") from None
        yield run.game
    require(run, "line 1: The script is empty. It starts with a set-up line.")
