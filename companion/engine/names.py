"""Names and other text that people type: how it is kept, compared and quoted."""

import unicodedata
from typing import Literal

from companion.engine.errors import Malformed
from companion.engine.messages import message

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
        too_long = message("A name has at most {most} characters, and {name} has {length}.")
        raise Malformed(too_long.given({"most": LONGEST_NAME, "name": quoted(name), "length": len(name)}))
    if not name_key(name):
        raise Malformed(message("A name cannot be empty."))
    if any(unicodedata.category(letter) in _UNPRINTABLE for letter in name):
        raise Malformed(message("The name {name} holds a character that cannot be shown.", name=quoted(name)))
    return name


def name_key(name: str) -> str:
    """Equal for two spellings that a table would take for one name."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(normalised(normalised(visible, "NFKC").casefold(), "NFKC").split())


def alphabetical(name: str) -> tuple[str, str]:
    """For sorting: an accented letter goes with its plain one, and not after Z."""
    key = name_key(name)
    return "".join(letter for letter in unicodedata.normalize("NFD", key) if not unicodedata.combining(letter)), key


def quoted(text: object) -> str:
    """Someone's input, short and on one line, for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: LONGEST_NAME + 1])
    return f'"{shown[:LONGEST_NAME]}…"' if len(shown) > LONGEST_NAME else f'"{shown}"'
