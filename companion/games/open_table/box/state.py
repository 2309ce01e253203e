"""What the sealed box remembers."""

from typing import Literal

from companion.engine.model import Model, Names, PlayerId
from companion.games.open_table.texts import TypedText

# What a question in the sealed box takes as an answer, and how the answers open.
Takes = Literal["text", "number", "player"]
Opens = Literal["together", "tally", "referee"]
# An answer: a text, a number, or a player's id.
Said = int | str


def shown(said: Said, takes: Takes, names: Names) -> Said:
    """The answer, with a name in place of a player's id."""
    return names[str(said)] if takes == "player" else said


class Question(Model):
    """What an `ask` move says, and what a set-up saves of one."""

    question: TypedText | None = None
    takes: Takes = "text"
    opens: Opens = "together"


class Box(Model):
    question: str | None
    takes: Takes
    opens: Opens
    sealed: bool = True
    answers: dict[PlayerId, Said] = {}  # emptied when it opens as a tally
    tally: list[tuple[Said, int]] = []
