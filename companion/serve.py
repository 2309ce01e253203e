"""Where hosting starts. It imports little, so that a busy port is refused at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from companion.listening import EVERYWHERE, listen


def serve(address: str | None, port: int, database: Path | None, opening: Literal["browser", "window"] | None) -> None:
    address = address or EVERYWHERE
    with listen(address, port) as listener, suppress(KeyboardInterrupt):
        with lasting():
            from companion.hosting import host_on

        host_on(listener, address, database, opening)


@contextmanager
def lasting() -> Iterator[None]:
    """What is made inside is kept for good, so looking through it for garbage, now or in mid-game, only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
