"""The help pages in assets/help, cut at their headings so that a screen can open at the current topic."""

import re
from dataclasses import dataclass
from functools import cache

from companion.engine.game import About
from companion.paths import ASSETS

# What a page says before its first heading.
OPENING = "In short"


@dataclass(frozen=True)
class Section:
    heading: str  # as in `Board.topic`
    markdown: str


def sections(about: About) -> list[Section]:
    return [section for page in about.help for section in _read(page)]


@cache
def _read(page: str) -> tuple[Section, ...]:
    text = (ASSETS / "help" / f"{page}.md").read_text(encoding="utf-8")
    parts = [part.strip() for part in (OPENING, *re.split(r"^## (.+)$", text, flags=re.MULTILINE))]
    return tuple(Section(heading, body) for heading, body in zip(parts[::2], parts[1::2], strict=True) if body)
