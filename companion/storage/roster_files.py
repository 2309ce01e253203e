"""Rosters as people bring them: a typed list, a table, or an export from BG Stats."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from sqlmodel import Session

from companion.engine.errors import Malformed
from companion.engine.words import clean_name, counted, listed, name_key, quoted
from companion.storage import roster
from companion.storage.sheets import Columns, Record, decode, read_tables
from models import Alias, Person

MOST_PEOPLE = 2000

COLUMNS = Columns(
    {
        "name": ("names", "player name", "player names", "full name"),
        "player": ("players",),
        "first name": ("given name",),
        "last name": ("surname", "family name"),
        "uuid": (),
        "anonymous": ("is anonymous",),
    },
    keys=("name", "player", "first name"),
    bare_list=True,
)

# Whatever the encoding, JSON is told by how it begins.
_JSON = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*(\{[\s\0]*["}]|\[[\s\0]*["{\]])')


@dataclass(frozen=True)
class Entry:
    place: str
    name: str
    # Two entries with one name are two people if these differ.
    outside_id: str = ""
    anonymous: bool = False


@dataclass(frozen=True)
class Listing:
    entries: Sequence[Entry]
    notes: Sequence[str]  # on what was skipped


@dataclass(frozen=True)
class Enrolled:
    added: Sequence[str]
    known: Sequence[str]  # already on the roster, under today's names
    notes: Sequence[str]

    @property
    def words(self) -> str:
        said = f"Added {counted(len(self.added), 'player')}: {listed(self.added)}" if self.added else "Added nobody"
        said = said.removesuffix(".") + "."
        return f"{said} {len(self.known)} already on the roster." if self.known else said


def read_roster(data: bytes, file_name: str) -> Listing:
    is_json = _JSON.match(data) or file_name.lower().endswith((".json", ".bgsplay"))
    entries: list[Entry] = []
    notes = []
    first: dict[str, Entry] = {}
    for found in _from_json(decode(data)) if is_json else _from_tables(data, file_name):
        if found.anonymous:
            notes.append(f"{found.place}: Left out the anonymous placeholder.")
            continue
        try:
            entry = Entry(found.place, clean_name(found.name), found.outside_id)
        except Malformed as fault:
            notes.append(f"{found.place}: Skipped. {fault}")
            continue
        earlier = first.get(entry.outside_id or name_key(entry.name))
        if earlier:
            notes.append(f"{entry.place}: {quoted(entry.name)} repeats {earlier.name}.")
            continue
        first.setdefault(name_key(entry.name), entry)
        first[entry.outside_id or name_key(entry.name)] = entry
        entries.append(entry)
        if len(entries) > MOST_PEOPLE:
            raise Malformed(f"This file lists more than {MOST_PEOPLE:,} players.")
    if not entries:
        raise Malformed(" ".join(["This file lists no players.", *notes[-1:]]))
    return Listing(entries, notes)


def enrol(session: Session, listing: Listing) -> Enrolled:
    """Someone is known by their id in an earlier file, or else by name. A namesake gets a number."""
    entries, notes = listing.entries, list(listing.notes)
    by_id = {entry: roster.known_as(session, entry.outside_id) for entry in entries if entry.outside_id}
    taken = {person.id for person in by_id.values() if person}
    wanted = {name_key(entry.name) for entry in entries}
    added: list[str] = []
    known: list[str] = []
    for entry in entries:
        person: Person | None = by_id.get(entry)
        is_new = False
        if person is None:
            spare = (name for name in roster.namesakes(entry.name) if name_key(name) not in wanted)
            for name in chain([entry.name], spare):
                person = roster.named(session, name)
                if person is None or person.id not in taken:
                    break
            is_new, person = person is None, roster.find_or_add(session, name)
            taken.add(person.id)
            if entry.outside_id:
                session.add(Alias(id=entry.outside_id, person_id=person.id))
            if is_new and name != entry.name:
                notes.append(f"{entry.place}: This is another {entry.name}, added as {name}.")
        (added if is_new else known).append(person.name)
    return Enrolled(added, known, notes)


def _from_tables(data: bytes, file_name: str) -> Iterator[Entry]:
    for table in read_tables(data, file_name, COLUMNS):
        for record in table.records:
            name, uuid = _name_in(record), record.text("uuid")
            # Rows of a sheet get copied and typed over, so there a uuid means someone only together with the name.
            outside_id = f"{uuid.lower()[:80]}/{name_key(name)[:300]}" if uuid else ""
            yield Entry(record.place, name, outside_id, record.flag("anonymous"))


def _name_in(record: Record) -> str:
    if "first name" in record.headings and "name" not in record.headings:
        return f"{record.text('first name')} {record.text('last name')}"
    return record.text("player" if "player" in record.headings and "name" not in record.headings else "name")


def _from_json(text: str) -> Iterator[Entry]:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}: This file is cut short, or is not JSON.") from None
    except (ValueError, RecursionError):
        raise Malformed("This JSON is too deep, or holds a number that is too long.") from None
    players = whole.get("players") if isinstance(whole, dict) else whole
    if not isinstance(players, list):
        raise Malformed(
            'This is not an export from BG Stats: it has no "players". An archive is imported under Your data.'
        )
    for number, player in enumerate(players, 1):
        place, fields = f"player {number}", player if isinstance(player, dict) else {"name": player}
        name, uuid, anonymous = fields.get("name") or "", fields.get("uuid") or "", fields.get("isAnonymous")
        if not isinstance(name, str) or not isinstance(uuid, str) or len(uuid) > 80 or not uuid.isprintable():
            raise Malformed(f'{place}: Its "name" and "uuid" need to be short texts.')
        if anonymous not in (None, True, False):
            raise Malformed(f'{place}: Its "isAnonymous" is {quoted(anonymous)}, and needs to be true or false.')
        yield Entry(place, name, uuid.strip().lower(), bool(anonymous))
