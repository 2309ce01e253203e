"""Where a game stands, and what each viewer is given of it. Each thing is built once, when it is first wanted."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from pydantic_core import to_json

from companion.engine.chance import FACES, Chanced
from companion.engine.chance_moves import FreeSpin
from companion.engine.events import Line
from companion.engine.frames import Frame, frame, questions
from companion.engine.game import AnyGame
from companion.engine.model import Viewer
from companion.engine.prompts import Prompt
from companion.tables.prompt_ids import numbered


class Position:
    def __init__(self, game: AnyGame, serials: dict[str, int], asked: list[Prompt] | None = None) -> None:
        self.game, self.serials = game, serials
        self.asked = questions(game) if asked is None else asked
        self.free_spins: list[str] = []
        self.spun_with: set[str] = set()  # idempotency keys, for which a free spin stores no receipt
        self.watched: set[Viewer] = set()  # whose views have been asked for, and so will be again
        self._views: dict[Viewer, str] = {}
        self._frames: dict[Viewer, Frame] = {}

    @cached_property
    def prompts(self) -> list[Prompt]:
        return numbered(self.asked, self.serials)

    def view(self, viewer: Viewer) -> str:
        """As JSON. Viewers who see the same share one."""
        sight = self.game.sight(viewer)
        self.watched.add(sight)
        self.prepare([sight])
        return self._views[sight]

    def prepare(self, sights: Iterable[Viewer]) -> None:
        for sight in sights:
            if sight not in self._views:
                self._views[sight] = to_json(self.game.view(sight)).decode()

    def frame(self, viewer: Viewer) -> Frame:
        if viewer not in self._frames:
            self._frames[viewer] = frame(self.game, viewer, self.prompts)
        built = self._frames[viewer]
        return replace(built, news=[*built.news, Line(self.free_spins[-1], "headline")]) if self.free_spins else built

    def keep_free_spins(self, before: "Position") -> None:
        self.free_spins, self.spun_with = before.free_spins, before.spun_with

    def spin_freely(self, move: FreeSpin) -> Chanced:
        """It stays in the news until the next move. A second spin says that it is one."""
        faces, again = FACES["spinner"], len(self.free_spins)
        value = secrets.choice(faces)
        self.free_spins.append(f"{move.reply(self.game)} {value}" + (f" (spin {again + 1})" if again else ""))
        return Chanced(device="spinner", label="", by=move.by, value=value, seed=0, sides=len(faces))
