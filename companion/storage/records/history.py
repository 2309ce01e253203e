"""Every stored game: finding one, deleting it and bringing it back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import Any

import sqlalchemy
from sqlmodel import Session, col, delete, func, select

from companion.engine.errors import Refusal
from companion.engine.events import Result as Ending
from companion.engine.events import verdict
from companion.engine.game import Outcome
from companion.engine.messages import Text, message
from companion.engine.names import quoted
from companion.engine.ranking import Placing
from companion.storage import titles
from companion.storage.database import now
from companion.storage.journal import journal, seating
from companion.storage.titles import Title
from models import DatedSeat, Game, Person, Result, Seat, Step

PAGE = 20

_AT_HEAD = (col(Step.game_id) == Game.id) & (col(Step.number) == Game.head)


@dataclass(frozen=True)
class Search:
    person_id: str | None = None
    title: Title | None = None
    # The local days on which a game began, both included.
    since: date | None = None
    until: date | None = None
    deleted: bool = False  # deleted games instead of the others


@dataclass(frozen=True)
class Sitter(Placing):
    """A deleted game has no ranks or scores until it is brought back."""

    person_id: str = ""
    colour: int = 0


@dataclass(frozen=True)
class Past:
    code: str
    rule_set: str
    title: Title
    status: str
    result: Ending | None
    round: int
    started_at: datetime
    played_at: datetime
    players: Sequence[Sitter]  # in seat order
    night_id: str | None

    @property
    def winners(self) -> list[str]:
        return [player.name for player in self.players if player.won]

    @property
    def verdict(self) -> Text:
        return verdict(self.winners, self.result)


@dataclass(frozen=True)
class HistoryPage:
    games: Sequence[Past]  # the newest first
    more: tuple[str, str] | None  # pass it as `after` for the next page


def page(
    session: Session, search: Search | None = None, after: tuple[str, str] | None = None, most: int = PAGE
) -> HistoryPage:
    search = search or Search()
    # One walk of an index for each key, since a walk for both at once would have to sort all their games.
    keys: Sequence[str | None] = search.title.keys if search.title else [None]
    rows = [row for key in keys for row in _newest(session, search, key, after, most + 1)]
    shown = sorted(rows, key=lambda row: (row[0].started_at, row[0].id), reverse=True)[:most]
    sitters, named = _sitters(session, shown), titles.look_up(session, (row.title_key for row, _ in shown))
    games = [_past(row, named[row.title_key], sitters[row.id], *json.loads(state)) for row, state in shown]
    return HistoryPage(games, (shown[-1][0].started_at, shown[-1][0].id) if len(rows) > most else None)


def _newest(
    session: Session, search: Search, title_key: str | None, after: tuple[str, str] | None, most: int
) -> Sequence[tuple[Game, str]]:
    """Each with the players and the outcome of its state, as JSON."""
    deleted = col(Game.deleted_at).is_not(None) if search.deleted else col(Game.deleted_at).is_(None)
    found = select(Game, func.json_extract(Step.state, "$.players", "$.outcome")).join(Step, _AT_HEAD).where(deleted)
    key, started, game_id = col(Game.title_key), col(Game.started_at), col(Game.id)
    if search.person_id:
        # A seat outlasts a joining that was undone, so the state says who is really there.
        seated = func.json_type(Step.state, "$.players." + col(DatedSeat.player)).is_not(None)
        found = found.join(DatedSeat).where(DatedSeat.person_id == search.person_id, seated)
        key, started, game_id = col(DatedSeat.title_key), col(DatedSeat.started_at), col(DatedSeat.game_id)
    if title_key:
        found = found.where(key == title_key)
    if search.since:
        found = found.where(started >= _moment(search.since, time.min))
    if search.until:
        found = found.where(started <= _moment(search.until, time.max))
    if after:
        found = found.where(sqlalchemy.tuple_(started, game_id) < after)
    return session.exec(found.order_by(started.desc(), game_id.desc()).limit(most)).all()


def _sitters(session: Session, games: Iterable[tuple[Game, str]]) -> dict[str, dict[str, Sitter]]:
    """By game and player. Who won is left to the state, which a deleted game has too."""
    found: dict[str, dict[str, Sitter]] = {row.id: {} for row, _ in games}
    theirs = (col(Result.game_id) == Seat.game_id) & (col(Result.player) == Seat.player)
    seats = sqlalchemy.select(Seat, col(Result.rank), col(Result.score), col(Person.colour)).select_from(Seat)
    seats = seats.join(Person).outerjoin(Result, theirs).where(col(Seat.game_id).in_(found))
    for seat in session.connection().execute(seats):
        placed = seat.player, seat.name, False, seat.rank, seat.score
        found[seat.game_id][seat.player] = Sitter(*placed, person_id=seat.person_id, colour=seat.colour)
    return found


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


def _past(row: Game, title: Title, sitters: Mapping[str, Sitter], players: Iterable[str], ended: Any) -> Past:
    # Not validated, so that a game that a newer Companion saved is still listed.
    outcome = Outcome.model_construct(**ended) if ended else None
    return Past(
        code=row.code,
        rule_set=row.rule_set,
        title=title,
        status=row.status,
        result=outcome.result if outcome else None,
        round=row.round,
        started_at=local(row.started_at),
        played_at=local(row.played_at),
        players=[replace(sitters[player], won=outcome is not None and player in outcome.winners) for player in players],
        night_id=row.night_id,
    )
