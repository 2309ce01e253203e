"""What a file says of its people."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.messages import Text, message
from companion.storage.exchange.sheets import Column


@dataclass(frozen=True)
class Entry:
    place: Text
    name: str
    # Two entries with one name are two people if these differ.
    outside_id: str = ""
    # A sentence, if this is nobody for the roster.
    left_out: Text = ""


@dataclass(frozen=True)
class Listing:
    entries: Sequence[Entry]
    notes: Sequence[Text] = ()  # on what was skipped or ignored
    # For a table of several columns: all of them, and the numbers of those that gave the names.
    columns: Sequence[Column] = ()
    used: Sequence[int] = ()


ANONYMOUS = message("Left out the anonymous placeholder.")
NOT_A_PLAYER = message("Left out a non-player.")
