"""The guard against slips of the finger. The seat page's script keeps the same rule."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from companion.engine.prompts import SETTLE_SECONDS


@dataclass(frozen=True)
class Repeating:
    """An action on which every tap counts, such as a counter's plus or a key of a keypad."""

    action: Callable[[], object]

    def __call__(self) -> object:
        return self.action()


class SlipGuard:
    """Ignores the second tap of a double tap, and a tap on whatever has only just appeared under the finger."""

    def __init__(self) -> None:
        self._tapped = self._changed = -math.inf

    def admits(self, repeats: bool = False) -> bool:
        # A counter is blocked only by an ordinary tap, which may be what has put it there.
        since = self._tapped if repeats else max(self._tapped, self._changed)
        if monotonic() - since < SETTLE_SECONDS:
            return False
        if not repeats:
            self.note_tap()
        return True

    def note_tap(self) -> None:
        self._tapped = monotonic()

    def note_change(self) -> None:
        self._changed = monotonic()
