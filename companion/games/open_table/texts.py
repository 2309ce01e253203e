"""What people may type at an open table."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from companion.engine.errors import Malformed
from companion.engine.messages import message
from companion.engine.names import name_key, single_line

LONGEST_TEXT = 200


def _clean(text: str) -> str:
    line = single_line(text)
    if len(line) > LONGEST_TEXT or not name_key(line):
        raise Malformed(message("A question or an answer has 1 to {most} characters.", most=LONGEST_TEXT))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Malformed(message("That text holds a character that cannot be shown."))
    return line


TypedText = Annotated[str, AfterValidator(_clean)]
