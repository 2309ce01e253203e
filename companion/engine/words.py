"""English grammar for the text that is not yet made of messages. New code uses `messages`."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(names: Iterable[str], most: int = 4) -> str:
    """For a line that has no room for a whole table."""
    given = list(names)
    return listed(given if len(given) <= most + 1 else [*given[:most], f"{len(given) - most} others"])


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
