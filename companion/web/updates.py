"""Keeps a page's HTML up to date by sending only the lines that change. `phone/connection.js` is the other end."""

from difflib import SequenceMatcher

from companion.engine.language import Language
from companion.engine.model import Json

# The page sends this to learn whether it is still connected, and gets it back.
PULSE = "{}"

# Where, how many lines go and which come, as JavaScript's `splice` takes them.
Edit = tuple[int, int, list[str]]


def edits(old: list[str], new: list[str]) -> list[Edit]:
    """The last is first."""
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end - start, new[first:last]) for kind, start, end, first, last in changes[::-1] if kind != "equal"]


def greeting(drawn: list[str], language: Language) -> Json:
    """The first update names its language, since the page may have been loaded in another."""
    return {} if drawn else {"language": language.tag}
