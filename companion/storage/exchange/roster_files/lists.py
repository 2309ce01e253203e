"""People in a list with no headings, as it is typed or copied from a chat."""

import re
from collections.abc import Iterator, Sequence

from companion.engine.messages import Text, message
from companion.engine.names import LONGEST_NAME, quoted
from companion.storage.exchange.roster_files.entries import Entry, Listing
from companion.storage.exchange.sheets import Columns, Grid, Row, header_of, row_place

_NUMBER = r"\(?\d{1,4}(?:[.):]|\s?[-–]\s|\ufe0f?\u20e3)(?!\d)"
_BULLET = r"(?:[-–—*+](?=\s|$)|-(?=\w)|[•·●◦▪‣☐☑✅✔✓]\ufe0f?)(?:\s\[[ xX]\])?"
# A chat pads its marks with invisible joiners.
_MARK = re.compile(rf"(?:(?P<number>{_NUMBER})|{_BULLET})[\s\u2060]*")
_SUFFIX = re.compile(r"(?:[js]r|ii|iii|iv)\.?", re.IGNORECASE)
# As in the "To" line of an email.
_ADDRESS = re.compile(r" <[^\s<>@]++@[^\s<>]++>")
_AND = re.compile(r"(?:^| )(?:and|&|und|et|y|e|en|och|og) ")


def from_list(grids: Sequence[Grid], columns: Columns) -> Listing | None:
    """None for a table, which has headings, or several columns to choose from."""
    headers = [header_of(grid.rows, columns) for grid in grids]
    if columns.chosen or any(header and sum(map(bool, header.cells)) > 1 for header in headers):
        return None
    rows, header = grids[0].rows, headers[0]
    lines = [(row_place(row.number), [cell for cell in row.cells if cell]) for row in rows]
    # A number may have a cell of its own, as in a list from a word processor.
    marked = [_MARK.match(cells[0]) for _, cells in lines if len(cells) == 1 or _MARK.fullmatch(cells[0])]
    if sum(map(bool, marked)) > 1 and len(marked) == len(lines) and all(len(cells) <= 2 for _, cells in lines):
        return Listing(list(_marked([(place, " ".join(cells)) for place, cells in lines])))
    if any(headers[1:]) or (header and not _is_placeholder(header, rows, columns)):
        return None
    if len(lines) == 1:
        place, cells = lines[0]
        return Listing([Entry(place, name) for name in (cells if len(cells) > 1 else _names_in(cells[0], alone=True))])
    if len({index for row in rows for index, cell in enumerate(row.cells) if cell}) > 1:
        return None
    return Listing([entry for place, (line,) in lines for entry in _unmarked(place, line)])


def _is_placeholder(header: Row, rows: Sequence[Row], columns: Columns) -> bool:
    """Straight after somebody's name, "Guest" or "Player" is one more item, and no heading."""
    cell = next(filter(None, header.cells))
    follows = any(row.number == header.number - 1 for row in rows)
    return follows and columns.meant(cell) == "player" and not cell.endswith((":", "s"))


def _marked(lines: Sequence[tuple[Text, str]]) -> Iterator[Entry]:
    marks = [_MARK.match(line) for _, line in lines]
    # Around a numbered list, or one that has bullets on most lines, the rest is chat.
    is_whole = any(mark and mark["number"] for mark in marks) or sum(map(bool, marks)) * 2 >= len(lines)
    for (place, line), mark in zip(lines, marks, strict=True):
        if mark:
            # A number with nothing after it is a place that is still free.
            yield from [Entry(place, name)] if (name := line[mark.end() :]) else []
        elif is_whole:
            yield Entry(
                place, line, left_out=message("Left out {line}, which is not an item of the list.", line=quoted(line))
            )
        else:
            yield from _unmarked(place, line)


def _unmarked(place: Text, line: str) -> list[Entry]:
    if line.endswith(":"):
        return [Entry(place, line, left_out=message("Left out the title {title}.", title=quoted(line)))]
    return [Entry(place, name) for name in _names_in(line, alone=False)]


def _names_in(line: str, alone: bool) -> list[str]:
    """Among other lines, one with a single comma is one person: "Marsh, Ida"."""
    line = _ADDRESS.sub("", line)
    separator = ";" if ";" in line else ","
    parts: list[str] = []
    for part in filter(None, map(str.strip, line.split(separator))):
        if parts and len(parts[-1]) < LONGEST_NAME and _SUFFIX.fullmatch(part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if len(parts) < (2 if alone or separator == ";" else 3):
        # "1. Ida" may be all that a list has so far.
        name = line.rstrip(",; ")
        return [name[mark.end() :] if (mark := _MARK.match(name)) else name]
    # "Tonight: Ida, Jo and Kit"
    parts[0] = parts[0].rpartition(": ")[2]
    return [*parts[:-1], *filter(None, _AND.split(parts[-1], maxsplit=1))]
