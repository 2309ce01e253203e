"""What an open table remembers, and what can be read off it."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from companion.engine.chance import Device, Value
from companion.engine.errors import Malformed, Refusal, require
from companion.engine.game import Game, Player
from companion.engine.messages import listed, message
from companion.engine.model import Figure, Model, Name, Names, PlayerId
from companion.engine.names import name_key, quoted, single_line
from companion.engine.options import Options

# What a question in the sealed box takes as an answer, and how the answers open.
Takes = Literal["text", "number", "player"]
Opens = Literal["together", "tally", "referee"]
# An answer: a text, a number, or a player's id.
Said = int | str

MOST_COUNTERS = 8
LONGEST_TEXT = 200


def _clean(text: str) -> str:
    line = single_line(text)
    if len(line) > LONGEST_TEXT or not name_key(line):
        raise Malformed(message("A question or an answer has 1 to {most} characters.", most=LONGEST_TEXT))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Malformed(message("That text holds a character that cannot be shown."))
    return line


TypedText = Annotated[str, AfterValidator(_clean)]


def shown(said: Said, takes: Takes, names: Names) -> Said:
    """The answer, with a name in place of a player's id."""
    return names[str(said)] if takes == "player" else said


class Counter(Model):
    name: Name
    start: Figure = 0
    out_at_zero: bool = False


class OpenTableOptions(Options):
    name: Name | None = None  # of the game on the table
    counters: Annotated[list[Counter], Field(max_length=MOST_COUNTERS)] = Field(
        default_factory=lambda: [Counter(name="Score")]
    )
    turn_marker: bool = False

    def check(self) -> None:
        names = [name_key(counter.name) for counter in self.counters]
        require(len(set(names)) == len(names), message("Two counters have the same name. Tell them apart."))
        for counter in self.counters:
            why = message("{counter} puts a player out at zero, so it starts at 1 or more.", counter=counter.name)
            require(counter.start > 0 or not counter.out_at_zero, why)


class Scorer(Player):
    counters: dict[str, int] = {}


class Draw(Model):
    device: Device
    by: PlayerId | None
    value: Value | None = None  # None only within the move that makes it


class Box(Model):
    question: str | None
    takes: Takes
    opens: Opens
    sealed: bool = True
    answers: dict[PlayerId, Said] = {}  # emptied when it opens as a tally
    tally: list[tuple[Said, int]] = []


class Tabletop(Game[Scorer]):
    options: OpenTableOptions
    box: Box | None = None
    draw: Draw | None = None  # the last one
    draws: dict[Device, int] = {}  # how many each device has made

    def counter(self, name: str | None) -> Counter:
        """The first one, if none is named."""
        counters = self.options.counters
        require(counters, message("This table has no counters."))
        for counter in counters:
            if name is None or name_key(counter.name) == name_key(name):
                return counter
        known = listed(counter.name for counter in counters)
        raise Refusal(message("There is no counter called {name}, only {known}.", name=quoted(name), known=known))

    def spent(self, player: PlayerId) -> list[Counter]:
        """The counters that have put this player out."""
        held = self.players[player].counters
        return [counter for counter in self.options.counters if counter.out_at_zero and not held[counter.name]]

    @property
    def sealed_box(self) -> Box:
        if self.box is None or not self.box.sealed:
            raise Refusal(message("No question is waiting for answers."))
        return self.box

    @property
    def awaited(self) -> list[PlayerId]:
        """Those who have yet to hand in an answer."""
        box = self.box
        return [player for player in self.still_in if player not in box.answers] if box and box.sealed else []
