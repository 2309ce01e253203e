"""What is written on the score sheet. It goes to the log alone, since the sheet itself shows it."""

from companion.engine.events import Event
from companion.engine.messages import Message, message, plural
from companion.engine.model import Names, PlayerId


class Scored(Event):
    kind, tone = "open-table.scored", "log"
    player: PlayerId
    round: int
    value: int
    was: int | None = None  # if the cell had been written already
    total: int

    def sentence(self, names: Names) -> Message:
        if self.was is None:
            return message("{player} scores {value} in round {round}, and has {total}.")
        return message("{player}'s score in round {round} is corrected from {was} to {value}, which makes {total}.")


class CaughtUp(Event):
    kind, tone = "open-table.caught-up", "log"
    player: PlayerId
    rounds: int

    def sentence(self, names: Names) -> Message:
        return plural(
            "{player} gets 0 for {count} missed round.", "{player} gets 0 for {count} missed rounds.", self.rounds
        )
