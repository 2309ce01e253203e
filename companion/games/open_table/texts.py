"""What people may type at an open table."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from companion.engine.errors import Malformed
from companion.engine.messages import message
from companion.engine.names import name_key, single_line

LONGEST_TEXT = 200
LONGEST_PASSAGE = 2000


def _require_printable(line: str) -> None:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Malformed(message("That text holds a character that cannot be shown."))


def _clean(text: str) -> str:
    line = single_line(text)
    if len(line) > LONGEST_TEXT or not name_key(line):
        raise Malformed(message("A line of text has 1 to {most} characters.", most=LONGEST_TEXT))
    _require_printable(line)
    return line


def _clean_passage(text: str) -> str:
    lines = [*map(single_line, text.strip().splitlines())]
    passage = "\n".join(lines)
    if len(passage) > LONGEST_PASSAGE or not name_key(passage):
        raise Malformed(message("An answer has 1 to {most:,} characters.", most=LONGEST_PASSAGE))
    _require_printable("".join(lines))
    return passage


TypedText = Annotated[str, AfterValidator(_clean)]
# It keeps its line breaks, whichever system's they were.
Passage = Annotated[str, AfterValidator(_clean_passage)]
