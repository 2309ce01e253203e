"""Playing scripts in tests."""

import pytest

from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.engine.model import REFEREE, TABLE, find_player
from companion.engine.script import Run
from companion.games import GAMES

THREE = ("Ana", "Ben", "Cy")


class Script(Run):
    """`Script("basic", deck=54).do("challenge", target="Ben").view()`"""

    def __init__(self, game, players=THREE, seed=b"seed", **options):
        super().__init__(GAMES, {"game": game, "players": list(players), "options": options}, seed)

    def do(self, move, /, **fields):
        self.make({"do": move, **fields})
        return self

    def refuses(self, reason, move, /, **fields):
        before = self.game.model_dump()
        with pytest.raises(Refusal, match=reason):
            self.do(move, **fields)
        assert self.game.model_dump() == before
        return self

    def viewer(self, name):
        return name if name in (REFEREE, TABLE) else find_player(self.game.names, name)

    def view(self, viewer=REFEREE):
        return self.game.view(self.viewer(viewer))

    def frame(self, viewer=REFEREE):
        return frame(self.game, self.viewer(viewer), questions(self.game))

    def each(self, figure):
        """One figure of every player, in seat order."""
        return [figures[figure] for figures in self.view()["players"].values()]

    @property
    def news(self):
        return [line.text for line in self.frame().news]
