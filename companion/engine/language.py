"""How one language writes messages, numbers, lists and dates. Babel knows the rules of each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property
from gettext import NullTranslations
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale

ListStyle = Literal["standard", "or"]

MINUS = "−"
# Browsers know this tag as the usual pseudo-language.
PSEUDO_TAG = "en-XA"


class Language:
    """Babel is imported when it is first needed, since reading its data would delay every start."""

    def __init__(self, tag: str, locale: str, translations: NullTranslations | None = None) -> None:
        self.tag, self.translations, self._locale = tag, translations or NullTranslations(), locale

    @cached_property
    def locale(self) -> Locale:
        from babel import Locale

        return Locale.parse(self._locale)

    def number(self, value: float | Decimal, pattern: str) -> str:
        """`pattern` is one of Babel's, such as "#,##0.00"."""
        from babel.numbers import format_decimal

        return format_decimal(value, pattern, self.locale).replace("-", MINUS)

    def list(self, items: Sequence[str], style: ListStyle) -> str:
        if len(items) < 2:
            return "".join(items)
        from babel.lists import format_list

        return format_list(items, style, self.locale)

    def date(self, moment: datetime, skeleton: str) -> str:
        """`skeleton` names the fields, such as "yMMMd" or "Hm". The language puts them in its own order."""
        from babel.dates import format_datetime, format_skeleton

        if len(set(skeleton)) == 1:
            # Babel has no skeleton for a field by itself, such as "EEEE" for the weekday.
            return format_datetime(moment, skeleton, locale=self.locale)
        return format_skeleton(skeleton, moment, moment.tzinfo, locale=self.locale)


_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)


def _accented(text: str) -> str:
    """All but the named parts, in either way of writing them."""
    pieces = re.split(r"(\{[^}]*\}|%\(\w+\)s)", text)
    return "".join(piece if place % 2 else piece.translate(_ACCENTED) for place, piece in enumerate(pieces))


class _PseudoTranslations(NullTranslations):
    def gettext(self, message: str) -> str:
        return _accented(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _accented(super().ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return _accented(message)


class _Pseudo(Language):
    """English with an accent on every letter. A plain letter on a screen is text that was never a message."""

    def list(self, items: Sequence[str], style: ListStyle) -> str:
        return super().list([f"{{{place}}}" for place in range(len(items))], style).translate(_ACCENTED).format(*items)

    def date(self, moment: datetime, skeleton: str) -> str:
        return super().date(moment, skeleton).translate(_ACCENTED)


# The app's English puts no comma before "and", and the day before the month.
ENGLISH = Language("en", "en_GB")


@cache
def languages() -> dict[str, Language]:
    return {language.tag: language for language in (ENGLISH, _Pseudo(PSEUDO_TAG, "en_GB", _PseudoTranslations()))}


def best_language(wanted: Iterable[str]) -> Language:
    """The first of these tags that the app speaks, as it stands or without its region, or else English."""
    known = {tag.lower(): language for tag, language in languages().items()}
    tags = (each for tag in wanted for each in (tag.lower(), tag.lower().partition("-")[0]))
    return next((known[tag] for tag in tags if tag in known), ENGLISH)
