"""The help pages, cut at their headings so that a screen can open at the current topic."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.engine.game import About
from companion.engine.language import ENGLISH, Language
from companion.engine.messages import in_words, message
from companion.games import GAMES
from companion.paths import ASSETS

log = logging.getLogger(__name__)

HELP = ASSETS / "help"
# What a page says before its first heading.
OPENING = message("In short")


@dataclass(frozen=True)
class Section:
    topic: str  # the English heading, as in `Board.topic`
    heading: str
    markdown: str


def sections(about: About, language: Language = ENGLISH, mild: bool = False) -> list[Section]:
    shown = in_words(about.titled(mild), language)

    def retitled(text: str) -> str:
        if not (mild and about.mild_title):
            return text
        # A page that has fallen back has the English title.
        return text.replace(in_words(about.title, language), shown).replace(str(about.title), shown)

    def of_page(page: str) -> Iterator[Section]:
        """A page that is borrowed from another game opens under that game's title, so that no heading comes twice."""
        lender = next((rules.about for rules in GAMES.values() if rules.about.help[0] == page != about.help[0]), None)
        for section in page_sections(page, language):
            if lender and section.topic == str(OPENING):
                yield Section(lender.id, in_words(lender.titled(mild), language), section.markdown)
            else:
                yield section

    every = (section for page in about.help for section in of_page(page))
    return [Section(each.topic, retitled(each.heading), retitled(each.markdown)) for each in every]


@cache
def page_sections(page: str, language: Language) -> tuple[Section, ...]:
    """A translation's sections are matched with the English by their place."""
    english = _cut(HELP / f"{page}.md", ENGLISH)
    own = _translated(page, language, english) or english
    return tuple(Section(topic, *section) for (topic, body), section in zip(english, own, strict=True) if body)


def _translated(page: str, language: Language, english: list[tuple[str, str]]) -> list[tuple[str, str]] | None:
    if language.folder is None:
        return None
    file = language.folder / "help" / f"{page}.md"
    try:
        own = _cut(file, language)
    except (OSError, UnicodeError) as error:
        log.warning("English is used in place of %s, which cannot be read: %s", file, error)
        return None
    if [bool(body) for _, body in own] != [bool(body) for _, body in english]:
        log.warning("English is used in place of %s, whose sections are not those of the English.", file)
        return None
    return own


def _cut(file: Path, language: Language) -> list[tuple[str, str]]:
    """Each heading, and what stands under it."""
    pieces = re.split(r"^## (.+)$", file.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
    parts = [part.strip() for part in (OPENING.words(language), *pieces)]
    return list(zip(parts[::2], parts[1::2], strict=True))
