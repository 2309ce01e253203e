"""Reading a file that a user names."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from companion.engine.errors import Malformed

LARGEST_FILE = 64 * 2**20


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from None


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Malformed(f"{path} is larger than {limit // 2**20} MB.")
    return data


def read_text(path: Path) -> str:
    """A JSON or JSON Lines file, in any of the Unicode encodings that editors save."""
    data = read_bytes(path)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"line {line}: This is not Unicode text. Save the file as UTF-8.") from None
