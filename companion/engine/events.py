"""What happened, as data. An event holds player ids and is put into words only when it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict

from companion.engine.messages import Message, Part, Text, listed, message, plural
from companion.engine.model import IS_PLAYER, Json, Names, PlayerId
from companion.engine.moments import Moment

# A headline is the result, an instruction says what to do on the table, and a note is said in passing.
# Those three stay above the next question. The rest goes to the log alone.
Tone = Literal["headline", "instruction", "note", "log"]
Cue = Literal["out", "win"]
# An ending that is the same for everyone, and that nobody wins.
Shared = Literal["draw", "lost"]
Result = Literal["won", "draw", "lost", "abandoned"]

_KINDS: dict[str, type["Event"]] = {}


@dataclass(frozen=True)
class Line:
    text: Text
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
    # In a move that runs on by itself, what came before this is no longer news.
    opens_news: ClassVar[bool] = False
    # Only its audience ever reads it: no manager does, and the end of the game does not open it.
    stays_secret: ClassVar[bool] = False
    # Its parts are the event's own fields, with names in place of players' ids.
    says: ClassVar[Message]

    # None is everybody. A list is those players and the manager, until the game ends.
    audience: list[PlayerId] | None = None

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        if "kind" in vars(cls) and _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two events are stored as {cls.kind!r}")

    def sentence(self, names: Names) -> Message:
        """For an event that chooses among messages, or has a part that is not a field as it stands."""
        return self.says

    def words(self, names: Names, /) -> Text:
        return self.sentence(names).given(self.parts(names))

    def parts(self, names: Names) -> dict[str, Part]:
        parts: dict[str, Part] = {field: value for field, value in self if isinstance(value, str | int)}
        for field in _player_fields(type(self)):
            if isinstance(value := getattr(self, field), str):
                parts[field] = names[value]
            elif isinstance(value, list) and all(isinstance(player, str) for player in value):
                parts[field] = listed(names[player] for player in value)
        return parts

    def moments(self, names: Names) -> Sequence[Moment]:
        """How a public event is shown to the room as it happens."""
        if self.tone != "headline":
            return ()
        fields = (getattr(self, field) for field in _player_fields(type(self)))
        about = [value for value in fields if isinstance(value, str)][:1]
        return [Moment(self.cue or "news", self.words(names), players=about)]

    def concerns(self, viewer: str) -> bool:
        """Is it news for this viewer? An instruction is none to a player who cannot follow it."""
        return True

    def line(self, names: Names) -> Line:
        return Line(self.words(names), self.tone, self.audience is not None)

    def stored(self) -> Json:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


@cache
def _player_fields(shape: type[Event]) -> list[str]:
    def holds_a_player(annotation: object) -> bool:
        return annotation == IS_PLAYER or any(map(holds_a_player, get_args(annotation)))

    fields = shape.model_fields.items()
    return [name for name, field in fields if name != "audience" and holds_a_player(field.rebuild_annotation())]


def read_event(stored: Json) -> Event:
    return _KINDS[stored["kind"]].model_validate(stored)


class Began(Event):
    kind, tone = "began", "log"
    says = message("{players} sit down.")
    players: list[PlayerId]


class WentOut(Event):
    kind, tone, cue = "went-out", "headline", "out"
    says = message("{player} is out")
    player: PlayerId
    killer: PlayerId | None = None
    announced: bool = False  # another event has said so, and only the log says it again

    def concerns(self, viewer: str) -> bool:
        return not self.announced

    def moments(self, names: Names) -> Sequence[Moment]:
        return () if self.announced else super().moments(names)


class Ended(Event):
    kind, tone, cue = "ended", "log", "win"
    reveals = True
    winners: list[PlayerId]
    shared: Shared | None = None

    def sentence(self, names: Names) -> Message:
        return verdict([names[player] for player in self.winners], self.shared)

    def moments(self, names: Names) -> Sequence[Moment]:
        if self.shared:
            return [Moment("news", self.words(names), seconds=3)]
        return [Moment("win", self.words(names), players=self.winners, seconds=3)] if self.winners else ()


def verdict(winners: Sequence[str], result: Result | None = None) -> Message:
    if result == "draw":
        return message("The game is a draw")
    if result == "lost":
        return message("Everyone loses together")
    if not winners:
        return message("The game ended with no winner")
    return plural("{winners} wins", "{winners} win", len(winners), winners=listed(winners))
