"""Everything that a person reads. It stays a message, with named parts, until it is put into words for one viewer.

    message("{player} is back from the dead.", player=name)
    plural("Draw {count} card.", "Draw {count} cards.", cards)

The English is the message's id, and Babel extracts it from the source, so it is always written out in the call.
A part is a name or other typed text, a number, or another phrase. A number takes one of these forms:

| written | gives |
|---|---|
| `{level}` | 1500, −2 |
| `{gold:,}` | 1,500 |
| `{by:+}` | +2, −2 |
| `{cents:money}` | 1,500.00 |
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeAlias

from pydantic_core import CoreSchema, core_schema

from companion.engine.language import ENGLISH, MINUS, Language, ListStyle


class Phrase:
    """`str` gives it in English, for the API and the command line. A screen calls `in_words`."""

    __slots__ = ("_contents",)

    def __init__(self, *contents: Any) -> None:
        self._contents = contents

    def words(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.words(ENGLISH)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._contents == other._contents

    def __hash__(self) -> int:
        return hash(self._contents[0])

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        """In a view it stays what it is, and in the view's JSON it is English."""
        return core_schema.is_instance_schema(cls, serialization=core_schema.to_string_ser_schema())


# A plain string is somebody's own text, such as a name, which is never translated.
Text: TypeAlias = str | Phrase
Part: TypeAlias = Text | int | float


def in_words(text: Text, language: Language) -> str:
    return text if isinstance(text, str) else text.words(language)


class Message(Phrase):
    """It holds its English, the plural or None, what tells it from another of the same English, and its parts."""

    __slots__ = ()

    def given(self, parts: Mapping[str, Part]) -> Message:
        """With these parts too, where it has none of that name."""
        *source, own = self._contents
        return Message(*source, {**parts, **own})

    @property
    def id(self) -> str:
        """What is stored for a message that has no parts. `recalled` turns it back."""
        return str(self._contents[0])

    def words(self, language: Language) -> str:
        one, many, context, parts = self._contents
        if many and context:
            text = language.translations.npgettext(context, one, many, abs(parts["count"]))
        elif many:
            text = language.translations.ngettext(one, many, abs(parts["count"]))
        else:
            text = language.translations.pgettext(context, one) if context else language.translations.gettext(one)
        return text.format_map({name: _Written(part, language) for name, part in parts.items()}) if parts else text


class _Written:
    """A part, as `str.format` takes it."""

    __slots__ = ("_language", "_part")

    def __init__(self, part: Part, language: Language) -> None:
        self._part, self._language = part, language

    def __format__(self, form: str) -> str:
        part, language = self._part, self._language
        if isinstance(part, str | Phrase):
            return in_words(part, language)
        if form == "money":
            return language.number(Decimal(part).scaleb(-2), "#,##0.00")
        if form == "," or isinstance(part, float):
            return language.number(part, "#,##0.###" if form in ("", ",") else form)
        return format(part, form).replace("-", MINUS)


def message(english: str, /, **parts: Part) -> Message:
    return Message(english, None, None, parts)


def plural(one: str, many: str, count: int, /, **parts: Part) -> Message:
    """The language chooses its form by `count`, which is a part too."""
    return Message(one, many, None, {"count": count, **parts})


def in_context(context: str, english: str, /, **parts: Part) -> Message:
    """For English that means two things, such as "Kill" the order and "Kill" the deed."""
    return Message(english, None, context, parts)


def plural_in_context(context: str, one: str, many: str, count: int, /, **parts: Part) -> Message:
    """For a plural whose singular is a message too, since a catalogue has room for only one of the two."""
    return Message(one, many, context, {"count": count, **parts})


def recalled(stored_id: str) -> Message:
    """The message that was stored by its id. One that no catalogue has is shown as it is."""
    return Message(stored_id, None, None, {})


class _Number(Phrase):
    __slots__ = ()

    def words(self, language: Language) -> str:
        value, form = self._contents
        return format(_Written(value, language), form)


def number(value: float, form: str = "") -> Phrase:
    """A number by itself, in one of the forms above. A fraction's form is one of Babel's patterns, such as "0.0"."""
    return _Number(value, form)


def bare_number(text: Text) -> int | None:
    """The whole number that `number` was given with no form, or None for any other text."""
    value, form = text._contents if isinstance(text, _Number) else (None, "")
    return value if isinstance(value, int) and value >= 0 and not form else None


def signed(value: int) -> Phrase:
    return _Number(value, "+")


class _List(Phrase):
    __slots__ = ()

    def __bool__(self) -> bool:
        return bool(self._contents[0])

    def words(self, language: Language) -> str:
        items, style = self._contents
        return language.list([in_words(item, language) for item in items], style)


def listed(items: Iterable[Text], style: ListStyle = "standard") -> Phrase:
    """As in "Ana, Ben and Cy", or with "or"."""
    return _List(tuple(items), style)


# French puts a space before these marks.
_MARKS: Mapping[str, Text] = {
    ": ": message("{label}: {value}", label="", value=""),
    "; ": message("{clause}; {next_clause}", clause="", next_clause=""),
}


class _Joined(_List):
    __slots__ = ()

    def words(self, language: Language) -> str:
        items, between = self._contents
        return in_words(_MARKS.get(between, between), language).join(in_words(item, language) for item in items)


def joined(items: Iterable[Text | None], between: str = " ") -> Phrase:
    """Whole sentences or separate facts, one after another. Those that are empty are left out."""
    return _Joined(tuple(filter(None, items)), between)


class _Date(Phrase):
    __slots__ = ()

    def words(self, language: Language) -> str:
        return language.date(*self._contents)


def dated(moment: datetime, skeleton: str) -> Phrase:
    """With the fields that `skeleton` names: "yMMMd" is 3 Mar 2026 in English, and "Hm" is 20:15."""
    return _Date(moment, skeleton)


class _Capitalised(Phrase):
    __slots__ = ()

    def words(self, language: Language) -> str:
        text = in_words(self._contents[0], language)
        return text[:1].upper() + text[1:]


def capitalised(text: Text) -> Phrase:
    """For a phrase that is used both inside a sentence and by itself."""
    return _Capitalised(text)


class _Heading(Phrase):
    __slots__ = ()

    def words(self, language: Language) -> str:
        return in_words(self._contents[0], language).removesuffix(".")


def as_heading(sentence: Text) -> Phrase:
    """Without its full stop."""
    return _Heading(sentence)


def first_few(names: Iterable[Text], most: int = 4) -> Phrase:
    """For a line that has no room for a whole table."""
    given = list(names)
    others = plural("{count} other", "{count} others", len(given) - most)
    return listed(given if len(given) <= most + 1 else [*given[:most], others])
