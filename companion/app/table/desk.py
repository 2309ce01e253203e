"""All that a board is given: what its viewer may see, and the ways to answer."""

from collections import UserDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar, cast

import flet as ft

from companion.app.guard import Action
from companion.app.night.following import Party
from companion.app.slips import Repeating
from companion.app.visit import visit
from companion.engine.errors import Refusal
from companion.engine.frames import Frame
from companion.engine.messages import Text
from companion.engine.model import Json, PlayerId
from companion.engine.moves import Move
from companion.engine.prompts import Answer, Prompt
from companion.engine.views import View
from companion.tables.scenes import Scene
from companion.tables.table import Stale, Table

M = TypeVar("M", bound=Move)
V = TypeVar("V", bound=View)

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
    reply: Text = ""  # to a query
    # Not a plain dict, which would have the whole screen drawn again for every letter that is typed.
    drafts: UserDict[str, str] = field(default_factory=UserDict)
    left_whole_screen: bool = False  # for the usual table, though the board could fill the screen


@dataclass(frozen=True, eq=False)
class Desk:
    scene: Scene
    doing: Doing
    # For making moves and for the table's own sheets. A board reads only the scene.
    table: Table
    # The room that the board has, above the question.
    width: float
    height: float
    # The top of a player's sheet, if the game's board has its own.
    own_sheet: Callable[["Desk", PlayerId], ft.Control] | None = None
    after_move: Callable[[], object] | None = None
    # The open night, if this game is one of its games, and the seat of the host if they play in it.
    party: Party | None = None
    host: PlayerId | None = None

    @property
    def frame(self) -> Frame:
        return self.scene.frame

    @property
    def colours(self) -> dict[str, int]:
        """Each player's, by name."""
        return {name: self.scene.colours[player] for player, name in self.frame.names.items()}

    @property
    def asking(self) -> Asking | None:
        """Not once its question has been answered from somewhere else."""
        asking = self.doing.asking
        still_open = asking and (asking.prompt.standing or any(p.id == asking.prompt.id for p in self.frame.prompts))
        return asking if still_open else None

    def view(self, shape: type[V]) -> V:
        """The game's view, as the class that this board expects."""
        assert isinstance(self.frame.view, shape)
        return self.frame.view

    def offers(self, shape: type[M], key: str | None = None, owner: PlayerId | None = None) -> list["Offer[M]"]:
        """The answers whose move is of this class, among the prompts with this key and owner, if those are given."""
        prompts = (p for p in self.frame.prompts if key in (None, p.key) and owner in (None, p.owner))
        return [Offer(self, p, answer) for p in prompts for answer in p.answers if isinstance(answer.move, shape)]

    def offer(
        self,
        shape: type[M],
        key: str | None = None,
        owner: PlayerId | None = None,
        where: Callable[[M], object] = lambda _: True,
    ) -> "Offer[M] | None":
        return next((each for each in self.offers(shape, key, owner) if where(each.move)), None)

    @property
    def closing(self) -> Self:
        """The same, but a move made through it closes the sheet."""
        return replace(self, after_move=self.close)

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

    def leave_whole_screen(self) -> None:
        self.close()
        self.doing.left_whole_screen = True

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
        visit().clear_refusal()
        if self.after_move and not self.doing.reply:
            self.after_move()


@dataclass(frozen=True)
class Offer(Generic[M]):
    """An answer that is on offer, as a board finds it by the class of its move."""

    desk: Desk
    prompt: Prompt
    answer: Answer

    @property
    def move(self) -> M:
        return cast(M, self.answer.move)

    @property
    def tap(self) -> Action:
        action = partial(self.desk.answer, self.prompt, self.answer)
        return Repeating(action) if self.answer.repeats else action

    def choosing(self, value: object) -> Self:
        """With its first blank filled in, and so not asked."""
        sends = self.answer.filled([value, *(None for _ in self.answer.blanks[1:])])
        return replace(self, answer=replace(self.answer, sends=sends, blanks=self.answer.blanks[1:]))

    def instead(self, move: M) -> Self:
        """This whole move as the answer, with nothing left to ask."""
        return replace(
            self, answer=replace(self.answer, move=move, sends=move.spoken(self.desk.frame.names), blanks=())
        )
