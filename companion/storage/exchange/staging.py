"""Where an import puts its games' journals, a little at a time, before one short transaction makes them all appear.

SQLite has one writer at a time, so writing a large archive at once would hold up every table. A staged game has its
steps and seeds, but no seats, results, head or usable code, and is marked as deleted. So no query comes across it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import uuid4

from sqlmodel import Session, SQLModel, col, delete, insert, select

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import Json
from companion.storage import settings, titles
from companion.storage.exchange.archive_format import GameEntry, StepEntry
from models import STAGED, Commitment, Game, Seed, Step

_STEPS_SWEPT_AT_ONCE = 500


@dataclass(frozen=True)
class Row:
    table: type[SQLModel]
    values: Json

    @property
    def size(self) -> int:
        return sum(len(str(value)) for value in self.values.values())


def begin(session: Session) -> str:
    """Give a ticket. Only the latest import holds one, so whatever is staged by then is left over, and can be swept."""
    settings.keep(session, settings.LOCAL, "import", ticket := str(uuid4()))
    return ticket


def cancel(session: Session) -> None:
    settings.drop(session, settings.LOCAL, "import")


def holds(session: Session, ticket: str) -> bool:
    return bool(settings.fetch(session, settings.LOCAL, "import") == ticket)


def require_ticket(session: Session, ticket: str) -> None:
    require(
        holds(session, ticket), message("Another import or a restore began meanwhile, so this import added nothing.")
    )


def game_row(entry: GameEntry, game_id: str) -> Row:
    hidden = {"status": STAGED, "code": f"{STAGED} {game_id}", "head": -1, "deleted_at": entry.started_at}
    own = entry.model_dump(include={"rule_set", "started_at", "played_at"}) | standing(entry)
    own |= titles.columns(entry.state(entry.head))
    return Row(Game, own | hidden | {"id": game_id, "options": entry.stored_options})


def standing(entry: GameEntry) -> Json:
    """The columns of a game that change as it is played."""
    return {
        "head": entry.head,
        "status": entry.status,
        "round": entry.state(entry.head).round,
        "played_at": entry.played_at,
        "notices": [notice.model_dump(exclude_unset=True) for notice in entry.notices],
    }


def seed_rows(entry: GameEntry, game_id: str) -> Iterable[Row]:
    for number, seed in enumerate(entry.seeds, 1):
        place = {"game_id": game_id, "number": number}
        yield Row(Seed, place | {"value": seed.value, "labels": seed.labels})
        yield Row(Commitment, place | {"hash": seed.hash})


def step_rows(steps: Sequence[StepEntry], game_id: str) -> Iterable[Row]:
    for step in steps:
        yield Row(Step, dict(step) | {"game_id": game_id, "state": step.stored_state})


def add(session: Session, rows: Iterable[Row]) -> None:
    by_table: dict[object, list[Json]] = {}
    for row in rows:
        by_table.setdefault(row.table.__tablename__, []).append(row.values)
    # In this order a row comes after those that it refers to.
    for table in SQLModel.metadata.sorted_tables:
        if table.name in by_table:
            session.connection().execute(insert(table), by_table[table.name])


def stage(session: Session, ticket: str, rows: Sequence[Row]) -> None:
    require_ticket(session, ticket)
    add(session, rows)


def sweep_some(session: Session, ticket: str) -> bool:
    """Remove a little of what is staged, and say whether there may be more."""
    if not holds(session, ticket):
        return False
    swept = 0
    for game_id in session.exec(select(Game.id).where(Game.status == STAGED).limit(_STEPS_SWEPT_AT_ONCE)).all():
        some = select(Step.number).where(Step.game_id == game_id).limit(_STEPS_SWEPT_AT_ONCE)
        swept += session.exec(delete(Step).where(col(Step.game_id) == game_id, col(Step.number).in_(some))).rowcount
        if swept >= _STEPS_SWEPT_AT_ONCE:
            break
        swept += session.exec(delete(Game).where(col(Game.id) == game_id)).rowcount
    return swept > 0
