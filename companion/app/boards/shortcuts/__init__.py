"""Named sets of options, which the shelf offers in one tap: `shortcuts` in the module named after a game's id.

They are kept apart from the boards, so that Home opens without importing any board.
"""

from collections.abc import Awaitable, Callable, Mapping

from companion.app.boards import module_named
from companion.engine.game import About
from companion.engine.model import Json


def shortcuts_of(about: About) -> Callable[[], Awaitable[Mapping[str, Callable[[], Json]]]] | None:
    module = module_named(__name__, about.id)
    return module.shortcuts if module else None
