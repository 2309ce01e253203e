"""The app's sounds. They are decoration, so no failure to play one ever reaches the game."""

import asyncio
import logging
from typing import Literal

import flet as ft
from flet_audio import Audio, ReleaseMode  # type: ignore[import-untyped, unused-ignore]

Sound = Literal["coin", "spinner", "die", "out", "win"]

_LOAD_SECONDS = 1.0  # any later, and the sound no longer belongs to what is on screen
_ANSWER_SECONDS = 5.0  # Flet would wait for ever on a client that has gone

log = logging.getLogger(__name__)


class Sounds:
    """One page's sounds. Each is fetched when it is first played, so opening the app costs nothing."""

    def __init__(self, page: ft.Page) -> None:
        self.muted = False
        self._page = page
        # Flet unregisters a service that nothing else references.
        self._players: dict[Sound, Audio] = {}

    def play(self, name: Sound) -> None:
        """Start a sound and return at once."""
        if self.muted:
            return
        try:
            if self._page.session.connection is not None:
                self._page.run_task(self._play, name)
        except Exception:
            log.debug("No client to play %s on", name, exc_info=True)

    async def _play(self, name: Sound) -> None:
        try:
            if name not in self._players:
                await self._load(name)
            if not self.muted:
                await asyncio.wait_for(self._players[name].play(), _ANSWER_SECONDS)
        except Exception:
            # Browsers refuse sound until the page has been touched.
            log.debug("The client did not play %s", name, exc_info=True)

    async def _load(self, name: Sound) -> None:
        loaded = asyncio.Event()
        # A service joins the page of the current context, which run_task has set to ours.
        self._players[name] = Audio(
            src=f"sounds/{name}.wav", release_mode=ReleaseMode.STOP, on_loaded=lambda: loaded.set()
        )
        await asyncio.wait_for(loaded.wait(), _LOAD_SECONDS)
