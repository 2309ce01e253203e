"""A browser, served or in the pocket edition. web/flet_host/device.js does the work there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.app.devices import Sound
from companion.engine.model import Json


@dataclass
class Browser:
    # What the page sent before Flet's first frame, so that the key and the settings never have to be asked for.
    greeting: Json
    tell: Callable[[Json], object]

    @property
    def languages(self) -> Sequence[str]:
        tags = self.greeting.get("languages")
        return [*map(str, tags)] if isinstance(tags, list) else []

    async def recall(self) -> Json:
        stored = self.greeting.get("settings")
        return {"still": self.greeting.get("still"), **(stored if isinstance(stored, dict) else {})}

    async def store(self, settings: Json) -> None:
        self.tell({"settings": settings})

    def play(self, sound: Sound) -> None:
        self.tell({"play": sound})

    def stay_awake(self, on: bool) -> None:
        self.tell({"awake": on})

    def note_secret(self, shown: bool) -> None:
        self.tell({"secret": shown})
