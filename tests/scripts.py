"""Playing scripts in tests."""

import dataclasses

import pytest

from companion.engine.errors import Refusal
from companion.engine.frames import frame, questions
from companion.engine.messages import Phrase
from companion.engine.model import REFEREE, TABLE, find_player
from companion.engine.play import authorise, read_move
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

    def seat(self, name, move, /, **fields):
        """A move that this player sends from their own seat."""
        player = self.viewer(name)
        sent = read_move(self.game, {"do": move, **fields}).sent_by(self.game, player)
        authorise(self.game, player, sent)
        self.make(sent.spoken(self.game.names))
        return self

    def taps(self, name, label, *values):
        """Give an answer that is on this player's phone, and count the taps."""
        prompt, answer = next((p, a) for p in self.frame(name).prompts for a in p.answers if a.label == label)
        move = answer.filled(values)
        self.seat(name, move.pop("do"), **move)
        return prompt.aside + 1 + len(values) + bool(answer.confirm)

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
