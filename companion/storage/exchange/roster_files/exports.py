"""People in what other apps export: BG Stats' JSON, BoardGameGeek's XML and an address book's vCards."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.messages import Text, message
from companion.engine.names import name_key, quoted
from companion.storage.exchange.roster_files.entries import ANONYMOUS, NOT_A_PLAYER, Entry, Listing

# The lines of a vCard that give it its shape and its name. The others are never parsed.
_NAMING = re.compile(r"(?:[\w-]+\.)?(?:BEGIN|END|VERSION|FN|N)[;:]", re.IGNORECASE)
_LONGEST_LINE = 2000
_PHONE_OR_EMAIL = re.compile(r"[+(]*\d(?:[\s()./-]{0,2}\d){5,}\)?|(?<!\S)[^\s@]++@[^\s@.]++\.\S+")


def from_json(text: str) -> Listing:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        raise Malformed(message("line {line}: This file is cut short, or is not JSON.", line=error.lineno)) from None
    except (ValueError, RecursionError):
        raise Malformed(message("This JSON is too deep, or holds a number that is too long.")) from None
    players = whole.get("players") if isinstance(whole, dict) else whole
    if not isinstance(players, list):
        raise Malformed(
            message('This is not an export from BG Stats: it has no "players". An archive is imported under Your data.')
        )
    return Listing(
        [_player(message("player {number}", number=number), player) for number, player in enumerate(players, 1)]
    )


def _player(place: Text, player: object) -> Entry:
    fields = player if isinstance(player, dict) else {"name": player}
    name, uuid = fields.get("name") or "", fields.get("uuid") or ""
    if not isinstance(name, str) or not isinstance(uuid, str) or len(uuid) > 80 or not uuid.isprintable():
        raise Malformed(message('{place}: Its "name" and "uuid" need to be short texts.', place=place))
    anonymous, npc = (_flag(place, fields, key) for key in ("isAnonymous", "isNpc"))
    left_out = ANONYMOUS if anonymous else NOT_A_PLAYER if npc or _flag(place, _extras(fields), "isNpc") else ""
    return Entry(place, name, uuid.strip().lower(), left_out)


def _flag(place: Text, fields: dict[str, Any], key: str) -> bool:
    if (value := fields.get(key)) not in (None, True, False):
        raise Malformed(
            message(
                '{place}: Its "{key}" is {value}, and needs to be true or false.',
                place=place,
                key=key,
                value=quoted(value),
            )
        )
    return bool(value)


def _extras(fields: dict[str, Any]) -> dict[str, Any]:
    """BG Stats keeps a player's newer settings as JSON inside a text. Anything else there says nothing to us."""
    extras = fields.get("metaData")
    try:
        extras = json.loads(extras) if isinstance(extras, str) else extras
    except (ValueError, RecursionError):
        return {}
    return extras if isinstance(extras, dict) else {}


def from_plays(text: str) -> Listing:
    from xml.etree import ElementTree

    # Entities can make a small file huge, and BoardGameGeek declares none.
    if "<!ENTITY" in text:
        raise Malformed(message("This XML declares entities, which are not read."))
    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise Malformed(message("line {line}: This XML is cut short or damaged.", line=error.position[0])) from None
    if root.tag.rpartition("}")[2] != "plays":
        raise Malformed(
            message("The only XML that is read is BoardGameGeek's list of plays. Save the names as text or CSV.")
        )
    # The same people come in play after play, which needs no note.
    people: dict[str, Entry] = {}
    for number, play in enumerate(root.iterfind("{*}play"), 1):
        for player in play.iterfind("{*}players/{*}player"):
            name = player.get("name", "").strip() or player.get("username", "")
            key = name_key(name[:300])
            people.setdefault(
                key,
                Entry(
                    message("play {number}", number=number),
                    name,
                    left_out=ANONYMOUS if key == "anonymous player" else "",
                ),
            )
    return Listing(list(people.values()))


def from_vcards(text: str) -> Listing:
    entries = [
        _contact(message("contact {number}", number=number), name)
        for number, name in enumerate(_contact_names(text), 1)
    ]
    return Listing(entries, [message("Only the contacts' names were read.")])


def _contact(place: Text, name: str) -> Entry:
    # A phone names a contact by its number or address if it has nothing better.
    name = _PHONE_OR_EMAIL.sub("", name).strip()
    return Entry(place, name, left_out="" if name else message("Left out a contact with no name."))


def _contact_names(text: str) -> Iterator[str]:
    from vobject import base

    # Android writes vCard 2.1, in which a name with accents is "quoted-printable".
    lines = base.getLogicalLines(io.StringIO(text.lstrip(), newline=None), allowQP=True)
    naming = "".join(f"{line.rstrip()}\n" for line, _ in lines if _NAMING.match(line) and len(line) < _LONGEST_LINE)
    count = 0
    try:
        for card in base.readComponents(naming):
            shown, parts = card.getChildValue("fn", ""), card.getChildValue("n")
            yield str(shown).strip() or (
                f"{parts.toString(parts.given)} {parts.toString(parts.family)}" if parts else ""
            )
            count += 1
    except (base.VObjectError, ValueError, LookupError, AttributeError, TypeError):  # all of which vobject raises
        raise Malformed(message("contact {number}: This vCard is cut short or damaged.", number=count + 1)) from None
