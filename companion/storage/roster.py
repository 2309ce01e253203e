"""The people who play, from game to game."""

from uuid import uuid4

from sqlmodel import Session, col, func, select

from companion.engine.words import name_key
from companion.storage.database import now
from models import Person


def find_or_add(session: Session, name: str) -> Person:
    """A name that is already on the roster means that person."""
    person = session.exec(select(Person).where(Person.name_key == name_key(name))).first()
    if person is None:
        colour = session.exec(select(func.count()).select_from(Person)).one()
        person = Person(id=str(uuid4()), name=name, name_key=name_key(name), colour=colour, added_at=now())
        session.add(person)
        session.flush()
    return person


def regulars(session: Session, most: int = 60) -> list[str]:
    """Names to offer at set-up: those who played last come first."""
    people = select(Person.name).where(~col(Person.archived))
    return list(session.exec(people.order_by(col(Person.played_at).desc(), Person.name_key).limit(most)))
