"""How much room text takes. Only the client lays it out, so it is estimated here, on the wide side."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from companion.app.theme import GAP

# Of the bold face, in ems. The plain one is a little narrower.
_WIDTHS = {
    " \xa0": 0.28,
    "iIjl.,:;'!|·": 0.31,
    "frt()": 0.42,
    "1-": 0.5,
    "aceksvxyzEFJL7": 0.61,
    "mwM…%@": 0.92,
    "W": 1.05,
}
_EMS = {letter: ems for letters, ems in _WIDTHS.items() for letter in letters}
# A line may end after a space or a hyphen, and not at a no-break space.
_WORD = re.compile(r"[^ \n-]+-*[ \n]*|-+[ \n]*")


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    def of(letter: str) -> float:
        if unicodedata.combining(letter):
            return 0
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.3 if unicodedata.category(letter) == "So" else 1
        usual = 0.79 if letter.isupper() else 0.65 if letter.islower() else 0.7
        return _EMS.get(letter, usual if letter < "Ͱ" or not letter.isalpha() else usual * 1.15)

    return sum(map(of, text))


def width_of(text: str, size: float) -> float:
    # Material's text styles put a quarter of a pixel after each letter.
    return _ems(text) * size + len(text) / 4


def cell_width(width: float, columns: int, gap: float = GAP) -> float:
    return (width - gap * (columns - 1)) / columns


def size_to_fit(text: str, width: float, size: float) -> float:
    """This size, or the largest that keeps the text within the width."""
    return max(1, min(size, (width - len(text) / 4) / _ems(text))) if _ems(text) else size


def longest_word(text: str) -> str:
    return max((word.rstrip() for word in _WORD.findall(text)), key=_ems, default="")


def lines_of(text: str, width: float, size: float) -> int:
    """How many lines it wraps to."""
    lines, used, width = 0, width, max(width, size)
    for word in _WORD.findall(text):
        if lines and used + width_of(word.rstrip(), size) <= width:
            used += width_of(word, size)
        else:
            whole = int(width_of(word.rstrip(), size) // width)
            lines, used = lines + 1 + whole, width_of(word, size) - whole * width
    return lines


@lru_cache(maxsize=4096)
def size_within(text: str, width: float, size: float, lines: int, smallest: float) -> float | None:
    """The largest size, from this one down, at which it takes so many lines at most and no word is split."""
    while size >= smallest:
        if width_of(longest_word(text), size) <= width and lines_of(text, width, size) <= lines:
            return size
        size -= 0.5
    return None


def wrapped(text: str, width: float, size: float) -> list[str]:
    """Its lines, with its own breaks kept. A word that is wider than a line is split."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _WORD.findall(paragraph):
            for piece in [word] if width_of(word, size) <= width else word:
                if lines[-1] and width_of(lines[-1] + piece.rstrip(), size) > width:
                    lines.append("")
                lines[-1] += piece
    return [line.rstrip() for line in lines]


def fitted_name(name: str, among: Iterable[str], width: float, size: float) -> str:
    """The name, shortened if need be, and never to what one of the others is shortened to."""
    if width_of(name, size) <= width:
        return name
    return _shortened(tuple(dict.fromkeys([*among, name])), width, size)[name]


@lru_cache(maxsize=64)
def _shortened(names: tuple[str, ...], width: float, size: float) -> dict[str, str]:
    def start(text: str, room: float) -> str:
        ends = (end for end in range(len(text), 1, -1) if width_of(text[:end], size) <= room)
        return text[: next(ends, 1)].rstrip(" -")

    def with_ending(name: str, ending: str) -> str:
        return f"{start(name, width - width_of(f'…{ending}', size))}…{ending}"

    def telling(name: str, others: list[str]) -> str:
        """From the word in which it parts from the name most like it, or from the very letter if that is too far in."""
        shared = (end for end in range(len(name), -1, -1) if any(other.startswith(name[:end]) for other in others))
        parts_at, room = next(shared), width - width_of(f"{name[0]}…", size)
        word_at = max(name.rfind(gap, 0, parts_at) for gap in " -") + 1
        whole = word_at and width_of(name[word_at : parts_at + 1], size) <= room
        # On to the end of that word, and no further.
        word_ends = re.compile(r"[ -]|$").search(name, parts_at + 1)
        return start(name[word_at if whole else parts_at : word_ends and word_ends.start()].lstrip(), room)

    short = {name: name if width_of(name, size) <= width else with_ending(name, "") for name in names}
    for name, cut in short.items():
        alike = [other for other in names if other != name and other.startswith(cut[:-1])]
        if cut != name and alike:
            short[name] = with_ending(name, telling(name, alike))
    # Names that differ only here and there are told apart by their place in the list.
    same = defaultdict(list)
    for name, cut in short.items():
        same[cut].append(name)
    for place, name in enumerate(names, 1):
        if len(same[short[name]]) > 1 and short[name] != name:
            short[name] = with_ending(name, f" {place}")
    return short
