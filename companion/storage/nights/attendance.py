"""Keeps a night's guests and its games' seats in step: whoever is seated is a guest, with one phone for both."""

from collections.abc import Iterable

from sqlmodel import Session, col, select

from companion.engine.colours import free_colours, place_of
from companion.engine.model import PlayerId
from companion.storage.database import now
from companion.storage.nights import nights
from models import Game, Guest, Person, Seat


def colours_of_others(session: Session, night_id: str, person: Person) -> list[int]:
    others = select(Person.colour).join(Guest).where(Guest.night_id == night_id, Person.id != person.id)
    return [place_of(colour) for colour in session.exec(others)]


def attend(session: Session, night_id: str, person: Person) -> Guest:
    """Someone who comes in a colour that is taken gets another, so that the room can tell them apart."""
    if guest := session.get(Guest, (night_id, person.id)):
        return guest
    free = free_colours(colours_of_others(session, night_id, person))
    if place_of(person.colour) not in free:
        person.colour = free[0]
    person.archived = False
    session.add(guest := Guest(night_id=night_id, person_id=person.id, joined_at=now()))
    return guest


def share_phones(session: Session, game: Game, seats: Iterable[Seat], attending: bool) -> list[PlayerId]:
    """Give the players whose seats have just got a phone. With `attending`, those who are not guests become so."""
    night, seated = nights.current(session), []
    if night is None or game.night_id != night.id:
        return []
    for seat in seats:
        person = session.get_one(Person, seat.person_id)
        guest = attend(session, night.id, person) if attending else session.get(Guest, (night.id, person.id))
        if guest is None:
            continue
        if guest.token is None:
            guest.token = seat.token if seat.claimed else None
        elif not seat.claimed:
            seat.token, seat.claimed = guest.token, True
            seated.append(seat.player)
    return seated


def hosts_seat(session: Session, game: Game) -> PlayerId | None:
    host = select(Guest.person_id).where(Guest.night_id == game.night_id, Guest.is_host)
    return session.exec(select(Seat.player).where(Seat.game_id == game.id, col(Seat.person_id).in_(host))).first()


def has_phone(session: Session, game: Game, seat: Seat) -> bool:
    """Whether the seat is held by its guest's own phone, which no phone from an earlier game may replace."""
    guest = session.get(Guest, (game.night_id, seat.person_id)) if game.night_id else None
    return guest is not None and guest.token == seat.token
