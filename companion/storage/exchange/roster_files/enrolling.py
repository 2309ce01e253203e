"""Putting a file's people on the roster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from sqlmodel import Session, select

from companion.engine.messages import Text, message
from companion.engine.names import LONGEST_NAME, name_key
from companion.storage.exchange import additions
from companion.storage.exchange.roster_files.entries import Entry, Listing
from companion.storage.exchange.sheets import placed
from companion.storage.records import roster
from models import Alias, Person


@dataclass(frozen=True)
class Match:
    entry: Entry
    name: str  # on the roster
    is_new: bool


@dataclass(frozen=True)
class Enrolled:
    added: Sequence[str]
    known: Sequence[str]  # already on the roster, under today's names
    notes: Sequence[Text]


def foresee(session: Session, listing: Listing) -> list[Match]:
    """Who each entry would be. Someone is known by their id in an earlier file, or else by name."""
    people = roster.everyone(session)
    by_id, by_key = _by_any_id(session, people), {person.name_key: person for person in people}
    taken = {by_id[entry.outside_id].name_key for entry in listing.entries if entry.outside_id in by_id}
    wanted = {name_key(entry.name) for entry in listing.entries}
    # Each namesake counts on from the last, so a file full of them takes no longer than another.
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    matches = []
    for entry in listing.entries:
        name, person = entry.name, by_id.get(entry.outside_id)
        if person is None:
            if name_key(name) in taken:
                stem = name_key(name[: LONGEST_NAME - len(" (9999)")])
                spare = (roster.numbered(entry.name, number) for number in numbers[stem])
                name = next(other for other in spare if name_key(other) not in wanted and name_key(other) not in taken)
            taken.add(name_key(name))
            person = by_key.get(name_key(name))
        matches.append(Match(entry, person.name if person else name, person is None))
    return matches


def enrol(session: Session, listing: Listing, source: str = "") -> Enrolled:
    """`source` is the file's name, for whoever wants to take the import back."""
    matches = foresee(session, listing)
    new = [match for match in matches if match.is_new]
    added = roster.add_all(session, [match.name for match in new])
    people = roster.everyone(session)
    by_id, ids = _by_any_id(session, people), {person.name: person.id for person in people}
    aliases = {
        m.entry.outside_id: ids[m.name] for m in matches if m.entry.outside_id and m.entry.outside_id not in by_id
    }
    session.add_all(Alias(id=outside_id, person_id=person_id) for outside_id, person_id in aliases.items())
    additions.remember(session, "roster", source, additions.Additions([person.id for person in added], list(aliases)))
    namesakes = [
        placed(
            match.entry.place,
            message("This is another {name}, added as {new_name}.", name=match.entry.name, new_name=match.name),
        )
        for match in new
        if match.name != match.entry.name
    ]
    return Enrolled(
        [match.name for match in new],
        [match.name for match in matches if not match.is_new],
        [*listing.notes, *namesakes],
    )


def _by_any_id(session: Session, people: Sequence[Person]) -> dict[str, Person]:
    by_id = {person.id: person for person in people}
    return by_id | {alias.id: by_id[alias.person_id] for alias in session.exec(select(Alias))}
