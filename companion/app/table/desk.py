"""All that a board is given: what its viewer may see, and the ways to answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.app.visit import visit
from companion.engine.errors import Refusal
from companion.engine.frames import Frame
from companion.engine.model import Json, PlayerId
from companion.engine.prompts import Answer, Prompt
from companion.tables.scenes import Scene
from companion.tables.table import Stale, Table

Sheet = Callable[["Desk"], ft.Control]


@dataclass(frozen=True)
class Asking:
    """An answer that has been tapped, and whose blanks are being filled in."""

    prompt: Prompt
    answer: Answer
    number: int


@ft.observable
@dataclass(eq=False)
class Doing:
    """What the person at this screen is in the middle of."""

    sheet: Sheet | None = None
    asking: Asking | None = None
    asked: int = 0
    reply: str = ""  # to a query


@dataclass(frozen=True, eq=False)
class Desk:
    scene: Scene
    doing: Doing
    # For making moves and for the table's own sheets. A board reads only the scene.
    table: Table
    # The room that the board has, above the question.
    width: float
    height: float
    tv: bool = False
    # The top of a player's sheet, if the game's board has its own.
    own_sheet: Callable[["Desk", PlayerId], ft.Control] | None = None
    after_move: Callable[[], object] | None = None

    @property
    def frame(self) -> Frame:
        return self.scene.frame

    @property
    def asking(self) -> Asking | None:
        """Not once its question has been answered from somewhere else."""
        asking = self.doing.asking
        still_open = asking and (asking.prompt.standing or any(p.id == asking.prompt.id for p in self.frame.prompts))
        return asking if still_open else None

    def prompt(self, key: str, owner: PlayerId | None = None) -> Prompt | None:
        """The open prompt with this key, and this owner if one is given."""
        return next((p for p in self.frame.prompts if p.key == key and owner in (None, p.owner)), None)

    def tile_answer(self, tile: str) -> tuple[Prompt, Answer] | None:
        main = (prompt for prompt in self.frame.prompts if not prompt.aside and not prompt.secret)
        return next(((prompt, answer) for prompt in main for answer in prompt.answers if answer.tile == tile), None)

    def open(self, sheet: Sheet) -> None:
        """Lay `layout.sheet(...)` over the table. It is drawn afresh with each scene."""
        self.doing.sheet, self.doing.asking, self.doing.reply = sheet, None, ""

    def close(self) -> None:
        self.doing.sheet = self.doing.asking = None

    async def answer(self, prompt: Prompt, answer: Answer) -> None:
        """What a tap on an answer does: it says why not, asks for the blanks, or makes the move."""
        if answer.refusal:
            raise Refusal(answer.refusal)
        self.doing.reply = ""
        if answer.blanks or answer.confirm:
            self.doing.asked += 1
            self.doing.asking = Asking(prompt, answer, self.doing.asked)
        else:
            await self.send(answer.sends, prompt.id)

    async def fill(self, asking: Asking, values: Sequence[Any]) -> None:
        await self.send(asking.answer.filled(values), asking.prompt.id)

    async def send(self, move: Json, question: str = "") -> None:
        """Make a move as in a script. `question` is the id of the prompt that it answers."""
        try:
            self.doing.reply = await self.table.play(self.frame.viewer, move, question) or ""
        except Stale:
            self.doing.asking = None
            raise
        self.doing.asking = None
        visit().forgive()
        if self.after_move and not self.doing.reply:
            self.after_move()
