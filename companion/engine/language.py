"""How one language writes messages, numbers, lists and dates. Babel knows the rules of each."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property
from gettext import NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from companion.engine.catalogue import COMPILED, SOURCE, read_catalogue
from companion.paths import ASSETS

if TYPE_CHECKING:
    from babel import Locale

log = logging.getLogger(__name__)

ListStyle = Literal["standard", "or"]

# Each language but English is a folder here. docs/translating.md says what is in one.
LOCALES = ASSETS / "locale"
MINUS = "−"
# Browsers know this tag as the usual pseudo-language.
PSEUDO_TAG = "en-XA"


class Language:
    """Its catalogue and Babel's data are read when they are first needed, since they would delay every start."""

    def __init__(self, tag: str, locale: str, folder: Path | None = None) -> None:
        self.tag, self.folder, self._locale = tag, folder, locale

    @cached_property
    def translations(self) -> NullTranslations:
        return read_catalogue(self.folder) if self.folder else NullTranslations()

    @cached_property
    def locale(self) -> Locale:
        return _known_to_babel(self._locale) or ENGLISH.locale

    @cached_property
    def name(self) -> str:
        """What its own speakers call it: "Deutsch", or "Português (Brasil)"."""
        locale = _known_to_babel(self.tag.replace("-", "_"))
        name = (locale and locale.display_name) or self.tag
        return name[0].upper() + name[1:]

    def number(self, value: float | Decimal, pattern: str) -> str:
        """`pattern` is one of Babel's, such as "#,##0.00". "0%" stands for the language's own way with per cent."""
        from babel.numbers import format_decimal, format_percent

        if pattern == "0%":
            return format_percent(value, locale=self.locale)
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


def _known_to_babel(identifier: str) -> Locale | None:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(identifier)
    except (UnknownLocaleError, ValueError):
        log.warning("Babel does not know the language %s, so its numbers, lists and dates are English.", identifier)
        return None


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

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self.ngettext(msgid1, msgid2, n)


class _Pseudo(Language):
    """English with an accent on every letter. A plain letter on a screen is text that was never a message."""

    @cached_property
    def translations(self) -> NullTranslations:
        return _PseudoTranslations()

    @cached_property
    def name(self) -> str:
        return _accented(ENGLISH.name)

    def list(self, items: Sequence[str], style: ListStyle) -> str:
        return super().list([f"{{{place}}}" for place in range(len(items))], style).translate(_ACCENTED).format(*items)

    def date(self, moment: datetime, skeleton: str) -> str:
        return super().date(moment, skeleton).translate(_ACCENTED)


# The app's English puts no comma before "and", and the day before the month.
ENGLISH = Language("en", "en_GB")


@cache
def languages() -> dict[str, Language]:
    """By their tags, with English first."""
    found = {ENGLISH.tag: ENGLISH, PSEUDO_TAG: _Pseudo(PSEUDO_TAG, "en_GB")}
    for folder in sorted(LOCALES.glob("*")):
        tag = folder.name.replace("_", "-")
        has_catalogue = (folder / SOURCE).exists() or (folder / COMPILED).exists()
        if has_catalogue and re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", tag):
            found.setdefault(tag, Language(tag, tag.replace("-", "_"), folder))
    return found


def offered_languages() -> list[Language]:
    """Those that a person may choose from, in the order of their own names."""
    return sorted((each for each in languages().values() if each.tag != PSEUDO_TAG), key=lambda each: each.name)


def languages_by_tag() -> dict[str, Language]:
    """By each tag that asks for one, in small letters. "pt" asks for pt-BR while there is no other Portuguese."""
    exact = {tag.lower(): language for tag, language in languages().items()}
    return {tag.partition("-")[0]: language for tag, language in reversed(exact.items())} | exact


def best_language(wanted: Iterable[str]) -> Language:
    """The first of these tags that the app speaks, as it stands or as another region does, or else English."""
    known = languages_by_tag()
    for tag in wanted:
        tag = tag.lower().replace("_", "-")
        while tag and tag not in known:
            tag = tag.rpartition("-")[0]
        if tag:
            return known[tag]
    return ENGLISH
