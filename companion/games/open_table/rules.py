"""The state of an open table, and the rules that several moves share."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from companion.engine.chance import VERBS, Device, Request, Value
from companion.engine.corrections import GiveTurn
from companion.engine.errors import Refusal, require
from companion.engine.events import Event
from companion.engine.game import Game, Player
from companion.engine.model import LARGEST_FIGURE, Figure, Model, Name, Names, PlayerId
from companion.engine.moves import Move
from companion.engine.names import name_key, quoted
from companion.engine.options import Options
from companion.engine.words import listed
from companion.games.open_table.box import Answered, Box, Emptied, Opened, Tallied, tallied

MOST_COUNTERS = 8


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
        require(len(set(names)) == len(names), "Two counters have the same name. Tell them apart.")
        for counter in self.counters:
            fit = counter.start > 0 or not counter.out_at_zero
            require(fit, f"{counter.name} puts a player out at zero, so it starts at 1 or more.")


class Scorer(Player):
    counters: dict[str, int] = {}


class Draw(Model):
    device: Device
    by: PlayerId | None
    value: Value | None = None  # None only within the move that makes it


class SetOut(Event):
    kind, tone = "open-table.set-out", "instruction"
    counters: list[Counter]

    def words(self, name: Names) -> str:
        return f"Everyone starts with {listed(f'{counter.start} {counter.name}' for counter in self.counters)}."


class Drew(Event):
    kind, tone = "open-table.drew", "headline"
    device: Device
    by: PlayerId | None
    value: Value

    def words(self, name: Names) -> str:
        face = str(self.value).title()
        return (
            f"{name[self.by]} {str(VERBS[self.device]).lower()}s {face}"
            if self.by
            else f"The {self.device} shows {face}"
        )


class TableRules(Game[Scorer]):
    has_secrets = True

    options: OpenTableOptions
    box: Box | None = None
    draw: Draw | None = None
    draws: dict[Device, int] = {}

    def begin(self) -> None:
        self.options.check()
        for player in self.players:
            self.welcome(player)
        if self.options.counters:
            self.tell(SetOut(counters=self.options.counters))
        if not self.options.turn_marker:
            self.turn = None

    def judge(self) -> None:
        super().judge()
        if self.box and self.box.sealed:
            self.box.answers = {player: said for player, said in self.box.answers.items() if player in self.still_in}
            if not self.awaited:
                self.open_box()

    def end(self, winners: Iterable[PlayerId], stopped: bool = False) -> None:
        # The end opens every secret, so what was never opened goes first.
        if self.box and self.box.sealed:
            self.empty_box()
        super().end(winners, stopped)

    # Counters

    def counter(self, name: str | None) -> Counter:
        """The first one, if none is named."""
        counters = self.options.counters
        require(counters, "This table has no counters.")
        for counter in counters:
            if name is None or name_key(counter.name) == name_key(name):
                return counter
        raise Refusal(f"There is no counter called {quoted(name)}, only {listed(one.name for one in counters)}.")

    def spent(self, player: PlayerId) -> list[Counter]:
        """The counters that have put this player out."""
        held = self.players[player].counters
        return [counter for counter in self.options.counters if counter.out_at_zero and not held[counter.name]]

    def change(self, player: PlayerId, counter: str, by: int) -> None:
        self.players[player].counters[counter] += by
        if self.spent(player) and not self.players[player].out:
            self.knock_out(player, None)
            if self.turn == player:
                self.pass_turn()

    # Chance

    def requests(self) -> Sequence[Request]:
        if self.draw is None or self.draw.value is not None:
            return ()
        # Not labelled by the player, or undoing and drawing in another name would buy a second try.
        return [Request(self.draw.device, self.draw.device, self.draws[self.draw.device])]

    def on_chance(self, request: Request, value: Value) -> None:
        assert self.draw is not None
        self.draw.value = value
        self.tell(Drew(device=self.draw.device, by=self.draw.by, value=value))

    # The box

    @property
    def sealed_box(self) -> Box:
        if self.box is None or not self.box.sealed:
            raise Refusal("No question is waiting for answers.")
        return self.box

    @property
    def awaited(self) -> list[PlayerId]:
        box = self.box
        return [player for player in self.still_in if player not in box.answers] if box and box.sealed else []

    def open_box(self) -> None:
        box = self.sealed_box
        box.sealed = False
        if box.opens == "tally":
            box.tally, box.answers = tallied(box.answers.values()), {}
        leaders = [row for row in box.tally if row[1] == box.tally[0][1]]
        self.tell(Opened(opens=box.opens, takes=box.takes, leader=leaders[0] if len(leaders) == 1 else None))
        for said, count in box.tally:
            self.tell(Tallied(takes=box.takes, said=said, count=count))
        audience: list[PlayerId] | None = [] if box.opens == "referee" else None
        for player in self.in_seat_order(box.answers):
            self.tell(Answered(player=player, takes=box.takes, said=box.answers[player], audience=audience))

    def empty_box(self) -> None:
        self.box = None
        self.tell(Emptied())

    # Corrections

    @property
    def adjustable(self) -> dict[str, str]:  # type: ignore[override]
        return {counter.name: counter.name for counter in self.options.counters}

    def check_correction(self, correction: Move) -> None:
        if isinstance(correction, GiveTurn):
            self.require_marker()

    def require_marker(self) -> None:
        require(self.options.turn_marker, "This table has no turn marker.")

    def figure(self, player: PlayerId, figure: str) -> int:
        return self.players[player].counters[figure]

    def public_figure(self, player: PlayerId, figure: str) -> int:
        return self.figure(player, figure)

    def lowest(self, figure: str) -> int:
        return 0 if self.counter(figure).out_at_zero else -LARGEST_FIGURE

    def adjust(self, player: PlayerId, figure: str, by: int) -> None:
        was_spent = self.spent(player)
        self.change(player, figure, by)
        if was_spent and not self.spent(player) and not self.players[player].left:
            self.bring_back(player)

    def bring_back(self, player: PlayerId) -> None:
        super().bring_back(player)
        for counter in self.spent(player):
            self.players[player].counters[counter.name] = 1

    def welcome(self, player: PlayerId) -> None:
        seated = self.players[player]
        seated.counters = seated.counters or {counter.name: counter.start for counter in self.options.counters}
        self.bring_back(player)
