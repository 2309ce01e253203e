"""Rosters as people bring them: a typed list, a table, contacts, or an export from another app."""

from companion.storage.exchange.roster_files.enrolling import Enrolled, Match, enrol, foresee
from companion.storage.exchange.roster_files.entries import Entry, Listing
from companion.storage.exchange.roster_files.reading import read_roster

__all__ = ["Enrolled", "Entry", "Listing", "Match", "enrol", "foresee", "read_roster"]
