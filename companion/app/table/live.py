"""Follows a table for one viewer, and holds each result back until its show has been played."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

import flet as ft

from companion.app.guard import use_own, use_task
from companion.app.visit import visit
from companion.engine.chance import SHOW_SECONDS
from companion.engine.errors import Refusal
from companion.engine.messages import Text, message
from companion.engine.model import Viewer
from companion.engine.moments import Moment
from companion.engine.panels import House
from companion.engine.shows import Show, Toss, show, streets
from companion.tables import viewing
from companion.tables.scenes import Scene
from companion.tables.table import Table

# A result stays up this long before the table comes back by itself; between two waves, less.
LINGER_SECONDS = 1.2
BETWEEN_SECONDS = 0.7
# A moment is drawn at rest first, since a screen can move only what it has already.
ENTRANCE_SECONDS = 0.15
# A screen with this many scenes waiting skips its shows to catch up.
FAR_BEHIND = 3


@dataclass(frozen=True)
class Wave:
    tosses: Sequence[Toss]
    seconds: float
    number: int  # counts this page's steps, so that a repeated result is thrown again
    landed: bool = False
    last: bool = False  # of its move: once it has landed, the scene shows the result


@dataclass(frozen=True)
class Staged:
    moment: Moment
    houses: Sequence[House]  # none unless it happens in the street
    number: int
    begun: bool = False


@ft.observable
@dataclass(eq=False)
class Live:
    scene: Scene | None = None
    showing: Wave | Staged | None = None
    trouble: Text = ""
    table: Table | None = None
    skipped: asyncio.Event = field(default_factory=asyncio.Event)
    numbers: Iterator[int] = field(default_factory=count)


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
    live.showing = None
    with table.watch(lambda: viewing.scene(table, viewer) if _is_seated(table, viewer) else None) as feed:
        async for scene, events in feed:
            playing = Show() if silent or not events else show(table.game, events)
            steps, cue = playing.on_every_screen, playing.cue
            if steps and feed.behind < FAR_BEHIND:
                if lingering:
                    lingering.cancel()
                await _play(live, steps, scene, lambda: feed.behind >= FAR_BEHIND)
                if isinstance(live.showing, Wave) and live.showing.last:
                    lingering = visit().spawn(_linger(live))
                else:
                    live.showing = None
                if cue == "out" and any(map(_is_a_death, steps)):
                    cue = None
            live.scene = scene
            if cue:
                visit().play(cue)
    live.scene, live.trouble = None, message("This game is no longer here.")


def _is_seated(table: Table, viewer: Viewer) -> bool:
    return viewer in table.game.players or viewer not in table.saved.seats


def _is_a_death(step: Moment | list[Toss]) -> bool:
    return isinstance(step, Moment) and step.staging in ("murder", "out")


async def _play(live: Live, steps: Sequence[Moment | list[Toss]], scene: Scene, hurried: Callable[[], bool]) -> None:
    """`scene` is the one that the steps lead to. A tap skips them all."""
    live.skipped.clear()
    houses = streets(steps, live.scene.frame.board.panel if live.scene else None, scene.frame.board.panel)
    for step, street in zip(steps, houses, strict=True):
        if hurried():
            live.skipped.set()
        if not isinstance(step, Moment):
            await _throw(live, Wave(step, scene.frame.about.show_seconds, next(live.numbers)), step is steps[-1])
        elif not live.skipped.is_set():
            await _stage(live, Staged(step, street, next(live.numbers)))


async def _throw(live: Live, wave: Wave, last: bool) -> None:
    if not live.skipped.is_set():
        live.showing = wave
        # The sound ends in a landing, so in a longer throw it starts late.
        await _pause(live, wave.seconds - SHOW_SECONDS)
    if not live.skipped.is_set():
        visit().play(wave.tosses[0].device)
        await _pause(live, SHOW_SECONDS)
    if last or not live.skipped.is_set():
        live.showing = replace(wave, landed=True, last=last)
    if not last:
        await _pause(live, BETWEEN_SECONDS)


async def _stage(live: Live, staged: Staged) -> None:
    live.showing = staged
    if _is_a_death(staged.moment):
        visit().play("out")
    await _pause(live, ENTRANCE_SECONDS)
    live.showing = replace(staged, begun=True)
    await _pause(live, staged.moment.seconds - ENTRANCE_SECONDS)


async def _linger(live: Live) -> None:
    await _pause(live, LINGER_SECONDS)
    live.showing = None


async def _pause(live: Live, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(live.skipped.wait(), seconds)
