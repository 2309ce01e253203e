"""Where the `companion` command starts hosting. It imports little, so that a busy port is refused at once."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from companion.host.imports import lasting
from companion.web.listening import EVERYWHERE, listen


def serve(address: str | None, port: int, database: Path | None, opening: Literal["browser", "window"] | None) -> None:
    address = address or EVERYWHERE
    with listen(address, port) as listener, suppress(KeyboardInterrupt):
        with lasting():
            from companion.host.serving import host_on

        host_on(listener, address, database, opening)
