"""What the app is told about the machine that hosts it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flet.utils import get_bool_env_var, is_linux_server

from companion.engine.messages import Text

if TYPE_CHECKING:
    from companion.tables.room import Room


@dataclass(frozen=True)
class Origin:
    url: str  # "http://192.168.1.20:8550"
    adapter: str = ""


@dataclass
class Network:
    """How other devices reach the host."""

    # Where phones might reach us, best first. It is asked each time, since a laptop changes networks.
    origins: Callable[[], Sequence[Origin]]
    # False on a phone, which serves the guests' pages and the TV but no referee's screen.
    serves_app: bool = True
    preferred: Origin | None = None

    def prefer(self, origin: Origin | None) -> None:
        self.preferred = origin

    def ordered_origins(self) -> list[Origin]:
        return sorted(self.origins(), key=lambda origin: origin != self.preferred)

    def urls(self) -> list[str]:
        return [origin.url for origin in self.ordered_origins()]


@dataclass(frozen=True)
class Whereabouts:
    """Where the games live, and what could take them away, in sentences."""

    place: Text
    risk: Text = ""


@dataclass(frozen=True)
class Host:
    room: "Room"
    # None where no other device can join.
    network: Network | None
    # Hands a named file to the user, and says in a sentence where it went, or gives None if they cancelled.
    # Without one, Flet's own dialog does it.
    save_file: Callable[[str, bytes], Awaitable[Text | None]] | None = None
    # For a database that is not an ordinary file.
    whereabouts: Callable[[], Awaitable[Whereabouts]] | None = None


def has_window() -> bool:
    """Where it finds no display, Flet serves a window's page, which needs no key, to the whole network instead."""
    return not (is_linux_server() or get_bool_env_var("FLET_FORCE_WEB_SERVER"))  # type: ignore[no-untyped-call]
