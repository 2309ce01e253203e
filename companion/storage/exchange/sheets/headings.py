"""Which of a caller's columns a heading means."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from companion.storage.exchange.sheets.grids import Row

_LONGEST_HEADING = 300


@dataclass(frozen=True)
class Columns:
    """The columns that a caller has a use for, each with its other spellings between commas."""

    spellings: Mapping[str, str]
    # A header has at least one of these.
    keys: Collection[str] = ("name",)
    # Words, between spaces, that a heading may have besides, as a form's question has: "What is your name?".
    fillers: str = ""
    # The user's own choices for further columns: each is a heading, or a number from 1.
    chosen: Mapping[str, str] | None = None

    def choosing(self, chosen: Mapping[str, str]) -> "Columns":
        return replace(self, chosen=chosen)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        spelt = {
            plain(other): column
            for column, others in self.spellings.items()
            for other in (column, *others.split(","))
            if other.strip()
        }
        # People leave accents out. A short word without them may be somebody's name.
        return {_unaccented(word): column for word, column in spelt.items() if len(word) > 4} | spelt

    @cached_property
    def _fillers(self) -> set[str]:
        return set(self.fillers.split())

    def meant(self, heading: str) -> str | None:
        if len(heading) > _LONGEST_HEADING:
            return None
        words = _words(heading)
        bare = "".join(word for word in words if word not in self._fillers)
        return self._by_spelling.get("".join(words)) or self._by_spelling.get(bare)

    def chosen_in(self, row: Row) -> dict[str, int]:
        """Where a row has the headings that the user chose."""
        headings = {column: choice for column, choice in (self.chosen or {}).items() if not choice.isdecimal()}
        found = {}
        for column, heading in headings.items():
            alike = [at for at, cell in enumerate(row.cells) if cell and plain(cell) == plain(heading)]
            if alike:
                found[column] = next((at for at in alike if row.cells[at] == heading), alike[0])
        return found

    def fit(self, row: Row) -> tuple[int, int, int]:
        """How well a row would do as the header: the chosen and the known columns that it names, then its width."""
        chosen, named = self.chosen_in(row), {self.meant(cell) for cell in row.cells if cell} - {None}
        return (len(chosen), len(named), len(row.cells)) if chosen or named & set(self.keys) else NO_FIT


NO_FIT = (0, 0, 0)


def plain(heading: str) -> str:
    """Without case, spaces, punctuation or a remark in brackets: "Hit_Points (max)*" is "hitpoints"."""
    return "".join(_words(heading[:_LONGEST_HEADING]))


def _words(heading: str) -> list[str]:
    # Turkish has two letters i, which case does not keep apart.
    folded = unicodedata.normalize("NFKC", heading).casefold().replace("i\u0307", "i").replace("ı", "i")
    # A form numbers its questions.
    return re.findall(r"[^\W_]+", re.sub(r"(?<=.)[(\[].*?[)\]]|^\d+[.)] ", " ", folded))


def _unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
