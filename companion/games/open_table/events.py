"""What happens at an open table. A counter's value is given as typed, so a minus is a hyphen."""

from companion.engine.chance import Device, Value, face_words
from companion.engine.events import Event
from companion.engine.messages import Message, listed, message
from companion.engine.model import Names, PlayerId
from companion.games.open_table.state import Counter, counter_words


class SetOut(Event):
    kind, tone = "open-table.set-out", "instruction"
    counters: list[Counter]

    def sentence(self, names: Names) -> Message:
        starts = (
            message("{start} {counter}", start=str(each.start), counter=counter_words(each.name, self.counters))
            for each in self.counters
        )
        return message("Everyone starts with {counters}.", counters=listed(starts))


class Counted(Event):
    # Logged only, so that scoring leaves the box's answers or the last roll on screen.
    kind, tone = "open-table.counted", "log"
    player: PlayerId
    counter: str
    by: int
    now: int
    own: bool = False  # somebody gave one of several counters the usual one's name

    def sentence(self, names: Names) -> Message:
        counter = self.counter if self.own else counter_words(self.counter, [self.counter])
        return message("{player}'s {counter} {by:+}, to {now}.", now=str(self.now), counter=counter)


class TurnPassed(Event):
    kind, tone = "open-table.turn-passed", "headline"
    says = message("{player}'s turn")
    player: PlayerId


class Drew(Event):
    kind, tone = "open-table.drew", "headline"
    device: Device
    by: PlayerId | None
    value: Value

    def sentence(self, names: Names) -> Message:
        by_a_player, by_the_table = {
            "coin": (message("{by} flips {face}"), message("The coin shows {face}")),
            "spinner": (message("{by} spins {face}"), message("The spinner shows {face}")),
            "die": (message("{by} rolls {face}"), message("The die shows {face}")),
        }[self.device]
        return (by_a_player if self.by else by_the_table).given({"face": face_words(self.value)})
