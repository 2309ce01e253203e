"""Merging an archive's nights into those that are here."""

from collections.abc import Mapping, Sequence

from sqlmodel import Session

from companion.storage import codes
from companion.storage.exchange.archive_format import NightEntry
from companion.storage.nights import nights
from models import Guest, Night, Person


def merge_nights(session: Session, entries: Sequence[NightEntry], people: Mapping[str, Person]) -> list[str]:
    """It gives the ids of those that it added. A night that is open in the archive stays so unless one is open here."""
    added, open_here = [], nights.unended(session)
    for entry in entries:
        night = session.get(Night, entry.id)
        if is_new := night is None:
            night = Night(**entry.model_dump(exclude={"guests"}))
            if codes.is_taken(session, night.code):
                night.code = codes.unused_code(session)
            if night.ended_at is None and open_here:
                night.ended_at = max([entry.started_at, *(guest.joined_at for guest in entry.guests)])
            elif night.ended_at is None:
                open_here = night
            session.add(night)
            session.flush()
            added.append(night.id)
        else:
            night.ended_at = night.ended_at or entry.ended_at
        for guest in entry.guests:
            person_id = people[guest.person_id].id
            if session.get(Guest, (entry.id, person_id)) is None:
                is_host = is_new and guest.is_host
                session.add(Guest(night_id=entry.id, person_id=person_id, joined_at=guest.joined_at, is_host=is_host))
    session.flush()
    return added
