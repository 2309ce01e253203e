"""What another set of Munchkin adds to the questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.engine.model import PlayerId
from companion.engine.prompts import Answer, Prompt


@dataclass(frozen=True)
class Extras:
    # Put to its owner and the referee in place of the fight's questions.
    interruption: Prompt | None = None
    in_a_fight: Sequence[Answer] = ()
    on_the_sheet: Mapping[PlayerId, Sequence[Answer]] = field(default_factory=dict)
    # Behind "More" on the phones of those who may give them.
    rare: Sequence[Answer] = ()
