"""What a player did in a finished game that may earn an award at the end of the night."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.engine.messages import Text


@dataclass(frozen=True)
class Feat:
    """It is counted over the whole night, and whoever has the most alone gets the title."""

    title: Text  # "Detective"
    words: Callable[[int], Text]  # of the count: "named 3 killers"
    fewest: int = 1  # that are worth an award
