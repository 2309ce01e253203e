"""The sealed box: a question, the answers in it, and what opening it shows."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator

from companion.engine.errors import Malformed
from companion.engine.events import Event
from companion.engine.model import Model, Names, PlayerId
from companion.engine.names import name_key, single_line

Takes = Literal["text", "number", "player"]
Opens = Literal["together", "tally", "referee"]
# A text, a number, or a player's id.
Said = int | str

LONGEST_TEXT = 200
HOW: dict[Opens, str] = {
    "together": "The answers open all together.",
    "tally": "The answers open as an anonymous tally.",
    "referee": "The answers open to the referee alone.",
}


def _clean(text: str) -> str:
    line = single_line(text)
    if len(line) > LONGEST_TEXT or not name_key(line):
        raise Malformed(f"A question or an answer has 1 to {LONGEST_TEXT} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Malformed("That text holds a character that cannot be shown.")
    return line


Text = Annotated[str, AfterValidator(_clean)]


def shown(said: Said, takes: Takes, name: Names) -> Said:
    return name[str(said)] if takes == "player" else said


def tallied(answers: Iterable[Said]) -> list[tuple[Said, int]]:
    """Most first. Neither the order nor the spelling kept depends on who answered, or when."""
    alike: dict[Said, list[Said]] = {}
    for said in sorted(answers):
        alike.setdefault(name_key(said) if isinstance(said, str) else said, []).append(said)
    return sorted(((same[0], len(same)) for same in alike.values()), key=lambda row: -row[1])


class Box(Model):
    question: str | None
    takes: Takes
    opens: Opens
    sealed: bool = True
    answers: dict[PlayerId, Said] = {}  # emptied when it opens as a tally
    tally: list[tuple[Said, int]] = []


class Posed(Event):
    kind, tone = "open-table.posed", "instruction"
    question: str | None
    takes: Takes
    opens: Opens

    def words(self, name: Names) -> str:
        what = {"text": "an answer", "number": "a number", "player": "a player's name"}[self.takes]
        asked = f"“{self.question}” " if self.question else ""
        return f"{asked}Everyone, hand in {what}. {HOW[self.opens]}"


class HandedIn(Event):
    # It never holds the answer, because the end of a game shows every event to everybody.
    kind, tone = "open-table.handed-in", "log"
    player: PlayerId

    def words(self, name: Names) -> str:
        return f"{name[self.player]} hands in an answer."


class Opened(Event):
    kind, tone = "open-table.opened", "headline"
    reveals = True
    opens: Opens
    takes: Takes
    leader: tuple[Said, int] | None = None  # of a tally, unless it is tied

    def words(self, name: Names) -> str:
        if self.leader:
            return f"The box is open: {shown(self.leader[0], self.takes, name)} has the most, with {self.leader[1]}"
        return "The box is open to the referee" if self.opens == "referee" else "The box is open"


class Answered(Event):
    # The board shows the answers, as it does a tally.
    kind, tone = "open-table.answered", "log"
    player: PlayerId
    takes: Takes
    said: Said

    def words(self, name: Names) -> str:
        return f"{name[self.player]}: {shown(self.said, self.takes, name)}"


class Tallied(Event):
    kind, tone = "open-table.tallied", "log"
    takes: Takes
    said: Said
    count: int

    def words(self, name: Names) -> str:
        return f"{self.count} for {shown(self.said, self.takes, name)}"


class Cleared(Event):
    kind = "open-table.cleared"

    def words(self, name: Names) -> str:
        return "The box is put away."


class Emptied(Event):
    kind = "open-table.emptied"

    def words(self, name: Names) -> str:
        return "The box is emptied, and nobody sees the answers."
