"""Reads what people type: numbers, money, lists and dates, in their own language. Every screen asks here."""

import calendar
import re
import unicodedata
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.language import Language
from companion.engine.messages import dated, message, number, plural
from companion.engine.model import LARGEST_SUM
from companion.engine.names import quoted
from companion.engine.prompts import Blank

_SOME_DAY = datetime(2026, 3, 14, tzinfo=UTC)
EXAMPLE_DAY = dated(_SOME_DAY, "yMd")

_LONGEST_NUMBER = 40
# Keyboards and pasted text have their own forms of these signs.
_SIGNS = {"−": "-", "–": "-", "’": "'", "，": ",", "．": ".", "٫": ".", "٬": ","}
_NUMBER = re.compile(
    r"""
    (?:¤\ ?)?(?P<sign>[-+]?)\ ?(?:¤\ ?)?
    # Thousands are parted by one sign throughout, and never follow a zero: "0,500" is not five hundred.
    (?P<whole>[1-9]\d{0,2}(?P<between>[,.'\ ])\d{3}(?:(?P=between)\d{3})*|\d*)
    (?:(?P<point>[.,])(?P<part>\d{1,2}))?
    (?:\ ?¤)?
    """,
    re.ASCII | re.VERBOSE,
)


def read_number(
    text: str, language: Language, low: int = -LARGEST_SUM, high: int = LARGEST_SUM, cents: bool = False
) -> int:
    """A number from `low` to `high` as people type it: "1,500", "2,50 €". With `cents`, all are in cents."""
    text = text.strip()
    if not text:
        raise Malformed(message("Type an amount first.") if cents else message("Type a number first."))
    found = _NUMBER.fullmatch("".join(map(_plain, text))) if len(text) <= _LONGEST_NUMBER else None
    if found is None or not (found["whole"] or found["part"]) or (found["point"] or "") == found["between"]:
        raise _unreadable(text, cents)
    whole, part = int(re.sub(r"\D", "", found["whole"]) or 0), int((found["part"] or "").ljust(2, "0"))
    if part and not cents:
        raise _unreadable(text, cents)
    sign, between = -1 if found["sign"] == "-" else 1, found["between"]
    # A lone point or comma before three digits is in doubt, unless the language parts its thousands with it.
    is_lone = between in (".", ",") and not found["point"] and found["whole"].count(between) == 1
    if is_lone and between != _between_thousands(language):
        raise _in_doubt(text, whole * sign, cents)
    value = (whole * 100 + part if cents else whole) * sign
    if not low <= value <= high:
        form = "money" if cents else ","
        raise Malformed(message("Type a number from {low} to {high}.", low=number(low, form), high=number(high, form)))
    return value


def as_typed(value: int, language: Language, cents: bool = False) -> str:
    """What a field holds before anything is typed in it. `read_number` gives the value back."""
    return language.number(Decimal(value).scaleb(-2), "0.00") if cents else str(value)


def read_blank(blank: Blank, text: str, language: Language) -> Any:
    """The value for a blank that was filled in by typing."""
    if blank.kind in ("number", "money"):
        return read_number(text, language, blank.low, blank.high, blank.cents)
    if blank.kind == "numbers":
        return _numbers(blank, text, language)
    if blank.kind == "texts":
        return _items(blank, text, "[,，、]")
    if not text.strip():
        raise Malformed(message("Type something first."))
    if blank.kind == "lines" and len(text.strip()) > blank.most:
        too_long = message("That has {length:,} characters, and there is room for {most:,}.")
        raise Malformed(too_long.given({"length": len(text.strip()), "most": blank.most}))
    return text.strip()


def read_days(text: str, language: Language) -> tuple[date, date]:
    """The first and last day of a year, a month or a day: "2026", "3/2026", "14.3.2026", or with the year first."""
    found = re.fullmatch(r"(\d{1,4})(?:[-/. ]+(\d{1,4}))?(?:[-/. ]+(\d{1,4}))?\.?", text.strip())
    parts = [part for part in found.groups() if part] if found else []
    readings = []
    if parts and len(parts[0]) == 4:
        readings = [parts]
    elif parts and len(parts[-1]) == 4:
        day_first, month_first = parts[::-1], [parts[-1], *parts[:-1]]
        pattern = language.locale.date_formats["short"].pattern
        readings = [day_first if pattern.index("d") < pattern.index("M") else month_first]
        # English is written both ways round, and the app has only one English.
        if language.locale.language == "en":
            readings = [day_first, month_first]
    spans = sorted({span for reading in readings if (span := _span(*map(int, reading)))})
    if len(spans) > 1:
        one, other = (dated(datetime.combine(first, time()), "yMMMd") for first, _ in spans)
        doubt = message("{typed} can be read in two ways: as {one} or as {other}. Put the year first, as in {example}.")
        raise Malformed(doubt.given({"typed": quoted(text), "one": one, "other": other, "example": str(spans[0][0])}))
    if not spans:
        fault = message("{typed} is not a date. Type one such as 2026, {month} or {day}.", typed=quoted(text))
        raise Malformed(fault.given({"month": dated(_SOME_DAY, "yM"), "day": EXAMPLE_DAY}))
    return spans[0]


def _span(year: int, month: int | None = None, day: int | None = None) -> tuple[date, date] | None:
    try:
        first = date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return first, first if day else date(year, month or 12, calendar.monthrange(year, month or 12)[1])


def _numbers(blank: Blank, text: str, language: Language) -> list[int]:
    """Commas or spaces part them. Semicolons do too, and then a number may hold either."""
    if ";" not in text:
        for found in re.finditer(r"(?<!\d)([1-9]\d{0,2})(\D)(\d{3})(?!\d)", "".join(map(_plain, text))):
            first, between, second = found.groups()
            if between in ", " and between == _between_thousands(language) and int(first + second) <= blank.high:
                doubt = message(
                    "{typed} can be read in two ways: as {whole}, or as {first} and {second}."
                    " Put a semicolon after each number."
                )
                readings = {"whole": int(first + second), "first": int(first), "second": int(second)}
                raise Malformed(doubt.given({"typed": quoted(found[0]), **readings}))
    items = _items(blank, text, ";" if ";" in text else r"[,，、\s]")
    return [read_number(item, language, blank.low, blank.high) for item in items]


def _between_thousands(language: Language) -> str:
    return _plain(language.number(1_000_000, "#,##0")[1])


def _in_doubt(text: str, large: int, cents: bool) -> Malformed:
    """`large` is what the text is if its sign parts thousands."""
    if large % (10 if cents else 1000):
        doubt = message(
            "{typed} can be read in two ways: as {large}, or as a fraction between {below} and {above}."
            " If you mean {large}, type that.",
            below=large // 1000,
            above=large // 1000 + 1,
        )
    else:
        small = number(large // 10, "money") if cents else number(large // 1000)
        doubt = message(
            "{typed} can be read in two ways: as {large} or as {small}. Type the one you mean.", small=small
        )
    return Malformed(doubt.given({"typed": quoted(text), "large": large}))


def _items(blank: Blank, text: str, between: str) -> list[str]:
    items = [item.strip() for item in re.split(between, text) if item.strip()]
    if blank.fewest <= len(items) <= blank.most:
        return items
    if blank.fewest == blank.most:
        raise Malformed(plural("Give just one.", "Give {count}, with commas between them.", blank.most))
    raise Malformed(message("Give {fewest} to {most}, with commas between them.", fewest=blank.fewest, most=blank.most))


def _plain(letter: str) -> str:
    """Any script's digits as 0 to 9, any currency sign as ¤, and any space as the usual one."""
    if letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if unicodedata.category(letter) == "Sc":
        return "¤"
    return " " if letter.isspace() else _SIGNS.get(letter, letter)


def _unreadable(text: str, cents: bool) -> Malformed:
    if cents:
        return Malformed(
            message("{typed} is not an amount of money. Type one such as 12 or 12.50.", typed=quoted(text))
        )
    return Malformed(message("{typed} is not a whole number. Type one such as 12 or 1500.", typed=quoted(text)))
