"""What an open table remembers, and what can be read off it."""

from collections.abc import Sized
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.chance import Device, Value
from companion.engine.errors import Refusal, require
from companion.engine.game import Game, Player
from companion.engine.messages import Text, listed, message
from companion.engine.model import Figure, Model, Name, PlayerId
from companion.engine.names import name_key, quoted
from companion.engine.options import Options
from companion.games.open_table.box.state import Box, Question
from companion.games.open_table.deals.plan import DealPlan
from companion.games.open_table.deals.state import Secrets

MOST_COUNTERS = 8
_SCORE = message("Score")
# The one counter of a table whose set-up names none.
USUAL_COUNTER = str(_SCORE)


def counter_words(name: str, among: Sized) -> Text:
    """The usual counter is read in the viewer's language. Any other was named by somebody."""
    return _SCORE if name == USUAL_COUNTER and len(among) == 1 else name


class Counter(Model):
    name: Name
    start: Figure = 0
    out_at_zero: bool = False
    out_at: Figure | None = None  # an upper limit, which puts a player out in the same way

    def stopped(self, value: int) -> int:
        """This value, or the limit that it has passed."""
        value = max(value, 0) if self.out_at_zero else value
        return value if self.out_at is None else min(value, self.out_at)

    def puts_out(self, value: int) -> bool:
        return value == self.out_at or (self.out_at_zero and not value)


class OpenTableOptions(Options):
    name: Name | None = None  # of the game on the table
    counters: Annotated[list[Counter], Field(max_length=MOST_COUNTERS)] = Field(
        default_factory=lambda: [Counter(name=USUAL_COUNTER)]
    )
    turn_marker: bool = False
    question: Question | None = None  # which the screens offer to ask in one tap
    deal: DealPlan | None = None  # which the screens offer to deal in one tap
    lowest_wins: bool = False  # by the first counter
    ends_at: Figure | None = None  # once the sheet's round is complete and a first counter has reached this
    # Only what the screens lead with: every move is legal in every layout.
    layout: Literal["counters", "sheet", "life"] = "counters"

    def check(self) -> None:
        if self.deal:
            self.deal.check_whole()
        names = [name_key(counter.name) for counter in self.counters]
        require(len(set(names)) == len(names), message("Two counters have the same name. Tell them apart."))
        for counter in self.counters:
            why = message(
                "{counter} puts a player out at zero, so it starts at 1 or more.",
                counter=counter_words(counter.name, names),
            )
            require(counter.start > 0 or not counter.out_at_zero, why)
            if counter.out_at is not None:
                why = message(
                    "{counter} puts a player out at {limit}, so it starts below that.",
                    counter=counter_words(counter.name, names),
                )
                require(counter.start < counter.out_at, why.given({"limit": counter.out_at}))


class Scorer(Player):
    counters: dict[str, int] = {}
    cells: list[int] = []  # their column of the score sheet, from round 1, which never has a gap


class Draw(Model):
    device: Device
    by: PlayerId | None
    value: Value | None = None  # None only within the move that makes it


class Tabletop(Game[Scorer]):
    options: OpenTableOptions
    box: Box | None = None
    secrets: Secrets = Field(default_factory=Secrets)
    last_question: Question | None = None  # which outlasts its box, so that it can be asked again
    questions_asked: int = 0
    draw: Draw | None = None  # the last one
    draws: dict[Device, int] = {}  # how many each device has made

    def counter(self, name: str | None) -> Counter:
        """The first one, if none is named."""
        counters = self.options.counters
        require(counters, message("This table has no counters."))
        for counter in counters:
            if name is None or name_key(counter.name) == name_key(name):
                return counter
        known = listed(counter_words(counter.name, counters) for counter in counters)
        raise Refusal(message("There is no counter called {name}, only {known}.", name=quoted(name), known=known))

    def spent(self, player: PlayerId) -> list[Counter]:
        """The counters that have put this player out."""
        held = self.players[player].counters
        return [counter for counter in self.options.counters if counter.puts_out(held[counter.name])]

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
