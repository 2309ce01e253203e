"""Playing scripts in tests."""

import dataclasses

import pytest

from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.engine.messages import Phrase
from companion.engine.model import REFEREE, TABLE, find_player
from companion.engine.script import Run
from companion.games import GAMES

THREE = ("Ana", "Ben", "Cy")


def in_english(shown):
    """A frame, or any part of one, with its messages put into words."""
    if isinstance(shown, Phrase):
        return str(shown)
    if dataclasses.is_dataclass(shown):
        parts = {field.name: in_english(getattr(shown, field.name)) for field in dataclasses.fields(shown)}
        return dataclasses.replace(shown, **parts)
    return type(shown)(map(in_english, shown)) if type(shown) in (list, tuple) else shown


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
        return in_english(frame(self.game, self.viewer(viewer), questions(self.game)))

    def each(self, figure):
        """One figure of every player, in seat order."""
        return [figures[figure] for figures in self.view()["players"].values()]

    @property
    def news(self):
        return [line.text for line in self.frame().news]
