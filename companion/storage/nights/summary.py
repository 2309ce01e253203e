"""All that is known of one night. Anyone who has its code may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from companion.engine.events import Result, verdict
from companion.engine.messages import Text, dated, listed, message, plural
from companion.storage import titles
from companion.storage.journal import journal, seating
from companion.storage.nights import nights, scoring
from companion.storage.nights.scoring import Attendee, Award, Finished, Standing
from companion.storage.records.history import local
from companion.storage.titles import Title
from models import Game, Guest, Night, Person, Seat


@dataclass(frozen=True)
class Present:
    """A guest."""

    person: Attendee
    has_phone: bool
    is_host: bool
    joined_at: str


@dataclass(frozen=True)
class NightGame:
    """A finished game."""

    code: str
    title: Title
    result: Result
    winners: Sequence[Attendee]

    @property
    def verdict(self) -> Text:
        return verdict([person.name for person in self.winners], self.result)


@dataclass(frozen=True)
class Reign:
    """Who won the last night that had a champion."""

    code: str
    started_at: datetime
    champions: Sequence[Attendee]


@dataclass(frozen=True)
class Outline:
    """What history says of a night, above its games."""

    code: str
    started_at: datetime
    over: bool
    champions: Sequence[Attendee]


@dataclass(frozen=True)
class NightSummary:
    id: str
    code: str
    started_at: datetime
    active_at: str
    ended_at: str | None
    door_open: bool
    guests: Sequence[Present]  # in the order that they came
    table: str | None  # the code of the game that was opened last
    games: Sequence[NightGame]
    standings: Sequence[Standing]  # of everyone who has finished a game
    awards: Sequence[Award]
    reign: Reign | None  # before this night

    @property
    def over(self) -> bool:
        return self.ended_at is not None or nights.has_lapsed(self.active_at)

    @property
    def title(self) -> Text:
        return title_of(self.started_at)

    @property
    def champions(self) -> list[Attendee]:
        return _leaders(self.standings) if self.over else []

    @property
    def verdict(self) -> Text:
        return verdict_on(self.champions)

    @property
    def host(self) -> Attendee | None:
        return next((guest.person for guest in self.guests if guest.is_host), None)

    def guest(self, person_id: str) -> Present | None:
        return next((guest for guest in self.guests if guest.person.person_id == person_id), None)


def title_of(started_at: datetime) -> Text:
    return message("{weekday} night", weekday=dated(started_at, "EEEE"))


def verdict_on(champions: Sequence[Attendee]) -> Text:
    names = [person.name for person in champions]
    if not names:
        return message("The night is over")
    return plural("{champions} takes the night", "{champions} share the night", len(names), champions=listed(names))


def load(session: Session, code: str) -> NightSummary | None:
    night = session.exec(select(Night).where(Night.code == code)).first()
    if night is None:
        return None
    guests = select(Guest, Person).join(Person).where(Guest.night_id == night.id).order_by(Guest.joined_at)
    latest = select(Game.code).where(Game.night_id == night.id, col(Game.deleted_at).is_(None))
    finished = _finished(session, night.id)
    return NightSummary(
        id=night.id,
        code=night.code,
        started_at=local(night.started_at),
        active_at=nights.active_at(session, night),
        ended_at=night.ended_at,
        door_open=night.door_open,
        guests=[
            Present(_attendee(person), bool(guest.token), guest.is_host, guest.joined_at)
            for guest, person in session.exec(guests)
        ],
        table=session.exec(latest.order_by(col(Game.opened_at).desc(), col(Game.started_at).desc())).first(),
        games=[
            NightGame(code, titles.as_named(game), game.outcome.result, [people[each] for each in game.outcome.winners])
            for code, (game, people) in finished.items()
            if game.outcome
        ],
        standings=scoring.standings(list(finished.values())),
        awards=scoring.awards(list(finished.values())),
        reign=reign(session, night.started_at),
    )


def reign(session: Session, before: str = "~") -> Reign | None:
    """Of the nights that are over and began before this time. "~" sorts after every time."""
    won = select(Game.id).where(Game.night_id == Night.id, Game.status == "finished", col(Game.deleted_at).is_(None))
    earlier = select(Night).where(Night.started_at < before, won.exists()).order_by(col(Night.started_at).desc())
    for night in session.exec(earlier.limit(2)).all():
        if _is_over(session, night):
            return Reign(night.code, local(night.started_at), champions_of(session, night.id))
    return None


def outlines(session: Session, night_ids: Iterable[str]) -> dict[str, Outline]:
    found = {}
    for night in session.exec(select(Night).where(col(Night.id).in_(night_ids))).all():
        over = _is_over(session, night)
        champions = champions_of(session, night.id) if over else []
        found[night.id] = Outline(night.code, local(night.started_at), over, champions)
    return found


def _is_over(session: Session, night: Night) -> bool:
    return bool(night.ended_at) or nights.has_lapsed(nights.active_at(session, night))


def champions_of(session: Session, night_id: str) -> list[Attendee]:
    """Of a night that is still open, those who lead."""
    return _leaders(scoring.standings(list(_finished(session, night_id).values())))


def _leaders(standings: Sequence[Standing]) -> list[Attendee]:
    return [standing.person for standing in standings if standing.place == 1]


def _attendee(person: Person) -> Attendee:
    return Attendee(person.id, person.name, person.colour)


def _finished(session: Session, night_id: str) -> dict[str, Finished]:
    """By code, in the order that they began."""
    rows = select(Game).where(Game.night_id == night_id, Game.status == "finished", col(Game.deleted_at).is_(None))
    seated = select(Person).join(Seat).join(Game).where(Game.night_id == night_id).distinct()
    people = {person.id: _attendee(person) for person in session.exec(seated)}
    games: dict[str, Finished] = {}
    for row in session.exec(rows.order_by(Game.started_at)).all():
        seats = seating.seats(session, row.id)
        game = journal.state_of(row, journal.step(session, row.id, row.head), seats)
        games[row.code] = game, {player: people[seats[player].person_id] for player in game.players}
    return games
