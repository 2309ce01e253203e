"""The archive's shapes, and reading them from a file."""

import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import IO, Annotated, Any, Literal

from pydantic import AfterValidator, Field

from companion.engine.errors import Malformed
from companion.engine.game import AnyGame
from companion.engine.messages import message
from companion.engine.model import Json, Model, Name, parse_json, read
from companion.engine.play import restore
from companion.engine.soundness import LARGEST_COUNT
from companion.games import GAMES
from companion.storage.exchange.json_stream import JsonStream, NotJson, TooLong
from companion.storage.records.roster import LAST_COLOUR

FORMAT = "companion-archive"
VERSION = 2
LARGEST_ARCHIVE = 512 * 2**20
# The columns that hold JSON as text, which the archive holds as JSON.
NESTED = {"options", "state"}


def _in_seat_order(state: Json) -> Json:
    """Seat order is the order of the keys, which a JSON tool may have changed."""
    if isinstance(players := state.get("players"), dict):
        order = state.get("seat_order")
        if not (isinstance(order, list) and sorted(map(str, order)) == sorted(players)):
            order = sorted(players, key=lambda player: (len(player), player))
        state["players"] = {player: players[str(player)] for player in order}
    return state


def _in_utc(text: str) -> str:
    """Times are compared as text, so they are all spelled one way."""
    try:
        at = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(message("should be a time such as 2026-03-01T20:15:00+00:00")) from None
    if at.tzinfo is None or not 1970 <= at.year <= 2998:
        raise ValueError(message("should be a time from 1970 to 2998, with its zone"))
    return at.astimezone(UTC).isoformat(timespec="microseconds")


Time = Annotated[str, AfterValidator(_in_utc)]
Id = Annotated[str, Field(min_length=1, max_length=400)]
Code = Annotated[str, Field(pattern=r"^[0-9A-Z]{1,12}$")]
Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Number = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]


class PersonEntry(Model):
    id: Id
    name: Name
    colour: Annotated[int, Field(ge=0, le=LAST_COLOUR)]
    archived: bool
    added_at: Time
    played_at: Time | None
    aliases: list[Id]


class GuestEntry(Model):
    person_id: Id
    joined_at: Time
    is_host: bool


class NightEntry(Model):
    id: Id
    code: Code
    started_at: Time
    ended_at: Time | None
    door_open: bool
    guests: list[GuestEntry]


class SeatEntry(Model):
    player: str
    person_id: Id
    name: Name


class SeedEntry(Model):
    value: Hex
    hash: Hex
    labels: list[str]


class NoticeEntry(Model):
    kind: Literal["notice"]
    about: Literal["claimed", "freed", "vacated", "shown", "opened", "undone", "exported"]
    player: str | None = None
    noun: str = ""
    round: int
    at: Time
    steps: Number | None = None


class StepEntry(Model):
    number: Number
    parent: Number | None
    actor: str
    at: Time
    move: Json
    owner: str | None
    noun: str
    hidden: bool
    answered: list[str]
    events: list[Json]
    version: Annotated[int, Field(ge=1)]
    state: Annotated[Json, AfterValidator(_in_seat_order)]

    @property
    def stored_state(self) -> str:
        return json.dumps(self.state, separators=(",", ":"), ensure_ascii=False)


class GameEntry(Model):
    id: Id
    code: Code
    rule_set: str
    options: Json
    status: Literal["live", "finished", "abandoned"]
    head: Number
    started_at: Time
    played_at: Time
    deleted_at: Time | None
    night_id: Id | None = None
    notices: list[NoticeEntry]
    seats: list[SeatEntry]
    seeds: Annotated[list[SeedEntry], Field(min_length=1)]
    steps: Annotated[list[StepEntry], Field(min_length=1)]

    @cached_property
    def stored_options(self) -> str:
        return json.dumps(self.options)

    @property
    def ended_at(self) -> str:
        """As `journal.ended_at` gives it for a game that is stored."""
        step = self.steps[self.head]
        while step.parent is not None and self.steps[step.parent].state.get("outcome") is not None:
            step = self.steps[step.parent]
        return step.at

    def state(self, number: int) -> AnyGame:
        step = self.steps[number]
        return restore(GAMES[self.rule_set], step.stored_state, step.version, self.stored_options)


class _Rest(Model):
    format: str
    version: int
    people: list[PersonEntry]
    shelves: dict[str, dict[str, Any]]
    nights: list[NightEntry] = []  # version 1 has none


@dataclass(frozen=True)
class Archive:
    people: Sequence[PersonEntry]
    games: Iterable[GameEntry]  # as often as wanted
    settings: dict[str, dict[str, Any]]  # by group and name
    nights: Sequence[NightEntry] = ()


class _PackedGames:
    """Only one at a time is unpacked. A game's steps are so alike that together they take very little room."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._packed = [zlib.compress(text.encode(), 1) for text in texts]

    def __iter__(self) -> Iterator[GameEntry]:
        for place, packed in enumerate(self._packed, 1):
            yield read(
                GameEntry, parse_json(zlib.decompress(packed)), message("The archive's game {place}", place=place)
            )


def read_shapes(source: bytes | IO[bytes]) -> Archive:
    """The archive as it is written, without asking whether it makes sense. A game's shape is checked as it is read."""
    try:
        whole = _top_level(JsonStream(io.BytesIO(source) if isinstance(source, bytes) else source, LARGEST_ARCHIVE))
    except TooLong:
        raise Malformed(message("An archive is at most {most} MB.", most=LARGEST_ARCHIVE // 2**20)) from None
    except NotJson as fault:
        raise Malformed(
            message("This is not a whole Companion archive: it is cut short or not JSON ({place}).", place=fault.place)
        ) from None
    except (ValueError, RecursionError):
        raise Malformed(message("This is not a whole Companion archive: it cannot be read as JSON in UTF-8.")) from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Malformed(message("This is not a Companion archive. A list of players is imported under Players."))
    if isinstance(version := whole.get("version"), int) and version > VERSION:
        raise Malformed(message("A newer Companion wrote this archive. Update Companion to read it."))
    games = whole.pop("games", None)
    rest = read(_Rest, whole, message("The archive"))
    if rest.version < 1 or not isinstance(games, _PackedGames):
        raise Malformed(
            message('The archive needs "version" to be 1 to {version}, and a list of "games".', version=VERSION)
        )
    return Archive(rest.people, games, rest.shelves, rest.nights)


def _top_level(stream: JsonStream) -> Any:
    def member(key: str) -> Any:
        if key == "games" and stream.peek() == "[":
            return _PackedGames(stream.value()[1] for _ in stream.items())
        return stream.value()[0]

    whole = {key: member(key) for key in stream.keys()} if stream.peek() == "{" else stream.value()[0]  # noqa: SIM118
    stream.expect("")
    return whole
