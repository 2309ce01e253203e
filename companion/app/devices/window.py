"""The hosting device's own window or screen, which Flet draws with no browser."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress

import flet as ft
from flet_audio import Audio, ReleaseMode  # type: ignore[import-untyped, unused-ignore]

from companion.app.devices import Sound
from companion.engine.model import Json
from companion.storage import settings
from companion.storage.database import Database

_KEPT_AS = "window-settings"
_LOAD_SECONDS = 1.0  # any later, and the sound no longer belongs to what is on screen
_ANSWER_SECONDS = 5.0  # Flet would wait for ever on a client that has gone
# How Flet says that its client did not answer, or could not do it.
_NOT_DONE = TimeoutError, RuntimeError

logger = logging.getLogger(__name__)


async def system_languages(page: ft.Page) -> list[str]:
    """Flutter knows them on every system, where Python on a phone does not."""
    try:
        device = await asyncio.wait_for(page.get_device_info(), _LOAD_SECONDS)
    except Exception:
        # Flet also raises on any unexpected detail of the device, and English is better than no start.
        logger.debug("The window did not say what its languages are", exc_info=True)
        return []
    return [locale.language_tag for locale in device.locales] if device else []


class Window:
    def __init__(self, database: Database, languages: Sequence[str]) -> None:
        self._database, self.languages = database, languages
        # Flet unregisters a service that nothing else references.
        self._players: dict[Sound, Audio] = {}
        self._lock = ft.Wakelock()
        self._requests: set[asyncio.Task[None]] = set()

    async def recall(self) -> Json:
        kept: Json | None = await self._database.read(settings.fetch, settings.LOCAL, _KEPT_AS)
        if kept is None:
            with suppress(*_NOT_DONE):
                asked = await asyncio.wait_for(ft.SemanticsService().get_accessibility_features(), _LOAD_SECONDS)
                return {"still": asked.disable_animations or asked.reduce_motion}
        return kept or {}

    async def store(self, chosen: Json) -> None:
        await self._database.write(settings.keep, settings.LOCAL, _KEPT_AS, chosen)

    def play(self, sound: Sound) -> None:
        self._request(self._play(sound))

    def stay_awake(self, on: bool) -> None:
        self._request(self._lock.enable() if on else self._lock.disable())  # type: ignore[no-untyped-call]

    def note_secret(self, shown: bool) -> None:
        """A window has no connection to lose, so the app itself always takes the secret away."""

    async def _play(self, sound: Sound) -> None:
        if sound not in self._players:
            loaded = asyncio.Event()
            self._players[sound] = Audio(
                src=f"sounds/{sound}.wav", release_mode=ReleaseMode.STOP, on_loaded=lambda: loaded.set()
            )
            await asyncio.wait_for(loaded.wait(), _LOAD_SECONDS)
        await self._players[sound].play()

    def _request(self, work: Awaitable[object]) -> None:
        """A game goes on without its sounds, or with a screen that may dim."""

        async def request() -> None:
            try:
                await asyncio.wait_for(work, _ANSWER_SECONDS)
            except _NOT_DONE:
                logger.debug("The window did not do as it was asked", exc_info=True)

        task = asyncio.create_task(request())
        self._requests.add(task)
        task.add_done_callback(self._requests.discard)
