"""Merging an archive into the database. It only adds: no game, move or person that is here is lost."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from uuid import uuid4

from sqlmodel import Session, col, delete, insert, select

from companion.engine.errors import require
from companion.engine.frames import questions
from companion.engine.words import counted, name_key
from companion.storage import history, journal, roster, seating, shelves
from companion.storage.archive_export import NESTED
from companion.storage.archive_format import Archive, GameEntry, PersonEntry
from models import Alias, Commitment, Game, Kept, Person, Result, Seat, Seed, Step


@dataclass
class Imported:
    people: int = 0
    added: list[str] = field(default_factory=list)  # codes
    moved_on: list[str] = field(default_factory=list)  # games that were here, and have gone further in the archive
    kept: int = 0  # packs, settings and the like
    notes: list[str] = field(default_factory=list)

    @property
    def changed(self) -> list[str]:
        """For `Room.refresh`."""
        return self.added + self.moved_on

    @property
    def words(self) -> str:
        if not (self.people or self.changed or self.kept):
            return "Nothing in the archive is new."
        said = f"Added {counted(len(self.added), 'game')} and {counted(self.people, 'player')}."
        if self.moved_on:
            said += f" Brought {counted(len(self.moved_on), 'game')} up to date."
        if self.kept:
            said += f" Added {counted(self.kept, 'pack or setting', 'packs and settings')}."
        return said


def merge_archive(session: Session, archive: Archive) -> Imported:
    """`archive` comes from `read_archive`."""
    report = Imported()
    people = _merge_people(session, archive, report)
    for entry in archive.games:
        _merge_game(session, entry, people, report)
    for shelf, things in archive.shelves.items():
        for name, content in things.items():
            if session.get(Kept, (shelf, name)) is None:
                shelves.keep(session, shelf, name, content)
                report.kept += 1
            elif shelves.fetch(session, shelf, name) != content:
                report.notes.append(
                    f"{shelf}: {json.dumps(name, ensure_ascii=False)} differs here, and stays as it is."
                )
    return report


def _merge_people(session: Session, archive: Archive, report: Imported) -> dict[str, Person]:
    """Who each person is here: by id, then by an id that they have had, then by name. Otherwise they are new."""
    games_of = defaultdict(set)
    for game in archive.games:
        for seat in game.seats:
            games_of[seat.person_id].add(game.id)
    found = {entry.id: person for entry in archive.people if (person := session.get(Person, entry.id))}
    taken = {person_id: set(games_of[person_id]) for person_id in found}

    def match(entry: PersonEntry, person: Person) -> None:
        found[entry.id] = person
        taken.setdefault(person.id, set()).update(games_of[entry.id])

    for entry in archive.people:
        for any_id in () if entry.id in found else (entry.id, *entry.aliases):
            person = roster.known_as(session, any_id)
            # Two who were merged here are two after all, if they sat in one game there.
            if person and not games_of[entry.id] & taken.get(person.id, set()):
                match(entry, person)
                break
    for entry in archive.people:
        if entry.id not in found and (person := roster.named(session, entry.name)) and person.id not in taken:
            match(entry, person)
    wanted = {name_key(entry.name) for entry in archive.people if entry.id not in found}
    for entry in archive.people:
        person = found.get(entry.id) or _add_person(session, entry, wanted, report)
        found[entry.id] = person
        person.played_at = max(person.played_at or "", entry.played_at or "") or None
    for entry in archive.people:
        for any_id in (entry.id, *entry.aliases):
            if roster.known_as(session, any_id) is None:
                session.add(Alias(id=any_id, person_id=found[entry.id].id))
    return found


def _add_person(session: Session, entry: PersonEntry, wanted: set[str], report: Imported) -> Person:
    spare = (name for name in roster.namesakes(entry.name) if name_key(name) not in wanted)
    name = next(name for name in chain([entry.name], spare) if roster.named(session, name) is None)
    if name != entry.name:
        report.notes.append(f"{entry.name} is somebody else here, so the archive's {entry.name} is now {name}.")
    session.exec(delete(Alias).where(col(Alias.id) == entry.id))
    person = Person(**entry.model_dump(exclude={"aliases", "name"}), name=name, name_key=name_key(name))
    session.add(person)
    session.flush()
    report.people += 1
    return person


def _merge_game(session: Session, entry: GameEntry, people: dict[str, Person], report: Imported) -> None:
    # The same game has the same start and first seed, whatever id and code it has been given since.
    kin = select(Game).join(Seed).where(Game.started_at == entry.started_at, Seed.value == entry.seeds[0].value)
    copies = sorted(session.exec(kin.distinct()), key=lambda row: row.id != entry.id)
    theirs = [(step.parent, step.at) for step in entry.steps]
    for row in copies:
        steps = select(Step.parent, Step.at).where(Step.game_id == row.id).order_by(col(Step.number))
        ours = [(parent, at) for parent, at in session.exec(steps)]
        if ours[: len(theirs)] != theirs[: len(ours)]:
            continue
        # With the same moves on both sides, the later undo or redo stands.
        if (len(theirs), entry.played_at) > (len(ours), row.played_at):
            _fill(session, row, entry, people, len(ours))
            history.overtake(row, (prompt.slot for prompt in questions(entry.state(entry.head))))
            report.moved_on.append(row.code)
        if row.deleted_at and not entry.deleted_at:
            report.notes.append(f"Game {row.code} was deleted here, and stays deleted. History can bring it back.")
        return
    row = _add_game(session, entry)
    _fill(session, row, entry, people, 0)
    report.added.append(row.code)
    if copies:
        report.notes.append(
            f"Game {copies[0].code} went on differently here. The archive's is kept too, as {row.code}."
        )
    elif row.code != entry.code:
        report.notes.append(f"The code {entry.code} is taken here, so that game is now {row.code}.")


def _add_game(session: Session, entry: GameEntry) -> Game:
    code_taken = session.exec(select(Game.id).where(Game.code == entry.code)).first()
    row = Game(
        **entry.model_dump(include={"rule_set", "status", "head", "started_at", "played_at", "deleted_at"}),
        id=str(uuid4()) if session.get(Game, entry.id) else entry.id,
        code=journal.unused_code(session) if code_taken else entry.code,
        options=json.dumps(entry.options),
        round=0,
    )
    session.add(row)
    session.flush()
    return row


def _fill(session: Session, row: Game, entry: GameEntry, people: dict[str, Person], steps_here: int) -> None:
    """Add the steps that are new, and stand where the archive stands."""
    require(row.rule_set == entry.rule_set, f"The archive's game {entry.code} is here under other rules.")
    head, connection = entry.state(entry.head), session.connection()
    if steps_here:
        # Before the seats change, since taking a result off the totals needs them.
        for table in (Result, Seed, Commitment):
            connection.execute(delete(table).where(col(table.game_id) == row.id))
    _seat(session, row, entry, people, len(head.players))
    seeds = [{"game_id": row.id, "number": number} | seed.model_dump() for number, seed in enumerate(entry.seeds, 1)]
    connection.execute(insert(Seed), [seed | {"labels": json.dumps(seed["labels"])} for seed in seeds])
    connection.execute(insert(Commitment), seeds)
    steps = [
        {name: json.dumps(value) if name in NESTED else value for name, value in step if name != "state"}
        | {"game_id": row.id, "state": step.stored_state}
        for step in entry.steps[steps_here:]
    ]
    if steps:
        connection.execute(insert(Step), steps)
    row.head, row.status, row.round, row.played_at = entry.head, entry.status, head.round, entry.played_at
    row.notices = json.dumps([notice.model_dump(exclude_unset=True) for notice in entry.notices])
    history.count_again(session, row)


def _seat(session: Session, row: Game, entry: GameEntry, people: dict[str, Person], at_the_table: int) -> None:
    here = seating.seats(session, row.id)
    founders = entry.steps[0].state["players"]
    for seat in entry.seats:
        person = people[seat.person_id]
        # A phone keeps its seat, unless a joining was undone there and somebody else has that place.
        if seat.player in here and (seat.player in founders or here[seat.player].person_id == person.id):
            continue
        name = seat.name if name_key(seat.name) == person.name_key else person.name
        taken = Seat(game_id=row.id, player=seat.player, person_id=person.id, name=name, token=seating.new_token())
        if seat.player in here:
            taken = session.merge(taken)
        session.add(taken)
        here[seat.player] = taken
    seated: Sequence[Seat] = list(here.values())[:at_the_table]
    distinct = len({seat.person_id for seat in seated}) == len(seated)
    require(distinct, f"The archive's game {entry.code} seats two players who are one person here. Nothing was added.")
