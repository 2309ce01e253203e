"""The archive's shapes, and reading one. Nothing gets past `read_archive` that the app could not open."""

import json
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from companion.engine.errors import Malformed, Refusal
from companion.engine.events import read_event
from companion.engine.frames import frame, questions
from companion.engine.game import AnyGame
from companion.engine.model import REFEREE, TABLE, Json, Model, Name, read
from companion.engine.play import restore
from companion.engine.words import name_key, quoted
from companion.games import GAMES
from companion.storage import shelves
from companion.storage.journal import status_of
from companion.storage.roster import LAST_COLOUR

FORMAT = "companion-archive"
VERSION = 1
LARGEST_ARCHIVE = 512 * 2**20

# Well within what SQLite can add up.
_LARGEST_COUNT = 2**31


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
        raise ValueError("should be a time such as 2026-03-01T20:15:00+00:00") from None
    if at.tzinfo is None or not 1970 <= at.year <= 2998:
        raise ValueError("should be a time from 1970 to 2998, with its zone")
    return at.astimezone(UTC).isoformat(timespec="microseconds")


Time = Annotated[str, AfterValidator(_in_utc)]
Id = Annotated[str, Field(min_length=1, max_length=400)]
Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Number = Annotated[int, Field(ge=0, le=_LARGEST_COUNT)]


class PersonEntry(Model):
    id: Id
    name: Name
    colour: Annotated[int, Field(ge=0, le=LAST_COLOUR)]
    archived: bool
    added_at: Time
    played_at: Time | None
    aliases: list[Id]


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
    about: Literal["claimed", "freed", "shown", "opened", "undone", "exported"]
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
    code: Annotated[str, Field(pattern=r"^[0-9A-Z]{1,12}$")]
    rule_set: str
    options: Json
    status: Literal["live", "finished", "abandoned"]
    head: Number
    started_at: Time
    played_at: Time
    deleted_at: Time | None
    notices: list[NoticeEntry]
    seats: list[SeatEntry]
    seeds: Annotated[list[SeedEntry], Field(min_length=1)]
    steps: Annotated[list[StepEntry], Field(min_length=1)]

    @cached_property
    def stored_options(self) -> str:
        return json.dumps(self.options)

    def state(self, number: int) -> AnyGame:
        step = self.steps[number]
        return restore(GAMES[self.rule_set], step.stored_state, step.version, self.stored_options)


class _Rest(Model):
    format: str
    version: int
    people: list[PersonEntry]
    shelves: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Archive:
    people: Sequence[PersonEntry]
    games: Sequence[GameEntry]
    shelves: dict[str, dict[str, Any]]


def read_archive(data: bytes) -> Archive:
    """It takes a while for a large one, so the app calls it in a thread, and before it asks for the write lock."""
    archive = read_shapes(data)
    ids = [any_id for person in archive.people for any_id in (person.id, *person.aliases)]
    _once_each(ids, "The archive has two people with the id")
    _once_each((name_key(person.name) for person in archive.people), "The archive has two people called")
    _once_each((game.id for game in archive.games), "The archive has two games with the id")
    if shelves.LOCAL in archive.shelves:
        raise Malformed("The archive holds a referee's key, which Companion never exports or imports.")
    people = {person.id for person in archive.people}
    for game in archive.games:
        try:
            _check_game(game, people)
        except Refusal as refusal:
            raise Malformed(f"The archive's game {game.code} cannot be used: {refusal}") from None
    return archive


def read_shapes(data: bytes) -> Archive:
    """The archive as it is written, without asking whether its games make sense."""
    if len(data) > LARGEST_ARCHIVE:
        raise Malformed(f"An archive is at most {LARGEST_ARCHIVE // 2**20} MB.")
    try:
        whole = json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"This is not a whole Companion archive: it is cut short or not JSON ({where}).") from None
    except (ValueError, RecursionError):
        raise Malformed("This is not a whole Companion archive: it cannot be read as JSON in UTF-8.") from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Malformed("This is not a Companion archive. A list of players is imported under Players.")
    if isinstance(version := whole.get("version"), int) and version > VERSION:
        raise Malformed("A newer Companion wrote this archive. Update Companion to read it.")
    games = whole.pop("games", None)
    rest = read(_Rest, whole, "The archive")
    if rest.version != VERSION or not isinstance(games, list):
        raise Malformed(f'The archive needs "version" to be {VERSION}, and a list of "games".')
    # Each takes the place of its raw form, so that a large archive is not in memory twice.
    for place, game in enumerate(games):
        games[place] = read(GameEntry, game, f"The archive's game {place + 1}")
    return Archive(rest.people, games, rest.shelves)


def _once_each(values: Iterable[Hashable], complaint: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Malformed(f"{complaint} {quoted(value)}.")
        seen.add(value)


def _check_game(entry: GameEntry, people: set[str]) -> None:
    rules = GAMES.get(entry.rule_set)
    if rules is None or any(step.version > rules.version for step in entry.steps):
        raise Refusal(f"this Companion does not know its rules, {quoted(entry.rule_set)}. A newer one may.")
    for number, seat in enumerate(entry.seats, 1):
        if seat.player != f"p{number}" or seat.person_id not in people:
            raise Refusal(f"seat {number} is out of order, or its person is not in the archive.")
    for number, step in enumerate(entry.steps):
        # A parent that always comes earlier rules out a cycle.
        if step.number != number or not (step.parent is None if number == 0 else step.parent in range(number)):
            raise Refusal(f"step {number} is out of order, or its parent is not an earlier step.")
    if entry.head >= len(entry.steps):
        raise Refusal(f"its head, step {entry.head}, is missing.")
    for step in entry.steps:
        try:
            _try_out(entry, step)
        except Exception:
            # The rules trust their state, so one that was tampered with can fail in any way.
            raise Refusal(f"the state or the events of step {step.number} do not load.") from None
    head = entry.state(entry.head)
    if entry.status != status_of(head):
        raise Refusal(f"it is marked {entry.status}, but its head is {status_of(head)}.")
    _once_each((seat.person_id for seat in entry.seats[: len(head.players)]), "two seats hold the person")


def _try_out(entry: GameEntry, step: StepEntry) -> None:
    """Do with a step what the table, the replay and the statistics will."""
    game = entry.state(step.number)
    names = {seat.player: seat.name for seat in entry.seats}
    counts = [game.round]
    named = set(game.outcome.winners if game.outcome else ())
    for seated in game.players.values():
        counts += [seated.kills, seated.deaths, seated.flips, seated.flips_won, *seated.victims.values()]
        named |= {*seated.victims, *filter(None, seated.fell_to or ())}
    in_order = game.players and set(game.players) == set(list(names)[: len(game.players)])
    in_order = in_order and game.seat_order in ([], list(game.players))
    if not in_order or not named <= set(game.players) or not 0 <= min(counts) <= max(counts) <= _LARGEST_COUNT:
        raise ValueError
    for event in step.events:
        read_event(event).line(game.names)
    frame(game, TABLE, ())
    if step.number == entry.head:
        type(game.options).model_validate_json(json.dumps(entry.options))
        asked = questions(game)
        for viewer in (REFEREE, *game.players):
            frame(game, viewer, asked)
