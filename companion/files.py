"""Reading a file that a user names."""

import json
from pathlib import Path

from companion.engine.errors import Malformed

LARGEST_FILE = 64 * 2**20


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from None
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
