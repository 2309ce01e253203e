"""Announcements: what is not a move, but what the whole table has a right to know."""

from typing import Literal

from companion.engine.events import Event
from companion.engine.messages import Message, Part, message, recalled
from companion.engine.model import Json, Names, PlayerId
from companion.storage.database import now

KEPT = 50

Occasion = Literal["claimed", "freed", "vacated", "shown", "opened", "undone", "exported"]

_SENTENCES: dict[Occasion, Message] = {
    "exported": message("This game has been exported with its secrets."),
    "claimed": message("{player} has joined by phone."),
    "freed": message("The referee has freed {player}'s seat."),
    "vacated": message("The phone in {player}'s seat has left it."),
    "shown": message("The referee is showing the QR code for {player}'s seat."),
    "opened": message("{player}'s seat has been opened on the referee's device."),
    "undone": message("The referee took back {move}, which had been seen."),
}


class Notice(Event):
    kind = "notice"
    about: Occasion
    player: PlayerId | None = None
    noun: str = ""  # of the move that was undone, as a message's id
    round: int
    at: str
    # How many steps the game had by then. This places it in the log, since a clock can be wrong.
    steps: int | None = None

    def sentence(self, names: Names) -> Message:
        return _SENTENCES[self.about]

    def parts(self, names: Names) -> dict[str, Part]:
        """The player may be someone whose joining has been undone."""
        player = names.get(self.player or "") or message("Someone")
        return {"player": player, "move": move_label(names, self.player, self.noun)}


def move_label(names: Names, owner: PlayerId | None, noun_id: str) -> Message:
    if owner and owner in names:
        # Translators: {move} is a noun of any gender, such as "attack" or "roll". "{move} ({player})" will do.
        return message("{player}'s {move}", player=names[owner], move=recalled(noun_id))
    # Translators: {move} is a noun of any gender, such as "attack" or "roll". Leave out the article if it varies.
    return message("the {move}", move=recalled(noun_id))


def with_notice(
    notices: list[Json], steps: int, about: Occasion, player: PlayerId | None, round: int, noun: str = ""
) -> list[Json]:
    notice = Notice(about=about, player=player, noun=noun, round=round, at=now(), steps=steps)
    return [*notices, notice.stored()][-KEPT:]
