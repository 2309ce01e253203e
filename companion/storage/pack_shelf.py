"""The Killers packs that a table keeps. Each has a key of its own, which outlasts a change of name."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from sqlmodel import Session

from companion.engine.errors import Malformed, require
from companion.engine.messages import message
from companion.engine.model import Json, read
from companion.engine.names import alphabetical, name_key, quoted
from companion.games.killers.editing import changed, free_name
from companion.games.killers.pack import Pack
from companion.storage import settings

SHELF = "packs"
_USUAL = "settings", "killers-pack"


def kept(session: Session) -> dict[str, Pack]:
    """By key, in the order of their names."""
    packs = {}
    for key, content in settings.fetch_all(session, SHELF).items():
        # An archive may bring one from a newer Companion. It stays stored, and is left out here.
        with suppress(Malformed):
            packs[key] = read(Pack, content, message("The pack"))
    return dict(sorted(packs.items(), key=lambda item: alphabetical(item[1].name)))


def add(session: Session, pack: Pack) -> str:
    """Store it under a new key, which is returned. A name that is in use gets a number."""
    key, name = secrets.token_hex(4), free_name(pack.name, (other.name for other in kept(session).values()))
    settings.keep(session, SHELF, key, changed(pack, name=name).model_dump())
    return key


def change(session: Session, key: str, edit: Callable[[Pack], Pack]) -> Pack:
    """Read and written in one transaction, so that edits from two screens both land."""
    packs = kept(session)
    require(key in packs, message("This pack has been deleted."))
    before = packs.pop(key)
    pack = edit(before)
    clashes = pack.name != before.name and any(name_key(other.name) == name_key(pack.name) for other in packs.values())
    require(not clashes, message("Another pack is called {name}.", name=quoted(pack.name)))
    settings.keep(session, SHELF, key, pack.model_dump())
    return pack


def drop(session: Session, key: str) -> None:
    settings.drop(session, SHELF, key)


def prefer(session: Session, key: str, real_cards: bool) -> None:
    """What set-up starts with next time. No key is the starter pack, or with real cards no pack at all."""
    settings.keep(session, *_USUAL, {"key": key, "real_cards": real_cards})


def preferred(session: Session) -> tuple[str, bool]:
    usual: Json = stored if isinstance(stored := settings.fetch(session, *_USUAL), dict) else {}
    key = str(usual.get("key", ""))
    return ("", False) if key and key not in kept(session) else (key, usual.get("real_cards") is True)
