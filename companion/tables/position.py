"""Where a game stands, and what each viewer is given of it. Each thing is built once, when it is first wanted."""

import json
from functools import cached_property

from companion.engine.frames import Frame, frame, questions
from companion.engine.game import AnyGame
from companion.engine.model import Viewer
from companion.engine.prompts import Prompt
from companion.tables.serials import numbered


class Position:
    def __init__(self, game: AnyGame, serials: dict[str, int], asked: list[Prompt] | None = None) -> None:
        self.game, self.serials = game, serials
        self.asked = questions(game) if asked is None else asked
        self._views: dict[Viewer, str] = {}
        self._frames: dict[Viewer, Frame] = {}

    @cached_property
    def prompts(self) -> list[Prompt]:
        return numbered(self.asked, self.serials)

    def view(self, viewer: Viewer) -> str:
        """As JSON. Viewers who see the same share one."""
        sight = self.game.sight(viewer)
        if sight not in self._views:
            self._views[sight] = json.dumps(self.game.view(sight), separators=(",", ":"))
        return self._views[sight]

    def frame(self, viewer: Viewer) -> Frame:
        if viewer not in self._frames:
            self._frames[viewer] = frame(self.game, viewer, self.prompts)
        return self._frames[viewer]
