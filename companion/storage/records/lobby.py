"""What home and set-up need to know of earlier games."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, select

from companion.engine.model import Json, PlayerId
from companion.storage.journal import journal, seating
from companion.storage.titles import Title
from models import Game, Total


@dataclass(frozen=True)
class Listed:
    code: str
    rule_set: str
    title: Title
    names: dict[PlayerId, str]  # of those who are still at the table
    options: Json
    round: int
    played_at: datetime


def recent(session: Session, most: int, status: str | None = None, rule_set: str | None = None) -> list[Listed]:
    games = select(Game).where(col(Game.deleted_at).is_(None))
    if status:
        games = games.where(Game.status == status)
    if rule_set:
        games = games.where(Game.rule_set == rule_set)
    return [
        Listed(
            code=row.code,
            rule_set=row.rule_set,
            title=Title(row.rule_set, row.own_title),
            names=_at_the_table(session, row),
            options=json.loads(row.options),
            round=row.round,
            played_at=datetime.fromisoformat(row.played_at).astimezone(),
        )
        for row in session.exec(games.order_by(col(Game.played_at).desc()).limit(most)).all()
    ]


def _at_the_table(session: Session, row: Game) -> dict[PlayerId, str]:
    """A seat's row outlasts both leaving and an undone joining."""
    seats, players = (
        seating.seats(session, row.id),
        json.loads(journal.step(session, row.id, row.head).state)["players"],
    )
    return {player: seats[player].name for player, seated in players.items() if not seated.get("left")}


def last_options(session: Session, rule_sets: Iterable[str]) -> dict[str, Json]:
    """The set-up of the last game of each that has been played, with the most recent last."""
    newest = select(Game.started_at, Game.rule_set, Game.options).where(col(Game.deleted_at).is_(None))
    newest = newest.order_by(col(Game.played_at).desc()).limit(1)
    rows = (session.exec(newest.where(Game.rule_set == rule_set)).first() for rule_set in rule_sets)
    return {rule_set: json.loads(options) for _, rule_set, options in sorted(map(tuple, filter(None, rows)))}


@dataclass(frozen=True)
class Habits:
    """What this group plays."""

    finished: dict[str, int]  # how many games, by rule set
    last_played: dict[str, str]  # when, for each rule set that has been played at all


def habits(session: Session, rule_sets: Iterable[str]) -> Habits:
    finished = session.exec(select(Total.rule_set, func.sum(Total.starts)).group_by(Total.rule_set)).all()
    newest = select(Game.played_at).where(col(Game.deleted_at).is_(None)).order_by(col(Game.played_at).desc()).limit(1)
    times = {rule_set: session.exec(newest.where(Game.rule_set == rule_set)).first() for rule_set in rule_sets}
    return Habits(dict(finished), {rule_set: at for rule_set, at in times.items() if at})
