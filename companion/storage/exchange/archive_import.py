"""Merging an archive into the database. It only adds: no game, move or person that is here is lost.

The journals of new games are staged first, between the tables' moves. Then one transaction changes all that is seen.
"""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select, update

from companion.engine.errors import require
from companion.engine.frames import questions
from companion.engine.messages import Text, joined, message, plural
from companion.engine.model import Json, PlayerId
from companion.engine.names import name_key
from companion.storage import settings, titles
from companion.storage.codes import unused_code
from companion.storage.database import Database, StorageFault
from companion.storage.exchange import additions, staging
from companion.storage.exchange.archive_format import Archive, GameEntry, SeatEntry
from companion.storage.exchange.archive_nights import merge_nights
from companion.storage.exchange.archive_people import People
from companion.storage.exchange.staging import Row
from companion.storage.journal import journal, seating
from companion.storage.records import history
from companion.storage.titles import Title
from models import STAGED, Commitment, Game, Night, Person, Result, Seat, Seed, Setting, Step

# About how much one transaction stages. A move that arrives meanwhile waits for it.
BATCH_BYTES = 2**20


@dataclass
class Imported:
    people: int = 0
    nights: int = 0
    added: list[str] = field(default_factory=list)  # codes
    moved_on: list[str] = field(default_factory=list)  # games that were here, and have gone further in the archive
    kept: int = 0  # packs, settings and the like
    notes: list[Text] = field(default_factory=list)

    @property
    def changed(self) -> list[str]:
        """For `Room.refresh`."""
        return self.added + self.moved_on

    @property
    def words(self) -> Text:
        if not (self.people or self.nights or self.changed or self.kept):
            return message("Nothing in the archive is new.")
        games = plural("{count} game", "{count} games", len(self.added))
        players = plural("{count} player", "{count} players", self.people)
        moved_on = plural("Brought {count} game up to date.", "Brought {count} games up to date.", len(self.moved_on))
        kept = plural("Added {count} pack or setting.", "Added {count} packs and settings.", self.kept)
        added = message("Added {games} and {players}.", games=games, players=players)
        nights = plural("Added {count} game night.", "Added {count} game nights.", self.nights)
        counted = ((nights, self.nights), (moved_on, self.moved_on), (kept, self.kept))
        return joined([added, *(words for words, count in counted if count)])


class _Seating:
    """A seat's row, prepared before its person has been matched with the roster."""

    def __init__(self, seat: SeatEntry) -> None:
        self.entry, self._name_key, self._token = seat, name_key(seat.name), seating.new_token()

    def row(self, game_id: str, people: dict[str, Person]) -> Json:
        person = people[self.entry.person_id]
        name = self.entry.name if self._name_key == person.name_key else person.name
        return {
            "game_id": game_id,
            "player": self.entry.player,
            "person_id": person.id,
            "name": name,
            "token": self._token,
        }


@dataclass(frozen=True)
class _New:
    """What is left to write of a game whose journal is staged."""

    game_id: str
    code: str  # in the archive
    title: Title
    shown: Json  # the columns that staging hid
    seats: Sequence[_Seating]
    at_the_table: int
    results: dict[PlayerId, Json]
    ended_at: str
    differs_from: str | None  # the code of the same game here, which went on differently


@dataclass
class _Plan:
    new: list[_New] = field(default_factory=list)
    further: list[GameEntry] = field(default_factory=list)  # than the same games here
    games_of: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by a person's id
    notes: list[Text] = field(default_factory=list)


@dataclass(frozen=True)
class Forecast:
    """What an import would do, as things stand."""

    games: Counter[Title]  # the new ones
    moved_on: int
    people: Sequence[str]  # names
    kept: int
    notes: Sequence[Text]

    def __bool__(self) -> bool:
        return bool(self.games or self.moved_on or self.people or self.kept)


async def foresee(database: Database, archive: Archive) -> Forecast:
    plan = _Plan()

    def new_games() -> Counter[Title]:
        first: dict[str, Title] = {}
        return Counter(first.setdefault(new.title.key, new.title) for _, new in _new_games(database, archive, plan))

    def rehearse(session: Session, games: Counter[Title]) -> Forecast:
        """People and settings are quick to merge, so that is done for real and rolled back."""
        with session.begin_nested() as rehearsal:
            people = People(session, archive.people, plan.games_of)
            names, report = [person.name for person in people.added], Imported(notes=people.notes + plan.notes)
            _merge_settings(session, archive, report)
            rehearsal.rollback()
        return Forecast(games, len(plan.further), names, report.kept, report.notes)

    return await database.write(rehearse, await database.platform.compute(new_games))


async def import_archive(database: Database, archive: Archive, source: str = "") -> Imported:
    """`archive` comes from `read_archive`, and `source` is its file's name. All of it is imported, or none."""
    ticket, plan = await database.write(staging.begin), _Plan()
    try:
        await _sweep(database, ticket)
        rows = _rows_to_stage(database, archive, plan)
        while batch := await database.platform.compute(_batch, rows):
            began = time.monotonic()
            await database.write(staging.stage, ticket, batch)
            await _give_way(began)
        return await database.write_many(_publish, ticket, archive, plan, source)
    except BaseException:
        # If the disk will not even allow this, what is staged stays unseen until the next import sweeps it.
        with suppress(StorageFault):
            await _sweep(database, ticket)
        raise


async def _sweep(database: Database, ticket: str) -> None:
    began = time.monotonic()
    while await database.write(staging.sweep_some, ticket):
        await _give_way(began)
        began = time.monotonic()


async def _give_way(began: float) -> None:
    """Another program cannot queue for the lock, only try it now and then. So leave it free half of the time."""
    await asyncio.sleep(time.monotonic() - began)


def _batch(rows: Iterator[Row]) -> list[Row]:
    batch, size = [], 0
    while size < BATCH_BYTES and (row := next(rows, None)):
        batch.append(row)
        size += row.size
    return batch


def _rows_to_stage(database: Database, archive: Archive, plan: _Plan) -> Iterator[Row]:
    for entry, new in _new_games(database, archive, plan):
        yield staging.game_row(entry, new.game_id)
        yield from staging.seed_rows(entry, new.game_id)
        yield from staging.step_rows(entry.steps, new.game_id)


def _new_games(database: Database, archive: Archive, plan: _Plan) -> Iterator[tuple[GameEntry, _New]]:
    """It fills in the plan as it goes."""
    for entry in archive.games:
        for seat in entry.seats:
            plan.games_of[seat.person_id].add(entry.id)
        if new := database.read_now(_plan_game, entry, plan):
            yield entry, new


def _plan_game(session: Session, entry: GameEntry, plan: _Plan) -> _New | None:
    copies = _copies(session, entry)
    if same := _same_line(session, entry, copies):
        row, steps_here = same
        if _is_further(entry, row, steps_here):
            plan.further.append(entry)
        if row.deleted_at and not entry.deleted_at:
            plan.notes.append(
                message("Game {code} was deleted here, and stays deleted. History can bring it back.", code=row.code)
            )
        return None
    head = entry.state(entry.head)
    new = _New(
        game_id=str(uuid4()) if session.get(Game, entry.id) else entry.id,
        code=entry.code,
        title=titles.as_named(head),
        shown=entry.model_dump(include={"status", "head", "deleted_at", "night_id"}),
        seats=[_Seating(seat) for seat in entry.seats],
        at_the_table=len(head.players),
        results={} if entry.deleted_at else journal.results_of(head),
        ended_at=entry.ended_at,
        differs_from=copies[0].code if copies else None,
    )
    plan.new.append(new)
    return new


def _copies(session: Session, entry: GameEntry) -> list[Game]:
    """The same game has the same start and first seed, whatever id and code it has been given since."""
    kin = select(Game).join(Seed).where(Game.started_at == entry.started_at, Seed.value == entry.seeds[0].value)
    return sorted(session.exec(kin.where(Game.status != STAGED).distinct()), key=lambda row: row.id != entry.id)


def _same_line(session: Session, entry: GameEntry, copies: Iterable[Game]) -> tuple[Game, int] | None:
    """The copy that has the archive's steps as far as both go, and how many it has."""
    theirs = [(step.parent, step.at) for step in entry.steps]
    for row in copies:
        steps = select(Step.parent, Step.at).where(Step.game_id == row.id).order_by(col(Step.number))
        ours = [(parent, at) for parent, at in session.exec(steps)]
        if ours[: len(theirs)] == theirs[: len(ours)]:
            return row, len(ours)
    return None


def _is_further(entry: GameEntry, row: Game, steps_here: int) -> bool:
    """With the same moves on both sides, the later undo or redo stands."""
    return (len(entry.steps), entry.played_at) > (steps_here, row.played_at)


def _publish(session: Session, ticket: str, archive: Archive, plan: _Plan, source: str) -> Imported:
    staging.require_ticket(session, ticket)
    people = People(session, archive.people, plan.games_of)
    nights = merge_nights(session, archive.nights, people.found)
    report = Imported(people=len(people.added), nights=len(nights), notes=people.notes)
    for entry in plan.further:
        # Its table may have moved since the plan was made.
        same = _same_line(session, entry, _copies(session, entry))
        if same is None and (new := _plan_game(session, entry, plan)):
            journal_rows = [*staging.seed_rows(entry, new.game_id), *staging.step_rows(entry.steps, new.game_id)]
            staging.add(session, [staging.game_row(entry, new.game_id), *journal_rows])
        elif same and _is_further(entry, *same):
            _catch_up(session, entry, *same, people.found)
            report.moved_on.append(same[0].code)
    _show(session, plan.new, people.found, report)
    report.notes += plan.notes
    kept = _merge_settings(session, archive, report)
    games = session.exec(select(Game.code, Game.played_at).where(col(Game.code).in_(report.added))).all()
    added = additions.Additions([person.id for person in people.added], people.added_aliases, dict(games), kept, nights)
    additions.remember(session, "archive", source, added)
    staging.cancel(session)
    return report


def _show(session: Session, games: Sequence[_New], people: dict[str, Person], report: Imported) -> None:
    """In a few statements for all the games, because the tables wait for this."""
    codes, shown, rows = {*session.exec(select(Game.code)), *session.exec(select(Night.code))}, [], []
    for new in games:
        code = new.code
        while code in codes:
            code = unused_code(session)
        codes.add(code)
        report.added.append(code)
        if new.differs_from:
            report.notes.append(
                message(
                    "Game {ours} went on differently here. The archive's is kept too, as {code}.",
                    ours=new.differs_from,
                    code=code,
                )
            )
        elif code != new.code:
            report.notes.append(
                message("The code {taken} is taken here, so that game is now {code}.", taken=new.code, code=code)
            )
        shown.append(new.shown | {"staged": new.game_id, "code": code})
        seats = {seat.entry.player: seat.row(new.game_id, people) for seat in new.seats}
        _require_distinct(new.code, [seat["person_id"] for seat in seats.values()][: new.at_the_table])
        rows += [Row(Seat, seat) for seat in seats.values()]
        for player, figures in new.results.items():
            whose = {"game_id": new.game_id, "player": player, "person_id": seats[player]["person_id"]}
            rows.append(Row(Result, figures | whose | {"finished_at": new.ended_at, "title_key": new.title.key}))
    if shown:
        session.connection().execute(update(Game).where(col(Game.id) == bindparam("staged")), shown)
    # Counting a result needs its game's seats.
    for table in (Seat, Result):
        staging.add(session, (row for row in rows if row.table is table))


def _catch_up(session: Session, entry: GameEntry, row: Game, steps_here: int, people: dict[str, Person]) -> None:
    """Add the steps that are new, and stand where the archive stands."""
    require(
        row.rule_set == entry.rule_set, message("The archive's game {code} is here under other rules.", code=entry.code)
    )
    head = entry.state(entry.head)
    require(
        row.title_key == titles.as_named(head).key,
        message("The archive's game {code} is here under another name.", code=entry.code),
    )
    # Before the seats change, since taking a result off the totals needs them.
    for table in (Result, Seed, Commitment):
        session.connection().execute(delete(table).where(col(table.game_id) == row.id))
    here, founders = seating.seats(session, row.id), entry.steps[0].state["players"]
    for seat in entry.seats:
        person = people[seat.person_id]
        # A phone keeps its seat, unless a joining was undone there and somebody else has that place.
        if seat.player not in here or (seat.player not in founders and here[seat.player].person_id != person.id):
            here[seat.player] = session.merge(Seat(**_Seating(seat).row(row.id, people)))
    _require_distinct(entry.code, [seat.person_id for seat in here.values()][: len(head.players)])
    staging.add(session, [*staging.seed_rows(entry, row.id), *staging.step_rows(entry.steps[steps_here:], row.id)])
    row.sqlmodel_update(staging.standing(entry) | {"night_id": entry.night_id or row.night_id})
    history.count_again(session, row)
    history.overtake(row, (prompt.slot for prompt in questions(head)))


def _require_distinct(code: str, person_ids: Sequence[str]) -> None:
    distinct = len(set(person_ids)) == len(person_ids)
    require(
        distinct,
        message("The archive's game {code} seats two players who are one person here. Nothing was added.", code=code),
    )


def _merge_settings(session: Session, archive: Archive, report: Imported) -> dict[str, Json]:
    """It gives what it added, by group and name."""
    added: dict[str, Json] = {}
    for group, things in archive.settings.items():
        for name, content in things.items():
            if session.get(Setting, (group, name)) is None:
                settings.keep(session, group, name, content)
                added.setdefault(group, {})[name] = content
                report.kept += 1
            elif settings.fetch(session, group, name) != content:
                report.notes.append(
                    message(
                        "{group}: {name} differs here, and stays as it is.",
                        group=group,
                        name=json.dumps(name, ensure_ascii=False),
                    )
                )
    return added
