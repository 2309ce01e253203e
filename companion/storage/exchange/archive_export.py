"""Everything stored, as one JSON archive. Tokens, idempotency keys and the referee's key stay behind."""

import io
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from sqlmodel import Session, col, func, select

from companion.engine.messages import Text, joined, message, plural
from companion.engine.model import Json
from companion.storage import settings
from companion.storage.database import now
from companion.storage.exchange.archive_format import (
    FORMAT,
    LARGEST_ARCHIVE,
    NESTED,
    VERSION,
    GameEntry,
    GuestEntry,
    NightEntry,
    PersonEntry,
    SeatEntry,
    StepEntry,
)
from companion.storage.journal import seating
from models import STAGED, Alias, Commitment, Game, Guest, Night, Person, Seed, Step


@dataclass(frozen=True)
class Exported:
    people: int
    games: int
    left_out: list[str]  # the codes of unfinished managerless games
    size: int

    @property
    def words(self) -> Text:
        games = plural("{count} game", "{count} games", self.games)
        players = plural("{count} player", "{count} players", self.people)
        left_out = plural(
            "Left out {count} unfinished game with no manager, to keep the secrets: {codes}.",
            "Left out {count} unfinished games with no manager, to keep the secrets: {codes}.",
            len(self.left_out),
            codes=joined(self.left_out, ", "),
        )
        too_large = message(
            "It is over the {most} MB that import reads, so keep a backup file as well.", most=LARGEST_ARCHIVE // 2**20
        )
        exported = message("Exported {games} and {players}.", games=games, players=players)
        return joined(
            [exported, left_out if self.left_out else None, too_large if self.size > LARGEST_ARCHIVE else None]
        )


def for_the_app(session: Session, managerless: bool = False) -> tuple[bytes, Exported]:
    """The referee may be playing, so this leaves out unfinished managerless games unless it is asked for them."""
    out = io.BytesIO()
    exported = write_archive(session, out, managerless)
    return out.getvalue(), exported


def unfinished_managerless(session: Session) -> list[str]:
    """The codes of those that are not deleted."""
    unfinished = session.exec(select(Game).where(Game.status == "live", col(Game.deleted_at).is_(None))).all()
    return [row.code for row in unfinished if _is_managerless(session, row)]


def note_export(session: Session) -> None:
    settings.keep(session, settings.LOCAL, "exported-at", now())


def last_export(session: Session) -> datetime | None:
    """When the app last handed an archive over, in local time."""
    at = settings.fetch(session, settings.LOCAL, "exported-at")
    return datetime.fromisoformat(at).astimezone() if at else None


def write_archive(session: Session, out: IO[bytes], managerless: bool = True) -> Exported:
    """A game at a time, each on a line. The same contents always give the same bytes."""
    aliases = defaultdict(list)
    for alias in session.exec(select(Alias).order_by(Alias.id)):
        aliases[alias.person_id].append(alias.id)
    roster = session.exec(select(Person).order_by(Person.added_at, Person.id))
    people = [_fields(PersonEntry, person) | {"aliases": aliases[person.id]} for person in roster]
    kept = {group: settings.fetch_all(session, group) for group in settings.groups(session) if group != settings.LOCAL}
    out.write(b'{"format":"%s","version":%d,\n' % (FORMAT.encode(), VERSION))
    out.write(b'"people":%s,\n"shelves":%s,\n' % (_encoded(people), _encoded(kept)))
    out.write(b'"nights":%s,\n"games":[' % _encoded(_nights(session)))
    games, left_out = 0, []
    for row in session.exec(select(Game).where(Game.status != STAGED).order_by(Game.started_at, Game.id)).all():
        if not managerless and row.status == "live" and _is_managerless(session, row):
            left_out.append(row.code)
        else:
            out.write((b",\n" if games else b"\n") + _encoded(_game(session, row)))
            games += 1
    out.write(b"\n]}\n")
    return Exported(len(people), games, left_out, out.tell())


def _is_managerless(session: Session, row: Game) -> bool:
    option = select(func.json_extract(Step.state, "$.options.managerless"))
    return bool(session.exec(option.where(Step.game_id == row.id, Step.number == row.head)).one())


def _nights(session: Session) -> list[Json]:
    guests = defaultdict(list)
    for guest in session.exec(select(Guest).order_by(Guest.joined_at, Guest.person_id)):
        guests[guest.night_id].append(_fields(GuestEntry, guest))
    nights = session.exec(select(Night).order_by(Night.started_at, Night.id))
    return [_fields(NightEntry, night) | {"guests": guests[night.id]} for night in nights]


def _game(session: Session, row: Game) -> Json:
    committed = (col(Commitment.game_id) == Seed.game_id) & (col(Commitment.number) == Seed.number)
    seeds = select(Seed, Commitment.hash).join(Commitment, committed).where(Seed.game_id == row.id)
    steps = session.connection().execute(select(Step).where(Step.game_id == row.id).order_by(col(Step.number)))
    return _fields(GameEntry, row) | {
        "seats": [_fields(SeatEntry, seat) for seat in seating.seats(session, row.id).values()],
        "seeds": [
            {"value": seed.value, "hash": digest, "labels": seed.labels}
            for seed, digest in session.exec(seeds.order_by(col(Seed.number)))
        ],
        "steps": [_fields(StepEntry, step) for step in steps],
    }


def _fields(shape: Any, row: object) -> Json:
    """Only what the archive's shape names, so a new column stays behind until it is added there."""
    values = {name: getattr(row, name) for name in shape.model_fields if hasattr(row, name)}
    return {name: json.loads(value) if name in NESTED else value for name, value in values.items()}


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
