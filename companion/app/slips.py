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
        self._tapped = self._changed = self._drummed = self._overshot = -math.inf

    def admits(self, repeats: bool = False) -> bool:
        # A counter is blocked only by an ordinary tap, which may be what has put it there.
        since = self._tapped if repeats else max(self._tapped, self._changed, self._overshot)
        now = monotonic()
        if now - since < SETTLE_SECONDS:
            # A finger that drums on past a counter's end hits what has taken its place, until it pauses.
            if not repeats and now - self._drummed < SETTLE_SECONDS:
                self._drummed = self._overshot = now
            return False
        if repeats:
            self._drummed, self._overshot = now, -math.inf
        else:
            self.note_tap()
        return True

    def note_tap(self) -> None:
        self._tapped = monotonic()

    def note_change(self) -> None:
        self._changed = monotonic()
