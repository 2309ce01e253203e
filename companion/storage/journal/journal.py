"""The journal stores results: each step holds the state after it, and a game points at the step that stands."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple, cast
from uuid import uuid4

import sqlalchemy
from sqlmodel import Session, SQLModel, col, delete, func, literal, select

from companion.engine import chance
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.engine.model import REFEREE, Json, PlayerId
from companion.engine.play import Played, restore
from companion.games import GAMES
from companion.storage.database import StorageFault, now
from companion.storage.journal import seating
from models import Game, Receipt, Result, Seat, Seed, Step

# No 0, O, 1, I or L, so that a code can be read out across a room.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 5


class Overtaken(Refusal):
    """Another program has moved this game on."""


@dataclass(frozen=True)
class Saved:
    row: Game
    seats: dict[PlayerId, Seat]
    seeds: list[chance.Seed]
    head: Step
    undone: Step | None  # the step that redo would put back
    steps: int


@dataclass(frozen=True)
class Advance:
    """All that one move, undo or redo changes, for one transaction."""

    row: Game  # as it was before
    head: Step
    game: AnyGame
    serials: str  # JSON
    notices: list[Json]
    is_new: bool = False
    joined: Sequence[PlayerId] = ()
    seeds: Sequence[chance.Seed] = ()  # all of them, if they have changed
    receipt: Receipt | None = None

    @property
    def is_ordinary(self) -> bool:
        """It touches no seat, seed or result."""
        return not (self.joined or self.seeds or self.game.over or self.row.status != "live")

    def played_at(self) -> str:
        """Mending a finished game leaves it in its day. The time still moves on, as an import goes by the later."""
        if self.row.status == "live" or not self.game.over:
            return now()
        later = datetime.fromisoformat(self.row.played_at) + timedelta(microseconds=1)
        return later.isoformat(timespec="microseconds")


def new_step(game_id: str, number: int, played: Played, actor: str, move: Json) -> Step:
    return Step(
        game_id=game_id,
        number=number,
        actor=actor,
        at=now(),
        move=json.dumps(move),
        events=json.dumps([event.stored() for event in played.events]),
        version=played.game.version,
        state=played.game.stored(),
    )


def state_of(row: Game, step: Step, seats: dict[PlayerId, Seat]) -> AnyGame:
    """The game after a step, under the names that its players have today."""
    rules = GAMES.get(row.rule_set)
    if rules is None or step.version > rules.version:
        raise StorageFault("A newer Companion saved this game. Update Companion to open it.")
    game = restore(rules, step.state, step.version, row.options)
    for player, seated in game.players.items():
        seated.name = seats[player].name
    return game


def status_of(game: AnyGame) -> str:
    return "live" if game.outcome is None else "finished" if game.outcome.winners else "abandoned"


def unused_code(session: Session) -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if session.exec(select(Game.id).where(Game.code == code)).first() is None:
            return code


def create(session: Session, played: Played, seed: chance.Seed) -> str:
    game, at = played.game, now()
    row = Game(
        id=str(uuid4()),
        code=unused_code(session),
        rule_set=game.about.id,
        options=game.options.model_dump_json(exclude_unset=True),
        status=status_of(game),
        head=0,
        round=game.round,
        started_at=at,
        played_at=at,
    )
    session.add(row)
    session.flush()
    for player, name in game.names.items():
        seating.seat(session, row.id, player, name)
    session.add(first := new_step(row.id, 0, played, REFEREE, {"do": "set-up"}))
    _keep_seeds(session, row.id, [seed])
    keep_results(session, row, game, first)
    return row.code


def load(session: Session, code: str) -> Saved | None:
    row = session.exec(select(Game).where(Game.code == code, col(Game.deleted_at).is_(None))).first()
    if row is None:
        return None
    seeds = session.exec(select(Seed).where(Seed.game_id == row.id).order_by(col(Seed.number)))
    return Saved(
        row=row,
        seats=seating.seats(session, row.id),
        seeds=[chance.Seed(bytes.fromhex(seed.value), frozenset(json.loads(seed.labels))) for seed in seeds],
        head=step(session, row.id, row.head),
        undone=undone_after(session, row.id, row.head),
        steps=session.exec(select(func.max(Step.number)).where(Step.game_id == row.id)).one() + 1,
    )


def step(session: Session, game_id: str, number: int) -> Step:
    found = session.get(Step, (game_id, number))
    if found is None:
        raise Overtaken("This game has been restored from a backup. Look at the table and try again.")
    return found


def undone_after(session: Session, game_id: str, number: int) -> Step | None:
    children = select(Step).where(Step.game_id == game_id, Step.parent == number)
    return session.exec(children.order_by(col(Step.number).desc()).limit(1)).first()


def receipt(session: Session, game_id: str, actor: str, key: str) -> Receipt | None:
    return session.get(Receipt, (game_id, actor, key))


def move_head(cursor: sqlite3.Cursor, change: Advance) -> None:
    """All of an advance that `is_ordinary`."""
    row, game = change.row, change.game
    # Serials never repeat, so they also catch a move and its undo by another copy of the app.
    cursor.execute(
        "UPDATE game SET status = ?, head = ?, round = ?, played_at = ?, serials = ?, notices = ?"
        " WHERE id = ? AND head = ? AND serials = ?",
        (
            *(status_of(game), change.head.number, game.round, change.played_at()),
            *(change.serials, json.dumps(change.notices)),
            *(row.id, row.head, row.serials),
        ),
    )
    if not cursor.rowcount:
        raise Overtaken("Another copy of the app has moved this game on. Look at the table and try again.")
    for new in (change.head if change.is_new else None, change.receipt):
        if new is not None:
            cursor.execute(_insert(type(new)), vars(new))


@cache
def _insert(table: type[SQLModel]) -> str:
    columns = table.model_fields
    return f"INSERT INTO {table.__tablename__} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


def advance(session: Session, change: Advance) -> None:
    row, game = change.row, change.game
    move_head(cast(sqlite3.Cursor, session.connection().connection.cursor()), change)
    for player in change.joined:
        seating.seat(session, row.id, player, game.name(player))
    _keep_seeds(session, row.id, change.seeds)
    if game.over or row.status != "live":
        keep_results(session, row, game, change.head)


def announce(session: Session, game_id: str, notices: list[Json]) -> None:
    session.get_one(Game, game_id).notices = json.dumps(notices)


class Told(NamedTuple):
    """A step without its state."""

    number: int
    actor: str
    hidden: bool
    at: str
    events: str


def line_of_play(session: Session, game_id: str, head: int, most: int | None = None) -> list[Told]:
    """The steps that stand, newest first."""
    line = select(literal(head).label("number"), literal(1).label("depth")).cte(recursive=True)
    back = select(Step.parent, line.c.depth + 1).where(Step.game_id == game_id, Step.number == line.c.number)
    line = line.union_all(back if most is None else back.where(line.c.depth < most))
    # IN makes SQLite look each one up, where a join may scan the whole game.
    standing = sqlalchemy.select(*(getattr(Step, column) for column in Told._fields)).where(
        col(Step.game_id) == game_id, col(Step.number).in_(select(line.c.number))
    )
    return [Told(*row) for row in session.connection().execute(standing.order_by(col(Step.number).desc()))]


def renewed_seeds(session: Session, game_id: str, seeds: Sequence[chance.Seed]) -> list[chance.Seed]:
    """For a finished game that is reopened: the seed that was shown keeps only what was drawn from it."""
    told = session.exec(select(Step.events).where(Step.game_id == game_id))
    draws = (event for events in told for event in json.loads(events) if event["kind"] == chance.Chanced.kind)
    labels = frozenset(event["label"] for event in draws if event.get("seed") == len(seeds))
    return [*seeds[:-1], chance.Seed(seeds[-1].value, labels), chance.Seed.fresh()]


def _keep_seeds(session: Session, game_id: str, seeds: Sequence[chance.Seed]) -> None:
    for number, seed in enumerate(seeds, 1):
        labels = json.dumps(sorted(seed.labels))
        session.merge(Seed(game_id=game_id, number=number, value=seed.value.hex(), labels=labels))


def ended_at(session: Session, head: Step) -> str:
    """When a game that is over at this step came to its end, before any corrections that left it over."""
    at, parent = head.at, head.parent
    over = select(Step.at, Step.parent).where(func.json_extract(Step.state, "$.outcome").is_not(None))
    while earlier := session.exec(over.where(Step.game_id == head.game_id, Step.number == parent)).first():
        at, parent = earlier
    return at


def keep_results(session: Session, row: Game, game: AnyGame, head: Step) -> None:
    session.exec(delete(Result).where(col(Result.game_id) == row.id))
    if status_of(game) == "finished":
        seats, at = seating.seats(session, row.id), ended_at(session, head)
        for player, figures in results_of(game).items():
            person_id = seats[player].person_id
            session.add(Result(game_id=row.id, player=player, person_id=person_id, finished_at=at, **figures))


def results_of(game: AnyGame) -> dict[PlayerId, Json]:
    """The columns of each player's result that the state gives. A game that nobody has won has no results."""
    if game.outcome is None or not game.outcome.winners:
        return {}
    return {
        player: {
            "rule_set": game.about.id,
            "won": player in game.outcome.winners,
            # Killing one's own other killer scores at the table, but is no kill to be remembered by.
            "kills": max(seated.kills - seated.victims.get(player, 0), 0),
            "deaths": seated.deaths,
            "victims": json.dumps(seated.victims),
            "flips": seated.flips,
            "flips_won": seated.flips_won,
        }
        for player, seated in game.players.items()
    }
