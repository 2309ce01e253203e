"""Every stored game: finding one, deleting it and bringing it back."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import tuple_
from sqlmodel import Session, col, delete, func, select

from companion.engine.errors import Refusal
from companion.engine.messages import message
from companion.engine.names import quoted
from companion.storage.database import now
from companion.storage.journal import journal, seating
from models import DatedSeat, Game, Result, Seat, Step

PAGE = 20

_AT_HEAD = (col(Step.game_id) == Game.id) & (col(Step.number) == Game.head)


@dataclass(frozen=True)
class Search:
    person_id: str | None = None
    rule_set: str | None = None
    # The local days on which a game began, both included.
    since: date | None = None
    until: date | None = None
    deleted: bool = False  # deleted games instead of the others


@dataclass(frozen=True)
class Sitter:
    person_id: str
    name: str
    won: bool


@dataclass(frozen=True)
class Past:
    code: str
    rule_set: str
    status: str
    round: int
    started_at: datetime
    played_at: datetime
    players: Sequence[Sitter]  # in seat order
    night_id: str | None

    @property
    def winners(self) -> list[str]:
        return [player.name for player in self.players if player.won]


@dataclass(frozen=True)
class HistoryPage:
    games: Sequence[Past]  # the newest first
    more: tuple[str, str] | None  # pass it as `after` for the next page


def page(
    session: Session, search: Search | None = None, after: tuple[str, str] | None = None, most: int = PAGE
) -> HistoryPage:
    search = search or Search()
    deleted = col(Game.deleted_at).is_not(None) if search.deleted else col(Game.deleted_at).is_(None)
    found = select(Game, func.json_extract(Step.state, "$.players", "$.outcome")).join(Step, _AT_HEAD).where(deleted)
    rule_set, started, game_id = col(Game.rule_set), col(Game.started_at), col(Game.id)
    if search.person_id:
        # A seat outlasts a joining that was undone, so the state says who is really there.
        seated = func.json_type(Step.state, "$.players." + col(DatedSeat.player)).is_not(None)
        found = found.join(DatedSeat).where(DatedSeat.person_id == search.person_id, seated)
        rule_set, started, game_id = col(DatedSeat.rule_set), col(DatedSeat.started_at), col(DatedSeat.game_id)
    if search.rule_set:
        found = found.where(rule_set == search.rule_set)
    if search.since:
        found = found.where(started >= _moment(search.since, time.min))
    if search.until:
        found = found.where(started <= _moment(search.until, time.max))
    if after:
        found = found.where(tuple_(started, game_id) < after)
    rows = session.exec(found.order_by(started.desc(), game_id.desc()).limit(most + 1)).all()
    shown = rows[:most]
    seats = session.exec(select(Seat).where(col(Seat.game_id).in_(row.id for row, _ in shown)))
    by_place = {(seat.game_id, seat.player): seat for seat in seats}
    games = [_past(row, by_place, *json.loads(state)) for row, state in shown]
    return HistoryPage(games, (shown[-1][0].started_at, shown[-1][0].id) if len(rows) > most else None)


def stored(session: Session, code: str) -> Game:
    """Also one that is deleted."""
    row = session.exec(select(Game).where(Game.code == code.strip().upper())).first() if code.isascii() else None
    if row is None:
        raise Refusal(message("No game has the code {code}.", code=quoted(code)))
    return row


def delete_game(session: Session, code: str) -> list[str]:
    """It leaves history and the statistics, but its journal stays. The codes are for `Room.refresh`."""
    row = stored(session, code)
    row.deleted_at = row.deleted_at or now()
    overtake(row)
    count_again(session, row)
    # A TV must not follow the group to a game that is gone.
    earlier = session.exec(select(Game).where(Game.followed_by == row.code)).all()
    for other in earlier:
        other.followed_by = None
    return [row.code, *(other.code for other in earlier)]


def undelete_game(session: Session, code: str) -> list[str]:
    row = stored(session, code)
    row.deleted_at = None
    count_again(session, row)
    # Its phones may have gone back to an earlier game meanwhile.
    return seating.sharing_phones(session, row.id)


def count_again(session: Session, row: Game) -> None:
    """Make a game's results those of the step that stands, or none if it is deleted."""
    if row.deleted_at:
        session.exec(delete(Result).where(col(Result.game_id) == row.id))
    else:
        head = journal.step(session, row.id, row.head)
        journal.keep_results(session, row, journal.state_of(row, head, seating.seats(session, row.id)), head)


def overtake(row: Game, slots: Iterable[str] = ()) -> None:
    """Mark a game as changed outside its open table, so that a move made on the old state is refused."""
    ids = row.prompt_ids
    row.prompt_ids = {slot: ids.get(slot, 0) + 1 for slot in sorted({"overtaken", *ids, *slots})}


def local(at: str) -> datetime:
    return datetime.fromisoformat(at).astimezone()


def _moment(day: date, at: time) -> str:
    # Not every system can convert the times at the calendar's ends.
    day = min(max(day, date(1971, 1, 1)), date(2999, 1, 1))
    return datetime.combine(day, at).astimezone(UTC).isoformat(timespec="microseconds")


def _past(row: Game, seats: dict[tuple[str, str], Seat], players: Iterable[str], outcome: Any) -> Past:
    winners = outcome["winners"] if outcome else ()
    seated = [seats[row.id, player] for player in players]
    sitters = [Sitter(seat.person_id, seat.name, seat.player in winners) for seat in seated]
    started_at, played_at = local(row.started_at), local(row.played_at)
    return Past(row.code, row.rule_set, row.status, row.round, started_at, played_at, sitters, row.night_id)
