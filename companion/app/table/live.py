"""Follows a table for one viewer, and holds each result back until its coin has landed."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import flet as ft

from companion.app.guard import use_own, use_task
from companion.app.visit import visit
from companion.engine.chance import SHOW_SECONDS
from companion.engine.errors import Refusal
from companion.engine.messages import Text, message
from companion.engine.model import Viewer
from companion.engine.shows import Show, Toss, show
from companion.tables import viewing
from companion.tables.scenes import Scene
from companion.tables.table import Table

# A result stays up this long before the table comes back by itself; between two waves, less.
LINGER_SECONDS = 1.2
BETWEEN_SECONDS = 0.7


@dataclass(frozen=True)
class Wave:
    tosses: Sequence[Toss]
    seconds: float
    number: int  # counts this page's waves, so that a repeated result is thrown again
    landed: bool = False
    last: bool = False  # of its move: once it has landed, the scene shows the result


@ft.observable
@dataclass(eq=False)
class Live:
    scene: Scene | None = None
    wave: Wave | None = None  # playing now
    rested: Wave | None = None  # the last to land
    trouble: Text = ""
    table: Table | None = None
    skipped: asyncio.Event = field(default_factory=asyncio.Event)


def use_live(code: str, viewer: Viewer, silent: bool = False) -> Live:
    live = use_own(Live)
    use_task(lambda: _follow(live, code, viewer, silent), [code, viewer])
    return live


async def _follow(live: Live, code: str, viewer: Viewer, silent: bool) -> None:
    while True:
        try:
            live.table = table = await visit().room.table(code)
        except Refusal as refusal:
            live.trouble = refusal.reason
            return
        await _watch(live, table, viewer, silent)
        if not table.gone or await visit().room.after_deletion(table.code) != table.code:
            return


async def _watch(live: Live, table: Table, viewer: Viewer, silent: bool) -> None:
    lingering: asyncio.Task[None] | None = None
    live.wave = None
    with table.watch(lambda: viewing.scene(table, viewer) if _is_seated(table, viewer) else None) as feed:
        async for scene, events in feed:
            playing = Show() if silent or not events else show(table.game, events)
            # A screen that has fallen behind skips the animations to catch up.
            if playing.waves and feed.behind < 3:
                if lingering:
                    lingering.cancel()
                await _play(live, playing, scene.frame.about.show_seconds)
                lingering = visit().spawn(_linger(live))
            live.scene = scene
            if playing.cue:
                visit().play(playing.cue)
    live.scene, live.trouble = None, message("This game is no longer here.")


def _is_seated(table: Table, viewer: Viewer) -> bool:
    return viewer in table.game.players or viewer not in table.saved.seats


async def _play(live: Live, playing: Show, seconds: float) -> None:
    live.skipped.clear()
    for place, tosses in enumerate(playing.waves, 1):
        number, last = live.rested.number + 1 if live.rested else 0, place == len(playing.waves)
        if not live.skipped.is_set():
            live.wave = Wave(tosses, seconds, number)
            # The sound ends in a landing, so in a longer throw it starts late.
            await _pause(live, seconds - SHOW_SECONDS)
        if not live.skipped.is_set():
            visit().play(tosses[0].device)
            await _pause(live, SHOW_SECONDS)
        live.wave = live.rested = Wave(tosses, seconds, number, landed=True, last=last)
        if not last:
            await _pause(live, BETWEEN_SECONDS)


async def _linger(live: Live) -> None:
    await _pause(live, LINGER_SECONDS)
    live.wave = None


async def _pause(live: Live, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(live.skipped.wait(), seconds)
