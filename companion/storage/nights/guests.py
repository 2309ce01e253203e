"""Adding and removing a night's guests, and giving them phones. A change gives the codes of the games it touched."""

from typing import Literal, NamedTuple

from sqlmodel import Session, col, func, select

from companion.engine.colours import free_colours
from companion.engine.errors import Refusal, require
from companion.engine.game import MOST_PLAYERS
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.names import clean_name
from companion.storage.journal import seating
from companion.storage.nights import attendance, nights
from companion.storage.records import roster
from models import Alias, Game, Guest, Night, Person, Seat

# Why a phone has to wait for the referee: another phone is that guest, the host is, or they have a secret to keep.
Doubt = Literal["taken", "host", "playing"]


def add(session: Session, code: str, name: str) -> Guest:
    """A name that is already on the roster means that person."""
    night, name = nights.require_open(session, code), clean_name(name)
    known = roster.named(session, name)
    if known and (guest := session.get(Guest, (night.id, known.id))):
        return guest
    here = session.exec(select(func.count()).where(Guest.night_id == night.id)).one()
    require(here < MOST_PLAYERS, message("A night has at most {most} guests.", most=MOST_PLAYERS))
    guest = attendance.attend(session, night.id, known or roster.add(session, name))
    guest.is_new = known is None
    return guest


def doubt_about(session: Session, night: Night, name: str) -> Doubt | None:
    person = roster.named(session, name)
    guest = session.get(Guest, (night.id, person.id)) if person else None
    if guest is None:
        require(night.door_open, message("The referee has closed the door. Ask them to let you in."))
    elif guest.token or guest.is_host:
        return "host" if guest.is_host else "taken"
    playing = person and any(game.head for _, game in _live_seats(session, night, person.id))
    return "playing" if playing else None


def give_phone(session: Session, code: str, name: str, colour: int | None, token: str) -> dict[str, list[PlayerId]]:
    """The phone with this token is now that guest, in the place of any other.

    It gives the codes of the games that this touched, each with the seats that the phone has got there.
    """
    night, guest = nights.require_open(session, code), add(session, code, name)
    touched: dict[str, list[PlayerId]] = (
        {code: [] for code in seating.free(session, guest.token)} if guest.token else {}
    )
    guest.token = token
    person = session.get_one(Person, guest.person_id)
    # Two may have picked the same colour at the same moment. The later keeps the one that they were given.
    if colour is not None and colour in free_colours(attendance.colours_of_others(session, night.id, person)):
        person.colour = colour
    for seat, game in _live_seats(session, night, person.id):
        touched[game.code] = attendance.share_phones(session, game, [seat], attending=False)
    return touched


def remove(session: Session, code: str, person_id: str) -> list[str]:
    """Their phone is shut out. Someone who joined by mistake and never sat down leaves the roster too."""
    guest = _guest(session, code, person_id)
    codes = seating.free(session, guest.token) if guest.token else []
    session.delete(guest)
    session.flush()
    is_known = any(
        session.exec(select(kind.person_id).where(kind.person_id == person_id)).first() for kind in (Seat, Guest, Alias)
    )
    if guest.is_new and not is_known:
        roster.remove_all(session, [person_id])
    return codes


def leave(session: Session, code: str, person_id: str) -> list[str]:
    """A phone gives up its guest, who stays in the night only if they host it or have played in it."""
    guest = _guest(session, code, person_id)
    theirs = select(Seat).join(Game).where(Game.night_id == guest.night_id, Seat.person_id == person_id)
    if not guest.is_host and session.exec(theirs).first() is None:
        return remove(session, code, person_id)
    return seating.free(session, guest.token) if guest.token else []


def set_host(session: Session, code: str, person_id: str | None) -> dict[str, PlayerId]:
    """It gives the new host's seats in the games that have begun, by code."""
    night = nights.require_open(session, code)
    chosen = _guest(session, code, person_id) if person_id else None
    if chosen and chosen.is_host:
        return {}
    for guest in session.exec(select(Guest).where(Guest.night_id == night.id)):
        guest.is_host = guest is chosen
    seats = _live_seats(session, night, person_id) if person_id else []
    return {game.code: seat.player for seat, game in seats if game.head}


class Held(NamedTuple):
    code: str  # the night's
    person_id: str
    name: str


def holding(session: Session, token: str) -> Held | None:
    """Who this phone is, in the latest night in which it is a guest."""
    held = (
        select(Night.code, Person.id, Person.name)
        .select_from(Guest)
        .join(Night)
        .join(Person)
        .where(Guest.token == token)
    )
    found = session.exec(held.order_by(col(Night.ended_at).is_(None).desc(), col(Night.started_at).desc())).first()
    return Held(*found) if found else None


def _guest(session: Session, code: str, person_id: str) -> Guest:
    guest = session.get(Guest, (nights.require_open(session, code).id, person_id))
    if guest is None:
        raise Refusal(message("That guest is no longer here."))
    return guest


def _live_seats(session: Session, night: Night, person_id: str) -> list[tuple[Seat, Game]]:
    seats = select(Seat, Game).join(Game).where(Game.night_id == night.id, Seat.person_id == person_id)
    return list(session.exec(seats.where(Game.status == "live", col(Game.deleted_at).is_(None))))
