"""Names, and the small grammar that every game's sentences need."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from companion.engine.errors import Malformed

LONGEST_NAME = 60
# Controls, surrogates and line breaks. Joiners stay, because Persian and emoji need them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# Normalising takes time by the square of a run of combining marks, so no longer text is normalised.
_LONGEST_NORMALISED = 2000


def normalised(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """In one of Unicode's normal forms. A text that is too long to be a name or a card's words is left as it is."""
    return unicodedata.normalize(form, text) if len(text) <= _LONGEST_NORMALISED else text


def single_line(text: str) -> str:
    """As typed text is kept: composed, and with single spaces."""
    return normalised(" ".join(text.split()))


def clean_name(text: str) -> str:
    name = single_line(text)
    if len(name) > LONGEST_NAME:
        raise Malformed(f"A name has at most {LONGEST_NAME} characters, and {quoted(name)} has {len(name)}.")
    if not name_key(name):
        raise Malformed("A name cannot be empty.")
    if any(unicodedata.category(letter) in _UNPRINTABLE for letter in name):
        raise Malformed(f"The name {quoted(name)} holds a character that cannot be shown.")
    return name


def name_key(name: str) -> str:
    """Equal for two spellings that a table would take for one name."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(normalised(normalised(visible, "NFKC").casefold(), "NFKC").split())


def quoted(text: object) -> str:
    """Someone's input, short and on one line, for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: LONGEST_NAME + 1])
    return f'"{shown[:LONGEST_NAME]}…"' if len(shown) > LONGEST_NAME else f'"{shown}"'


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(names: Iterable[str], most: int = 4) -> str:
    """For a line that has no room for a whole table."""
    given = list(names)
    return listed(given if len(given) <= most + 1 else [*given[:most], f"{len(given) - most} others"])


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
