"""Killers packs as files: read from CSV, xlsx or JSON, and written to share. See docs/killers-packs.md."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.messages import Text, listed, message
from companion.engine.model import LARGEST_FIGURE, read
from companion.engine.names import clean_name, name_key, quoted
from companion.games.killers.notation import parse, written
from companion.games.killers.pack import LONGEST_TEXT, MOST_BUTTONS, MOST_CARDS, MOST_COPIES, UNNAMED, Pack, clean_text
from companion.storage.exchange.sheets import (
    Columns,
    Record,
    SheetTable,
    beginning,
    decode,
    encoding_notes,
    ignored_sheets,
    placed,
    read_grids,
    require_small,
    tables_in,
    write_csv,
)

FIGURES = ("health", "attack", "block")
COLUMNS = Columns(
    {
        "type": "kind, card type, typ, tipo",
        "name": "killer, killers, killer name, character, character name, names, nom, nombre, nome, naam, nazwa, imię,"
        " charakter, personnage, tueur, personaje, asesino, personaggio, personagem",
        "card": "card name, event, event name, event card, karte, ereignis, carte, événement, carta, evento, kaart",
        "health": "hp, hit points, health points, life, life points, max hp, max health, leben, lebenspunkte, lp,"
        " gesundheit, vie, points de vie, pv, santé, vida, salud, vita, salute, saúde, leven, zdrowie, życie",
        "attack": "atk, att, attack power, attack points, attack damage, damage, dmg, angriff, schaden, attaque,"
        " dégâts, ataque, daño, attacco, aanval, atak",
        "block": "blk, block points, def, defence, defense, abwehr, verteidigung, blocage, défense, bloqueo, defensa,"
        " blocco, difesa, bloqueio, defesa, verdediging, blok, obrona",
        "skill name": "ability name, power name, special name",
        "skill": "skills, ability, special, special skill, special ability, special power, special move, fähigkeit,"
        " compétence, capacité, habilidad, abilità, habilidade, vaardigheid, umiejętność",
        "skill text": "skill description, ability text, ability description",
        "text": "card text, texte, texto, testo, tekst",
        "description": "card description, beschreibung, descripción, descrizione, descrição, beschrijving, opis",
        "effects": "effect, skill effect, card effect, ability effect, effekt, wirkung, effet, efecto, effetto, efeito,"
        " efekt",
        "copies": "count, quantity, qty, anzahl, quantité, exemplaires, cantidad, copias, quantità, quantidade, aantal",
    },
    keys=("name", "card"),
)
# The columns whose words make up a card's text, in order.
_WORDS = ("skill name", "skill", "skill text", "text", "description")
_TYPES = {"killer": "killer", "event": "event", "event card": "event", "button": "button", "pack": "pack"}
_REPEATED = {
    "killer": message("That killer is in {place} already."),
    "event": message("That event is in {place} already."),
    "pack": message("That pack is in {place} already."),
}


@dataclass(frozen=True)
class PackFile:
    pack: Pack
    notes: Sequence[Text]  # on what was ignored, or kept as words


def read_pack(data: bytes, file_name: str, encoding: str | None = None) -> PackFile:
    """The whole pack, or Malformed with the first fault."""
    require_small(data)
    notes: list[Text] = []
    if beginning(data).startswith(b"{") or file_name.lower().endswith(".json"):
        pack = _from_json(decode(data, encoding))
    else:
        grids = read_grids(data, file_name, COLUMNS, encoding)
        tables = tables_in(grids, COLUMNS)
        notes += ignored_sheets(grids, [table.sheet for table in tables])
        pack = _from_tables(tables, notes)
    if not (pack.killers or pack.events or pack.buttons):
        raise Malformed(message("This file holds no killers and no event cards."))
    return PackFile(pack, [*encoding_notes(data, encoding), *dict.fromkeys(notes)])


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
        fault = message("line {line}, column {column}: This is not JSON: {reason}.", reason=error.msg.lower())
        raise Malformed(fault.given({"line": error.lineno, "column": error.colno})) from None
    except (ValueError, RecursionError):
        raise Malformed(message("This JSON is too deep or too long to read.")) from None
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > Pack().version:
        newer = message("This pack is in version {version} of the format, and needs a newer Companion.")
        raise Malformed(newer.given({"version": version}))
    return read(Pack, data, message("The pack"))


def _whole_if_it_is(digits: str) -> float:
    """Some programs write every number as 12.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _from_tables(tables: list[SheetTable], notes: list[Text]) -> Pack:
    pack: dict[str, Any] = {"killers": [], "events": [], "buttons": []}
    seen: dict[tuple[str, str], Text] = {}
    for table in tables:
        column = "name" if "name" in table.headings else "card"
        kinds = [_kind(table, record) for record in table.records]
        # A table may have a "type" of its own, and only event cards have copies.
        used = [column, *FIGURES, *_WORDS, "effects", *(["copies"] if "event" in kinds else [])]
        notes += table.ignoring([*used, "type"] if any(map(_said_kind, table.records)) else used)
        for record, kind in zip(table.records, kinds, strict=True):
            if kind == "button":
                _add(pack["buttons"], _cleaned(record, "effects", _effects), record, MOST_BUTTONS)
                continue
            name = _cleaned(record, column, clean_name) if kind != "pack" or record.text(column) else UNNAMED
            key = kind, "" if kind == "pack" else name_key(name)
            if seen.setdefault(key, record.place) != record.place:
                raise record.fault(column, _REPEATED[kind].given({"place": seen[key]}))
            text, effects = _described(record, notes)
            if kind == "pack":
                pack |= {"name": name, "note": text}
            elif kind == "killer":
                figures = {figure: record.whole(figure, int(figure == "health"), LARGEST_FIGURE) for figure in FIGURES}
                _add(pack["killers"], {"name": name, **figures, "skill": text, "effects": effects}, record, MOST_CARDS)
            else:
                copies = record.whole("copies", 1, MOST_COPIES) if record.text("copies") else 1
                card = {"name": name, "copies": copies, "text": text, "effects": effects}
                _add(pack["events"], card, record, MOST_CARDS)
    return read(Pack, pack, message("The pack"))


def _add(items: list[Any], item: object, record: Record, most: int) -> None:
    if len(items) == most:
        raise Malformed(placed(record.place, message("A pack holds at most {most} rows of this type.", most=most)))
    items.append(item)


def _said_kind(record: Record) -> str | None:
    return _TYPES.get(name_key(record.text("type")[:100]).removesuffix("s"))


def _kind(table: SheetTable, record: Record) -> str:
    said, kind = record.text("type"), _said_kind(record)
    figures = [figure for figure in FIGURES if record.text(figure)]
    if kind not in (None, "killer") and figures:
        reason = message("Only a killer has that, and this row's type is {type}.", type=quoted(said))
        raise record.fault(figures[0], reason)
    if kind is None and not any(figure in table.headings for figure in FIGURES):
        cards = "card" in table.headings or "event" in table.sheet.casefold()
        kind = "event" if cards else None
    # A table may have a "type" of its own, such as Ghost or Slasher.
    elif kind is None and said and not figures:
        raise record.fault("type", message("It needs killer or event."))
    missing = [figure for figure in FIGURES if figure not in table.headings]
    if kind in (None, "killer") and missing:
        reason = message("No column is headed {names}, which killers need.", names=listed(map(quoted, missing), "or"))
        raise Malformed(placed(table.place, reason))
    return kind or "killer"


def _described(record: Record, notes: list[Text]) -> tuple[str, str]:
    """A row's words, from every column that has some, and its effects."""
    columns, effects = list(_WORDS), ""
    try:
        effects = _cleaned(record, "effects", _effects) if record.text("effects") else ""
    except Malformed:
        # In the layout that the app exports, this is a mistake. In other files, an "Effect" column may hold any text.
        if [record.headings.get(column, "").casefold() for column in ("text", "effects")] == ["text", "effects"]:
            raise
        columns.append("effects")
        note = message("The app cannot apply {effects}, so it is kept as words for the referee.")
        notes.append(placed(record.place, note.given({"effects": quoted(record.text("effects"))})))
    parts = {words: column for column in columns if (words := _cleaned(record, column, clean_text))}
    text = ""
    for words in parts:
        # The first is the skill's name, if anything follows it.
        mark = "" if not text else " " if text[-1] in ".!?:;…" else ". " if ":" in text else ": "
        text += mark + words
    if len(text) > LONGEST_TEXT:
        reason = message("With the row's other words it has {length} characters, and a text has at most {most}.")
        raise record.fault(parts[max(parts, key=len)], reason.given({"length": len(text), "most": LONGEST_TEXT}))
    return text, effects


def _effects(text: str) -> str:
    if not parse(text):
        raise Malformed(message("It needs an effect, such as: damage target by 3."))
    return written(parse(text))


def _cleaned(record: Record, column: str, clean: Callable[[str], str]) -> str:
    text = record.text(column)
    try:
        return clean(text)
    except Malformed as fault:
        raise record.fault(column, fault.reason) from None
