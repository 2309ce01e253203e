"""The people who play, from game to game. A change gives the codes of the games it touched, for `Room.refresh`."""

from collections.abc import Iterator, Sequence
from itertools import count
from uuid import uuid4

from sqlmodel import Session, col, delete, func, insert, select, update

from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.names import LONGEST_NAME, clean_name, name_key, quoted
from companion.storage.database import now
from models import Alias, Game, Guest, Person, Result, Seat

LAST_COLOUR = 999_999


def named(session: Session, name: str) -> Person | None:
    return session.exec(select(Person).where(Person.name_key == name_key(name))).first()


def known_as(session: Session, any_id: str) -> Person | None:
    """By their id, or one that they have had elsewhere."""
    alias = session.get(Alias, any_id)
    return session.get(Person, alias.person_id if alias else any_id)


def find_or_add(session: Session, name: str) -> Person:
    """A name that is already on the roster means that person."""
    return named(session, name) or add_all(session, [name])[0]


def add_all(session: Session, names: Sequence[str]) -> list[Person]:
    """The names are clean, and not on the roster."""
    first = session.exec(select(func.coalesce(func.max(Person.colour) + 1, 0))).one()
    people = [
        Person(id=str(uuid4()), name=name, name_key=name_key(name), colour=colour % (LAST_COLOUR + 1), added_at=now())
        for colour, name in enumerate(names, first)
    ]
    session.add_all(people)
    session.flush()
    return people


def add(session: Session, name: str) -> Person:
    return find_or_add(session, _free_name(session, name))


def namesakes(name: str) -> Iterator[str]:
    """Sam (2), Sam (3) and so on, for different people with one name."""
    return (numbered(name, number) for number in count(2))


def numbered(name: str, number: int) -> str:
    mark = f" ({number})"
    return name[: LONGEST_NAME - len(mark)].rstrip() + mark


def everyone(session: Session, archived: bool = True) -> list[Person]:
    """In order of name."""
    people = select(Person).order_by(Person.name_key)
    return list(session.exec(people if archived else people.where(~col(Person.archived))))


def regulars(session: Session, most: int = 60) -> list[str]:
    return [person.name for person in regular_people(session, most)]


def regular_people(session: Session, most: int = 60) -> list[Person]:
    """Those to offer at set-up and at the door. Whoever played last comes first."""
    people = select(Person).where(~col(Person.archived))
    return list(session.exec(people.order_by(col(Person.played_at).desc(), Person.name_key).limit(most)))


def recolour(session: Session, person_id: str, colour: int) -> list[str]:
    require(0 <= colour <= LAST_COLOUR, message("There is no such colour."))
    person = _person(session, person_id)
    person.colour = colour
    return _codes(session, person)


def archive(session: Session, person_id: str, archived: bool = True) -> None:
    """Set-up stops offering them. Their games stay, and playing again brings them back."""
    _person(session, person_id).archived = archived


def seated(session: Session) -> set[str]:
    """The ids of those who have a seat in any game, also a deleted one."""
    has_seat = select(Seat.person_id).where(Seat.person_id == Person.id).exists()
    return set(session.exec(select(Person.id).where(has_seat)))


def remove(session: Session, person_id: str) -> None:
    """Only someone with no games, since a game needs its players."""
    person = _person(session, person_id)
    if codes := _codes(session, person):
        raise Refusal(
            message(
                "{player} sat in game {code}, and cannot be deleted. Archive them instead.",
                player=person.name,
                code=codes[0],
            )
        )
    remove_all(session, [person.id])


def remove_all(session: Session, person_ids: Sequence[str]) -> None:
    """None of them has a seat."""
    session.exec(delete(Alias).where(col(Alias.person_id).in_(person_ids)))
    session.exec(delete(Person).where(col(Person.id).in_(person_ids)))


def rename(session: Session, person_id: str, name: str) -> list[str]:
    person = _person(session, person_id)
    name = _free_name(session, name, person)
    person.name, person.name_key = name, name_key(name)
    session.exec(update(Seat).where(col(Seat.person_id) == person.id).values(name=name))
    return _codes(session, person)


def merge(session: Session, person_id: str, into_id: str) -> list[str]:
    """One person was on the roster twice. The second entry takes the first one's games, and keeps its own name."""
    person, into = _person(session, person_id), _person(session, into_id)
    require(person.id != into.id, message("Choose two different players to merge."))
    codes = _codes(session, person)
    if shared := sorted(set(codes) & set(_codes(session, into))):
        raise Refusal(
            message(
                "{player} and {other} both sat in game {code}, so they are two people.",
                player=person.name,
                other=into.name,
                code=shared[0],
            )
        )
    # Their games' results are taken off and put back, so that the triggers move totals, feuds and streaks.
    games = col(Result.game_id).in_(select(Seat.game_id).where(Seat.person_id == person.id))
    results = [result.model_dump() for result in session.exec(select(Result).where(games))]
    session.exec(delete(Result).where(games))
    session.exec(update(Seat).where(col(Seat.person_id) == person.id).values(person_id=into.id, name=into.name))
    if results:
        moved = [row | {"person_id": into.id} if row["person_id"] == person.id else row for row in results]
        session.connection().execute(insert(Result), moved)
    session.exec(update(Alias).where(col(Alias.person_id) == person.id).values(person_id=into.id))
    # In a night that has both, the first one's row goes when they do, and its phone stays if it was the only one.
    for guest in session.exec(select(Guest).where(Guest.person_id == person.id)).all():
        moved_in = Guest(night_id=guest.night_id, person_id=into.id, joined_at=guest.joined_at)
        twin = session.get(Guest, (guest.night_id, into.id)) or moved_in
        twin.token, twin.is_host, twin.is_new = twin.token or guest.token, twin.is_host or guest.is_host, False
        session.add(twin)
    # So that an older archive does not bring the twin back.
    session.add(Alias(id=person.id, person_id=into.id))
    into.played_at = max(into.played_at or "", person.played_at or "") or None
    into.archived = into.archived and person.archived
    session.delete(person)
    return codes


def _person(session: Session, person_id: str) -> Person:
    person = session.get(Person, person_id)
    if person is None:
        raise Refusal(message("That player is no longer on the roster."))
    return person


def _free_name(session: Session, name: str, owner: Person | None = None) -> str:
    name = clean_name(name)
    other = named(session, name)
    if other not in (None, owner):
        raise Refusal(
            message("{name} is already on the roster. Choose another name, or merge the two.", name=quoted(other.name))
        )
    return name


def _codes(session: Session, person: Person) -> list[str]:
    return list(session.exec(select(Game.code).join(Seat).where(Seat.person_id == person.id).distinct()))
