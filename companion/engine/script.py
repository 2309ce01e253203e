"""A game played from a script, in memory."""

from collections.abc import Iterable, Iterator

from companion.engine.chance import Seed
from companion.engine.errors import Refusal, require
from companion.engine.game import AnyGame
from companion.engine.model import parse_json
from companion.engine.moves import Query
from companion.engine.play import Redo, Registry, Undo, play, read_move, start


class Run:
    """One game with its undo and redo."""

    def __init__(self, games: Registry, setup: object, seed: bytes | None = None) -> None:
        self.seeds = [Seed(seed) if seed else Seed.fresh()]
        self._past = [start(games, setup, self.seeds).game]
        self._undone: list[AnyGame] = []

    @property
    def game(self) -> AnyGame:
        return self._past[-1]

    def make(self, data: object) -> None:
        move = read_move(self.game, data)
        if isinstance(move, Undo):
            require(len(self._past) > 1, "There is nothing to undo.")
            self._undone.append(self._past.pop())
        elif isinstance(move, Redo):
            require(self._undone, "There is nothing to redo.")
            self._past.append(self._undone.pop())
        else:
            require(not isinstance(move, Query), "That is a question for a screen, not a move.")
            self._past.append(play(self.game, move, self.seeds).game)
            self._undone.clear()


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
