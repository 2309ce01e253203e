"""Announcements: what is not a move, but what the whole table has a right to know."""

from typing import Literal

from companion.engine.events import Event
from companion.engine.model import Json, Names, PlayerId
from companion.storage.database import now

KEPT = 50

About = Literal["claimed", "freed", "vacated", "shown", "opened", "undone", "exported"]


class Notice(Event):
    kind = "notice"
    about: About
    player: PlayerId | None = None
    noun: str = ""
    round: int
    at: str
    # How many steps the game had by then. This places it in the log, since a clock can be wrong.
    steps: int | None = None

    def words(self, name: Names) -> str:
        who = name.get(self.player or "", "Someone")
        return {
            "exported": "This game has been exported with its secrets.",
            "claimed": f"{who} has joined by phone.",
            "freed": f"The referee has freed {who}'s seat.",
            "vacated": f"The phone in {who}'s seat has left it.",
            "shown": f"The referee is showing the QR code for {who}'s seat.",
            "opened": f"{who}'s seat has been opened on the referee's device.",
            "undone": f"The referee took back {move_label(name, self.player, self.noun)}, which had been seen.",
        }[self.about]


def move_label(names: Names, owner: PlayerId | None, noun: str) -> str:
    return f"{names[owner]}'s {noun}" if owner and owner in names else f"the {noun}"


def with_notice(
    notices: list[Json], steps: int, about: About, player: PlayerId | None, round: int, noun: str = ""
) -> list[Json]:
    notice = Notice(about=about, player=player, noun=noun, round=round, at=now(), steps=steps)
    return [*notices, notice.stored()][-KEPT:]
