"""What happened, as data. An event holds player ids and is put into words only when it is shown."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from companion.engine.model import Json, Names, PlayerId
from companion.engine.words import listed

# A headline is the result, an instruction says what to do on the table, and a note is said in passing.
# Those three stay above the next question. The rest goes to the log alone.
Tone = Literal["headline", "instruction", "note", "log"]
Cue = Literal["out", "win"]

_KINDS: dict[str, type["Event"]] = {}


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone = "note"
    secret: bool = False


class Event(BaseModel):
    model_config = ConfigDict(defer_build=True, frozen=True)

    # The stored name: permanent, and unique among all games.
    kind: ClassVar[str]
    tone: ClassVar[Tone] = "note"
    cue: ClassVar[Cue | None] = None
    # Undoing it takes back something that people have seen, so the table is told.
    reveals: ClassVar[bool] = False

    # None is everybody. A list is those players and the manager, until the game ends.
    audience: list[PlayerId] | None = None

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        if "kind" in vars(cls) and _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two events are stored as {cls.kind!r}")

    def words(self, name: Names) -> str:
        raise NotImplementedError

    def concerns(self, viewer: str) -> bool:
        """Is it news for this viewer? An instruction is none to a player who cannot follow it."""
        return True

    def line(self, name: Names) -> Line:
        return Line(self.words(name), self.tone, self.audience is not None)

    def stored(self) -> Json:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


def read_event(stored: Json) -> Event:
    return _KINDS[stored["kind"]].model_validate(stored)


class Began(Event):
    kind, tone = "began", "log"
    players: list[PlayerId]

    def words(self, name: Names) -> str:
        return f"{listed(name[player] for player in self.players)} sit down."


class WentOut(Event):
    kind, tone, cue = "went-out", "headline", "out"
    player: PlayerId
    killer: PlayerId | None = None

    def words(self, name: Names) -> str:
        return f"{name[self.player]} is out"


class Ended(Event):
    kind, tone, cue = "ended", "log", "win"
    reveals = True
    winners: list[PlayerId]

    def words(self, name: Names) -> str:
        return verdict([name[player] for player in self.winners])


def verdict(winners: list[str]) -> str:
    if not winners:
        return "The game ended with no winner"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
