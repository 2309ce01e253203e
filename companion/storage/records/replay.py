"""A stored game, move by move. The end opens every secret; before it, a replay shows what the table sees."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, pairwise
from typing import Literal

from sqlmodel import Session, col, func, select

from companion.engine.errors import require
from companion.engine.events import Event, Line, read_event
from companion.engine.frames import Frame, frame
from companion.engine.game import AnyGame
from companion.engine.messages import Message, Text, message
from companion.engine.model import REFEREE, TABLE, Json, PlayerId, Viewer
from companion.engine.panels import Tile
from companion.storage.journal import journal, seating
from companion.storage.records import history
from models import Game, Person, Seat, Step

MOST_POINTS = 60


@dataclass(frozen=True)
class Still:
    frame: Frame  # with no prompts
    lines: Sequence[Line]
    round: int
    at: datetime
    colours: Mapping[str, int]  # by name


@dataclass(frozen=True)
class Track:
    player: PlayerId
    person_id: str
    name: str
    colour: int
    figures: Sequence[int | None]  # one for each point; None where their tile shows no figure
    out_at: int | None  # the point from which they are out for good


@dataclass(frozen=True)
class Course:
    unit: Text  # "cards"; empty, with no tracks, if the game has no figure to plot
    rounds: Sequence[int]  # one for each point: 0 is the set-up, and the others are where that round left off
    tracks: Sequence[Track]
    by: Literal["round", "move"] = "round"  # "move" if all the points are in the last round


def standing(session: Session, code: str) -> list[int]:
    """The steps that stand, from the set-up on. Show a step's place in this list: a gap may be a secret move."""
    return _standing(session, history.stored(session, code))


def moment(session: Session, code: str, number: int) -> Still:
    row = history.stored(session, code)
    require(number in _standing(session, row), message("That move is no longer part of this game."))
    step, seats = journal.step(session, row.id, number), seating.seats(session, row.id)
    game, viewer = _seen(row, step, seats)
    lines = [event.line(game.names) for event in _told(row, step.events)]
    colours = {seats[player].name: colour for player, colour in seating.colours(session, row.id).items()}
    return Still(frame(game, viewer, ()), lines, game.round, history.local(step.at), colours)


def course(session: Session, code: str, most: int = MOST_POINTS) -> Course:
    """Each player's figure that matters, round by round, at no more than `most` evenly spread points."""
    row = history.stored(session, code)
    steps, seats = _standing(session, row), seating.seats(session, row.id)
    theirs = col(Person.id).in_(seat.person_id for seat in seats.values())
    colours = dict(session.exec(select(Person.id, Person.colour).where(theirs)).all())
    in_round = select(Step.number, func.json_extract(Step.state, "$.round")).where(Step.game_id == row.id)
    round_after = dict(session.exec(in_round).all())
    # A move belongs to the round in which it was made, which is the one that its parent left.
    ends = {0: 0} | {round_after[parent]: number for parent, number in pairwise(steps)}
    points = sorted(ends.items(), key=lambda end: end[1])

    def plotted(points: list[tuple[int, int]]) -> Course:
        points = _thinned(points, max(most, 2))
        seen = [_seen(row, journal.step(session, row.id, number), seats) for _, number in points]
        return _plotted([round for round, _ in points], seen, seats, colours)

    whole = plotted(points)
    if len(points) < 2 or not whole.tracks or any(_shown(track.figures[:-1]) for track in whole.tracks):
        return whole
    # The figure belongs to the last round alone, and one point makes no line.
    last = [(points[-1][0], number) for number in steps if number > points[-2][1]]
    return replace(plotted(last), by="move")


def _plotted(
    rounds: list[int], seen: list[tuple[AnyGame, Viewer]], seats: dict[PlayerId, Seat], colours: dict[str, int]
) -> Course:
    boards = [
        [tile for tile in game.board(game.sight(viewer)).tiles if tile.value is not None] for game, viewer in seen
    ]
    numbered = [tile for tiles in boards for tile in tiles]
    if not numbered:
        return Course("", rounds, [])
    # A game whose tiles change their figure is plotted by the one that it ended on.
    unit_id = _unit_id(numbered[-1])
    boards = [[tile for tile in tiles if _unit_id(tile) == unit_id] for tiles in boards]
    tracks = []
    for player in seen[-1][0].players:
        theirs = (_shown(tile.value for tile in tiles if tile.player == player) for tiles in boards)
        figures = [round(sum(values)) if values else None for values in theirs]
        out = [player in game.players and game.players[player].out for game, _ in seen]
        out_at = next((point for point in range(len(out)) if all(out[point:])), None)
        seat = seats[player]
        tracks.append(Track(player, seat.person_id, seat.name, colours[seat.person_id], figures, out_at))
    # The chart's unit is in the plural if any tile's is.
    example = max(chain(*boards), key=lambda tile: tile.value not in (1, -1))
    return Course(example.unit, rounds, tracks)


def _unit_id(tile: Tile) -> str:
    """The same for a unit's singular and its plural."""
    return tile.unit.id if isinstance(tile.unit, Message) else str(tile.unit)


def _shown(figures: Iterable[float | None]) -> list[float]:
    return [figure for figure in figures if figure is not None]


def _standing(session: Session, row: Game) -> list[int]:
    line = reversed(journal.line_of_play(session, row.id, row.head))
    if row.status != "live":
        return [step.number for step in line]
    return [
        step.number for step in line if step.number == 0 or any(event.get("audience") is None for event in step.events)
    ]


def _told(row: Game, events: list[Json]) -> list[Event]:
    told = (event for event in map(read_event, events) if not event.stays_secret)
    return [event for event in told if event.audience is None or row.status != "live"]


def _seen(row: Game, step: Step, seats: dict[PlayerId, Seat]) -> tuple[AnyGame, Viewer]:
    game = journal.state_of(row, step, seats)
    if row.status == "live":
        return game, TABLE
    game.options.managerless = False
    return game, REFEREE


def _thinned(points: list[tuple[int, int]], most: int) -> list[tuple[int, int]]:
    if len(points) <= most:
        return points
    return [points[place * (len(points) - 1) // (most - 1)] for place in range(most)]
