"""What the app is told about the machine that hosts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flet.utils import get_bool_env_var, is_linux_server

if TYPE_CHECKING:
    from companion.tables.room import Room


@dataclass(frozen=True)
class Origin:
    url: str  # "http://192.168.1.20:8550"
    adapter: str = ""


@dataclass
class Host:
    room: "Room"
    # Where phones might reach us, best first. It is asked each time, since a laptop changes networks.
    origins: Callable[[], Sequence[Origin]]
    # False where only the seat pages are served, and so there is no TV screen.
    serves_app: bool = True
    preferred: Origin | None = None

    def prefer(self, origin: Origin) -> None:
        self.preferred = origin

    def ordered_origins(self) -> list[Origin]:
        return sorted(self.origins(), key=lambda origin: origin != self.preferred)


def has_window() -> bool:
    """Where it finds no display, Flet serves a window's page, which needs no key, to the whole network instead."""
    return not (is_linux_server() or get_bool_env_var("FLET_FORCE_WEB_SERVER"))  # type: ignore[no-untyped-call]
