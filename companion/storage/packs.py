"""Killers packs as files: read from CSV, xlsx or JSON, and written to share. See docs/killers-packs.md."""

import json
import re
from collections.abc import Callable
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.model import LARGEST_FIGURE, read
from companion.engine.words import clean_name, listed, name_key, quoted
from companion.games.killers.notation import parse, written
from companion.games.killers.pack import MOST_BUTTONS, MOST_CARDS, MOST_COPIES, UNNAMED, Pack, clean_text
from companion.storage.sheets import Columns, Record, Table, decode, read_tables, require_small, write_csv

FIGURES = ("health", "attack", "block")
COLUMNS = Columns(
    {
        "type": ("kind", "card type"),
        "name": ("killer", "killers", "killer name", "character", "character name", "names"),
        "card": ("card name", "event", "event name", "event card"),
        "health": ("hp", "hit points", "health points", "life", "life points", "max hp", "max health"),
        "attack": ("atk", "att", "attack power", "attack points", "attack damage", "damage", "dmg"),
        "block": ("blk", "block points", "def", "defence", "defense"),
        "skill": (
            "skills",
            "ability",
            "special",
            "special skill",
            "special ability",
            "special power",
            "special move",
            "skill text",
        ),
        "text": ("description", "card text"),
        "effects": ("effect",),
        "copies": ("count", "quantity", "qty"),
    },
    keys=("name", "card"),
)
_TYPES = {"killer": "killer", "event": "event", "event card": "event", "button": "button", "pack": "pack"}


def read_pack(data: bytes, file_name: str) -> Pack:
    """The whole pack, or Malformed with the first fault."""
    require_small(data)
    # Whatever the encoding, JSON is told by its first character.
    braced = re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{", data)
    is_json = braced or file_name.lower().endswith(".json")
    pack = _from_json(decode(data)) if is_json else _from_tables(read_tables(data, file_name, COLUMNS))
    if not (pack.killers or pack.events or pack.buttons):
        raise Malformed("This file holds no killers and no event cards.")
    return pack


def pack_json(pack: Pack) -> bytes:
    return f"{pack.model_dump_json(indent=2)}\n".encode()


def pack_csv(pack: Pack) -> bytes:
    blank = (None,) * len(FIGURES)
    return write_csv(
        [
            ("type", "name", *FIGURES, "text", "effects", "copies"),
            ("pack", pack.name, *blank, pack.note, None, None),
            *(("killer", k.name, k.health, k.attack, k.block, k.skill, k.effects, None) for k in pack.killers),
            *(("event", card.name, *blank, card.text, card.effects, card.copies) for card in pack.events),
            *(("button", None, *blank, None, button, None) for button in pack.buttons),
        ]
    )


def _from_json(text: str) -> Pack:
    try:
        data = json.loads(text, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}, column {error.colno}: This is not JSON: {error.msg.lower()}.") from None
    except (ValueError, RecursionError):
        raise Malformed("This JSON is too deep or too long to read.") from None
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > Pack().version:
        raise Malformed(f"This pack is in version {version} of the format, and needs a newer Companion.")
    return read(Pack, data, "The pack")


def _whole_if_it_is(digits: str) -> float:
    """Some programs write every number as 12.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _from_tables(tables: list[Table]) -> Pack:
    pack: dict[str, Any] = {"killers": [], "events": [], "buttons": []}
    seen: dict[tuple[str, str], str] = {}
    for table in tables:
        for record in table.records:
            kind = _kind(table, record)
            if kind == "button":
                _add(pack["buttons"], _cleaned(record, "effects", _effects), record, MOST_BUTTONS)
                continue
            column = "name" if "name" in table.headings else "card"
            name = _cleaned(record, column, clean_name) if kind != "pack" or record.text(column) else UNNAMED
            key = kind, "" if kind == "pack" else name_key(name)
            if seen.setdefault(key, record.place) != record.place:
                raise record.fault(column, f"That {kind} is in {seen[key]} already.")
            if kind == "pack":
                pack |= {"name": name, "note": _described(record, "text")["text"]}
            elif kind == "killer":
                figures = {figure: record.whole(figure, int(figure == "health"), LARGEST_FIGURE) for figure in FIGURES}
                _add(pack["killers"], {"name": name, **figures, **_described(record, "skill")}, record, MOST_CARDS)
            else:
                copies = record.whole("copies", 1, MOST_COPIES) if record.text("copies") else 1
                _add(pack["events"], {"name": name, "copies": copies, **_described(record, "text")}, record, MOST_CARDS)
    return read(Pack, pack, "The pack")


def _add(items: list[Any], item: object, record: Record, most: int) -> None:
    if len(items) == most:
        raise Malformed(f"{record.place}: A pack holds at most {most} rows of this type.")
    items.append(item)


def _kind(table: Table, record: Record) -> str:
    said = record.text("type")
    kind = _TYPES.get(name_key(said).removesuffix("s"))
    figures = [figure for figure in FIGURES if record.text(figure)]
    if kind not in (None, "killer") and figures:
        raise record.fault(figures[0], f"Only a killer has that, and this row's type is {quoted(said)}.")
    if kind is None and not any(figure in table.headings for figure in FIGURES):
        cards = "card" in table.headings or "event" in table.sheet.casefold()
        kind = "event" if cards else None
    # A table may have a "type" of its own, such as Ghost or Slasher.
    elif kind is None and said and not figures:
        raise record.fault("type", "It needs killer or event.")
    missing = [figure for figure in FIGURES if figure not in table.headings]
    if kind in (None, "killer") and missing:
        raise Malformed(f"{table.place}: No column is headed {listed(map(quoted, missing), 'or')}, which killers need.")
    return kind or "killer"


def _described(record: Record, field: str) -> dict[str, str]:
    """A row's text, under the name `field`, and its effects."""
    other = "text" if field == "skill" else "skill"
    text = _cleaned(record, field if field in record.headings and record.text(field) else other, clean_text)
    try:
        return {field: text, "effects": _cleaned(record, "effects", _effects) if record.text("effects") else ""}
    except Malformed:
        if "skill" in record.headings or "text" in record.headings:
            raise
    # With no other column for it, "Effect" is where a table has put its own words.
    return {field: _cleaned(record, "effects", clean_text), "effects": ""}


def _effects(text: str) -> str:
    if not parse(text):
        raise Malformed("It needs an effect, such as: damage target by 3.")
    return written(parse(text))


def _cleaned(record: Record, column: str, clean: Callable[[str], str]) -> str:
    text = record.text(column)
    try:
        return clean(text)
    except Malformed as fault:
        raise record.fault(column, str(fault)) from None
