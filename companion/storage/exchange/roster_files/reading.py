"""Telling what kind of file a roster is, and checking the people in it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.engine.errors import Malformed
from companion.engine.messages import Text, joined, message
from companion.engine.names import clean_name, name_key, quoted
from companion.storage.exchange.roster_files.entries import Entry, Listing
from companion.storage.exchange.roster_files.exports import from_json, from_plays, from_vcards
from companion.storage.exchange.roster_files.lists import from_list
from companion.storage.exchange.roster_files.tables import choosing, from_tables
from companion.storage.exchange.sheets import (
    ColumnNeeded,
    beginning,
    decode,
    encoding_notes,
    ignored_sheets,
    placed,
    read_grids,
    tables_in,
)

MOST_PEOPLE = 2000

# How each kind of export begins, whatever it is called, and the endings that its name may have.
_EXPORTS = (
    (rb'\{\s*["}]|\[\s*["{\]]', (".json", ".bgsplay"), from_json),
    (rb"<[?!]|<plays\b|<html\b", (".xml",), from_plays),
    (rb"(?i)BEGIN:VCARD", (".vcf", ".vcard"), from_vcards),
)
_DECLARED = re.compile(rb"""<\?xml[^>]{,99}encoding=["']((?:iso-8859|windows)-\d+)["']""", re.IGNORECASE)


def read_roster(data: bytes, file_name: str, columns: Sequence[str] = (), encoding: str | None = None) -> Listing:
    """`columns` hold the names, or their parts in order: each is a heading, or a number from 1."""
    if encoding is None and (declared := _DECLARED.match(data)):
        encoding = declared[1].decode()
    found = _read(data, file_name, columns, encoding)
    entries, notes = _checked(found.entries)
    if not entries:
        nobody = joined([message("This file lists no players."), *notes[-1:]])
        raise ColumnNeeded(nobody, found.columns) if found.columns else Malformed(nobody)
    return replace(found, entries=entries, notes=[*encoding_notes(data, encoding), *found.notes, *notes])


def _read(data: bytes, file_name: str, chosen: Sequence[str], encoding: str | None) -> Listing:
    readers = [read for start, _, read in _EXPORTS if re.match(start, beginning(data))]
    readers += [read for _, endings, read in _EXPORTS if file_name.lower().endswith(endings)]
    if readers:
        if chosen:
            raise Malformed(message("This file is not a table, so it has no columns to choose from."))
        return readers[0](decode(data, encoding))
    columns = choosing(chosen)
    grids = read_grids(data, file_name, columns, encoding)
    if listing := from_list(grids, columns):
        sheets = [grids[0].sheet]
    else:
        tables = tables_in(grids, columns)
        listing, sheets = from_tables(tables, columns), [table.sheet for table in tables]
    return replace(listing, notes=[*ignored_sheets(grids, sheets), *listing.notes])


def _checked(found: Sequence[Entry]) -> tuple[list[Entry], list[Text]]:
    """Each person once, under a clean name, and a note on every other entry."""
    too_many = Malformed(message("This file lists more than {most:,} players.", most=MOST_PEOPLE))
    # Most of them could be repeats, but each would need its note.
    if len(found) > 10 * MOST_PEOPLE:
        raise too_many
    entries: list[Entry] = []
    notes: list[Text] = []
    first: dict[str, Entry] = {}
    for entry in found:
        if entry.left_out:
            notes.append(placed(entry.place, entry.left_out))
            continue
        try:
            entry = replace(entry, name=clean_name(entry.name))
        except Malformed as fault:
            notes.append(placed(entry.place, joined([message("Skipped."), fault.reason])))
            continue
        earlier = first.get(entry.outside_id or name_key(entry.name))
        if earlier:
            notes.append(
                placed(entry.place, message("{name} repeats {earlier}.", name=quoted(entry.name), earlier=earlier.name))
            )
            continue
        first.setdefault(name_key(entry.name), entry)
        first[entry.outside_id or name_key(entry.name)] = entry
        entries.append(entry)
        if len(entries) > MOST_PEOPLE:
            raise too_many
    return entries, notes
