"""What the app asks of the device that shows it. Nothing here waits for the device, which may be out of reach."""

from collections.abc import Sequence
from typing import Literal, Protocol

from companion.engine.language import Language, best_language
from companion.engine.model import Json

Sound = Literal["coin", "spinner", "die", "out", "win"]


class Device(Protocol):
    @property
    def languages(self) -> Sequence[str]:
        """The tags of those that its owner reads, best first."""

    async def recall(self) -> Json:
        """The settings as they were last stored. Until one is chosen, "still" is as the device's own setting has it."""

    async def store(self, settings: Json, /) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def stay_awake(self, on: bool) -> None: ...

    def note_secret(self, shown: bool) -> None:
        """A secret is on the screen for as long as a finger is down, or is no longer."""


def language_on(device: Device, chosen: object = "") -> Language:
    """The one that was chosen in Settings, while the app has it, or else the device's own."""
    return best_language([str(chosen or ""), *device.languages])
