"""Who an archive's people are here."""

from collections.abc import Mapping, Sequence
from itertools import chain

from sqlmodel import Session, col, delete, select

from companion.engine.messages import Text, message
from companion.engine.names import name_key
from companion.storage.exchange.archive_format import PersonEntry
from companion.storage.records import roster
from models import Alias, Person


class People:
    """Each is matched by id, then by an id that they have had, then by name. Otherwise they are added.

    The roster is read once, because the tables wait while this runs.
    """

    def __init__(self, session: Session, entries: Sequence[PersonEntry], games_of: Mapping[str, set[str]]) -> None:
        self.found: dict[str, Person] = {}  # by their id in the archive
        self.added: list[Person] = []
        self.added_aliases: list[str] = []
        self.notes: list[Text] = []
        self._session = session
        self._by_id = {person.id: person for person in roster.everyone(session)}
        self._by_name = {person.name_key: person for person in self._by_id.values()}
        self._aliases = dict(session.exec(select(Alias.id, Alias.person_id)).all())
        self._match(entries, games_of)
        wanted = {name_key(entry.name) for entry in entries if entry.id not in self.found}
        for entry in entries:
            person = self.found[entry.id] = self.found.get(entry.id) or self._add(entry, wanted)
            person.played_at = max(person.played_at or "", entry.played_at or "") or None
        session.flush()
        for entry in entries:
            for any_id in (entry.id, *entry.aliases):
                if self._known_as(any_id) is None:
                    session.add(Alias(id=any_id, person_id=self.found[entry.id].id))
                    self.added_aliases.append(any_id)
        session.flush()

    def _known_as(self, any_id: str) -> Person | None:
        return self._by_id.get(self._aliases.get(any_id, any_id))

    def _match(self, entries: Sequence[PersonEntry], games_of: Mapping[str, set[str]]) -> None:
        taken: dict[str, set[str]] = {}

        def match(entry: PersonEntry, person: Person) -> None:
            self.found[entry.id] = person
            taken.setdefault(person.id, set()).update(games_of[entry.id])

        for entry in entries:
            if person := self._by_id.get(entry.id):
                match(entry, person)
        for entry in entries:
            for any_id in () if entry.id in self.found else (entry.id, *entry.aliases):
                person = self._known_as(any_id)
                # Two who were merged here are two after all, if they sat in one game there.
                if person and not games_of[entry.id] & taken.get(person.id, set()):
                    match(entry, person)
                    break
        for entry in entries:
            person = self._by_name.get(name_key(entry.name))
            if entry.id not in self.found and person and person.id not in taken:
                match(entry, person)

    def _add(self, entry: PersonEntry, wanted: set[str]) -> Person:
        spare = (name for name in roster.namesakes(entry.name) if name_key(name) not in wanted)
        new_name = next(name for name in chain([entry.name], spare) if name_key(name) not in self._by_name)
        if new_name != entry.name:
            self.notes.append(
                message(
                    "{name} is somebody else here, so the archive's {name} is now {new_name}.",
                    name=entry.name,
                    new_name=new_name,
                )
            )
        if self._aliases.pop(entry.id, None):
            self._session.exec(delete(Alias).where(col(Alias.id) == entry.id))
        person = Person(**entry.model_dump(exclude={"aliases", "name"}), name=new_name, name_key=name_key(new_name))
        self._session.add(person)
        self._by_id[person.id] = self._by_name[person.name_key] = person
        self.added.append(person)
        return person
