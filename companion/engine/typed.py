"""Reads what people type: whole numbers, money and lists. Every screen asks here, so all of them agree."""

import re
import unicodedata
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.messages import message, number, plural
from companion.engine.model import LARGEST_SUM
from companion.engine.names import quoted
from companion.engine.prompts import Blank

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
        raise Malformed(message("Type an amount first.") if cents else message("Type a number first."))
    found = _NUMBER.fullmatch("".join(map(_plain, text))) if len(text) <= _LONGEST_NUMBER else None
    if found is None or not (found["whole"] or found["part"]) or (found["point"] or "") == found["between"]:
        raise _unreadable(text, cents)
    whole, part = int(re.sub(r"\D", "", found["whole"]) or 0), int((found["part"] or "").ljust(2, "0"))
    if part and not cents:
        raise _unreadable(text, cents)
    # The app itself writes a thousand as "1,000", so only a lone point leaves any doubt.
    if cents and not found["point"] and found["whole"].count(".") == 1:
        doubt = message("{typed} can be read in two ways. Type {whole}, or put two digits after the point.")
        raise Malformed(doubt.given({"typed": quoted(text), "whole": whole}))
    value = (whole * 100 + part if cents else whole) * (-1 if found["sign"] == "-" else 1)
    if not low <= value <= high:
        form = "money" if cents else ","
        raise Malformed(message("Type a number from {low} to {high}.", low=number(low, form), high=number(high, form)))
    return value


def read_blank(blank: Blank, text: str) -> Any:
    """The value for a blank that was filled in by typing."""
    if blank.kind in ("number", "money"):
        return read_number(text, blank.low, blank.high, blank.cents)
    if blank.kind == "numbers":
        return [read_number(item, blank.low, blank.high) for item in _items(blank, text, r"[,，、\s]")]
    if blank.kind == "texts":
        return _items(blank, text, "[,，、]")
    if not text.strip():
        raise Malformed(message("Type something first."))
    if blank.kind == "lines" and len(text.strip()) > blank.most:
        too_long = message("That has {length:,} characters, and there is room for {most:,}.")
        raise Malformed(too_long.given({"length": len(text.strip()), "most": blank.most}))
    return text.strip()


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
