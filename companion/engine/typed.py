"""Reads what people type: whole numbers, money and lists. Every screen asks here, so all of them agree."""

import re
import unicodedata
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.model import LARGEST_SUM
from companion.engine.prompts import Blank
from companion.engine.words import quoted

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


def read_number(text: str, low: int = -LARGEST_SUM, high: int = LARGEST_SUM, cents: bool = False) -> int:
    """A number from `low` to `high` as people type it, such as "1,500" or "2,50 €". With `cents`, all are in cents."""
    text = text.strip()
    if not text:
        raise Malformed("Type an amount first." if cents else "Type a number first.")
    found = _NUMBER.fullmatch("".join(map(_plain, text))) if len(text) <= _LONGEST_NUMBER else None
    if found is None or not (found["whole"] or found["part"]) or (found["point"] or "") == found["between"]:
        raise _unreadable(text, cents)
    whole, part = int(re.sub(r"\D", "", found["whole"]) or 0), int((found["part"] or "").ljust(2, "0"))
    if part and not cents:
        raise _unreadable(text, cents)
    # The app itself writes a thousand as "1,000", so only a lone point leaves any doubt.
    if cents and not found["point"] and found["whole"].count(".") == 1:
        raise Malformed(f"{quoted(text)} can be read in two ways. Type {whole}, or put two digits after the point.")
    number = (whole * 100 + part if cents else whole) * (-1 if found["sign"] == "-" else 1)
    if not low <= number <= high:
        raise Malformed(f"Type a number from {_written(low, cents)} to {_written(high, cents)}.")
    return number


def read_blank(blank: Blank, text: str) -> Any:
    """The value for a blank that was filled in by typing."""
    if blank.kind in ("number", "money"):
        return read_number(text, blank.low, blank.high, blank.cents)
    if blank.kind == "numbers":
        return [read_number(item, blank.low, blank.high) for item in _items(blank, text, r"[,，、\s]")]
    if blank.kind == "texts":
        return _items(blank, text, "[,，、]")
    if not text.strip():
        raise Malformed("Type something first.")
    return text.strip()


def _items(blank: Blank, text: str, between: str) -> list[str]:
    items = [item.strip() for item in re.split(between, text) if item.strip()]
    if blank.fewest <= len(items) <= blank.most:
        return items
    if blank.fewest == blank.most:
        raise Malformed("Give just one." if blank.most == 1 else f"Give {blank.most}, with commas between them.")
    raise Malformed(f"Give {blank.fewest} to {blank.most}, with commas between them.")


def _plain(letter: str) -> str:
    """Any script's digits as 0 to 9, any currency sign as ¤, and any space as the usual one."""
    if letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if unicodedata.category(letter) == "Sc":
        return "¤"
    return " " if letter.isspace() else _SIGNS.get(letter, letter)


def _unreadable(text: str, cents: bool) -> Malformed:
    if cents:
        return Malformed(f"{quoted(text)} is not an amount of money. Type one such as 12 or 12.50.")
    return Malformed(f"{quoted(text)} is not a whole number. Type one such as 12 or 1500.")


def _written(number: int, cents: bool) -> str:
    whole, part = divmod(abs(number), 100 if cents else 1)
    return f"{'−' if number < 0 else ''}{whole:,}{f'.{part:02}' if cents else ''}"
