"""Where a game stands, and what each viewer is given of it. Each thing is built once, when it is first wanted."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic_core import to_json

from companion.engine.chance import FACES, Chanced
from companion.engine.chance_moves import FreeDraw
from companion.engine.events import Line
from companion.engine.frames import Frame, frame
from companion.engine.game import AnyGame
from companion.engine.messages import Text
from companion.engine.model import REFEREE, Viewer
from companion.engine.prompts import Prompt
from companion.tables.prompt_ids import REWIND, PromptIds, numbered, question_id


@dataclass
class FreeDraws:
    """The draws since the last move that the table saw. They are in the news, and never stored."""

    headlines: list[Text] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # their idempotency keys, which have no receipts

    def draw(self, game: AnyGame, move: FreeDraw, key: str) -> Chanced | None:
        """None for a repeat."""
        if key and key in self.keys:
            return None
        faces = FACES[move.device]
        value = secrets.choice(faces)
        self.keys.add(key)
        self.headlines.append(move.headline(game, value, len(self.headlines) + 1))
        return Chanced(device=move.device, label="", by=move.by, value=value, seed=0, sides=len(faces))


class Position:
    def __init__(self, game: AnyGame, prompt_ids: PromptIds, asked: list[Prompt], free_draws: FreeDraws) -> None:
        """`asked` are the game's `questions`."""
        self.game, self.prompt_ids, self.asked, self.free_draws = game, prompt_ids, asked, free_draws
        self._views: dict[Viewer, str] = {}
        self._frames: dict[Viewer, Frame] = {}

    @cached_property
    def prompts(self) -> list[Prompt]:
        return numbered(self.asked, self.prompt_ids)

    def is_open_to(self, actor: Viewer, question: str) -> bool:
        """Only the actor's own prompts count, so that trying ids tells nothing of what others are asked."""
        slots = [prompt.slot for prompt in self.asked if actor in (REFEREE, prompt.owner)]
        return any(question == question_id(self.prompt_ids, slot) for slot in (REWIND, *slots))

    def view(self, viewer: Viewer) -> str:
        """As JSON. In a game without secrets, all viewers share one."""
        sight = viewer if self.game.has_secrets else REFEREE
        if sight not in self._views:
            self._views[sight] = to_json(self.game.view(sight)).decode()
        return self._views[sight]

    def frame(self, viewer: Viewer) -> Frame:
        if viewer not in self._frames:
            self._frames[viewer] = frame(self.game, viewer, self.prompts)
        built, drawn = self._frames[viewer], self.free_draws.headlines
        return replace(built, news=[*built.news, Line(drawn[-1], "headline")]) if drawn else built
