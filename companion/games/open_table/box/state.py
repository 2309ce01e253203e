"""What the sealed box remembers."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.model import Model, Names, Natural, PlayerId
from companion.games.open_table.texts import TypedText

# What a question in the sealed box takes as an answer, and how the answers open.
Takes = Literal["text", "number", "player"]
Opens = Literal["together", "tally", "referee"]
# An answer: a text, a number, or a player's id.
Said = int | str
Seconds = Annotated[int, Field(ge=1, le=3600)]

# A longer answer is read by itself, and not within a sentence or beside others.
LONGEST_BRIEF = 40


def shown(said: Said, takes: Takes, names: Names) -> Said:
    """The answer, with a name in place of a player's id."""
    return names[str(said)] if takes == "player" else said


def is_brief(said: Said) -> bool:
    return isinstance(said, int) or (len(said) <= LONGEST_BRIEF and "\n" not in said)


class Question(Model):
    """What an `ask` move says, and what a set-up saves of one."""

    question: TypedText | None = None
    takes: Takes = "text"
    opens: Opens = "together"
    seconds: Seconds | None = None  # of its timer


class Box(Model):
    question: str | None
    takes: Takes
    opens: Opens
    seconds: Seconds | None = None
    sealed: bool = True
    # None is an abstention. All are emptied when it opens as a tally.
    answers: dict[PlayerId, Said | None] = {}
    tally: list[tuple[Said, int]] = []
    abstained: Natural = 0  # counted when it opens

    @property
    def would_give_away(self) -> bool:
        """Abstentions count here, since nobody sees who abstained, and a refusal must not tell."""
        return self.opens == "tally" and len(self.answers) == 1
