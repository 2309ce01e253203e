"""Each game's own board: `BOARD` in the module named after its id, or else after its family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import flet as ft

from companion.app.guard import Action
from companion.app.table import standard
from companion.app.table.desk import Desk, Sheet
from companion.engine.errors import Refusal
from companion.engine.game import About
from companion.engine.messages import Text, message
from companion.engine.model import Json, PlayerId


@ft.observable
@dataclass(eq=False)
class Draft:
    """A set-up in the making. Assign to a field, and do not change it in place."""

    about: About
    players: tuple[str, ...] = ()
    options: Json = field(default_factory=dict)
    # A name that has been typed and not yet added.
    typed: str = ""
    # Where an option that is off starts when it is switched on, if not where its game suggests.
    suggested: Json = field(default_factory=dict)
    # Why each number that has been typed wrongly is refused, by its label. The game does not start with one.
    faults: dict[Text, Text] = field(default_factory=dict)
    # Tonight's host, who sits at this screen.
    host: str | None = None

    @property
    def host_plays(self) -> bool:
        return self.host in self.players

    def require_readable(self) -> None:
        for label, why in self.faults.items():
            raise Refusal(message("{field}: {fault}", field=label, fault=why))

    def choose(self, option: str, value: object) -> None:
        self.take({option: value})

    def take(self, options: Json) -> None:
        """None leaves an option out."""
        chosen = {**self.options, **options}
        self.options = {name: value for name, value in chosen.items() if value is not None}


@dataclass(frozen=True)
class GameBoard:
    # The upper part of the referee's screen.
    board: Callable[[Desk], ft.Control] = standard.board
    # The referee's questions, beneath the news.
    questions: Callable[[Desk], ft.Control] = standard.questions
    # The top of a player's sheet, in place of their aside prompts.
    player: Callable[[Desk, PlayerId], ft.Control] | None = None
    # Beneath the players at set-up, for options that are more than a switch or a number.
    setup: Callable[[Draft], ft.Control] | None = None
    # Those of its options that "The same players" brings back together, unless one has been chosen already.
    keeps: Sequence[str] = ()
    # Added to the end screen.
    ending: Callable[[Desk], ft.Control | None] | None = None
    # The sheet that "End the game" opens, in place of asking who won.
    finishing: Sheet | None = None
    # What a key of a keyboard does, such as "7" or "ENTER". If it gives nothing, the key does as in any game.
    key_action: Callable[[Desk, str], Action | None] | None = None
    # In place of the bar, the board and the questions, unless it gives None. Its desk has the whole screen's room.
    # It has to offer undo itself, and `Desk.leave_whole_screen` as the way to everything else.
    whole_screen: Callable[[Desk], ft.Control | None] | None = None
    # Refuses, at Start, a set-up that the rules would take but that these players could not play.
    check: Callable[[Draft], None] | None = None


@cache
def module_named(package: str, *ids: str) -> ModuleType | None:
    """The package's module for the first of these ids that has one."""
    modules = (f"{package}.{id.lower().replace('-', '_')}" for id in ids if id)
    found = next(filter(find_spec, modules), None)
    return import_module(found) if found else None


def board_of(about: About) -> GameBoard:
    module = module_named(__name__, about.id, about.family.id if about.family else "")
    return module.BOARD if module else GameBoard()
