"""The free-standing coin, spinner and die, with a tally. Nothing here is journalled."""

import asyncio
import secrets
from collections import Counter

import flet as ft

from companion.app.guard import component, use_task
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.chance import Tumble, face
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.words import heading, one_line, quiet, strong, written
from companion.engine.chance import FACES, SHOW_SECONDS, VERBS, Device, Value

RECENT = 100


@component
def Tools(first: Device, size: float) -> ft.Control:
    device, set_device = ft.use_state(first)
    none: list[tuple[Device, Value]] = []
    results, set_results = ft.use_state(none)
    flying, set_flying = ft.use_state(False)
    throws, set_throws = ft.use_state(0)
    here = visit()

    async def fall() -> None:
        if flying:
            await asyncio.sleep(SHOW_SECONDS)
            set_flying(False)

    use_task(fall, [flying, throws])

    def throw() -> None:
        if flying:
            set_flying(False)
            return
        here.play(device)
        set_results([*results, (device, secrets.choice(FACES[device]))][-RECENT:])
        set_throws(throws + 1)
        set_flying(not here.place.remembered.still)

    def tab(other: Device) -> ft.Control:
        def choose() -> None:
            set_flying(False)
            set_device(other)

        return button(other.title(), choose, "chosen" if other == device else "plain")

    mine = [value for thrown, value in results if thrown == device]
    landed = mine[:-1] if flying else mine
    shown = (
        Tumble(device, mine[-1], size, landed=not flying, key=f"{device} {throws}")
        if mine
        else face(device, None, size)
    )
    verb = written(VERBS[device])
    result = heading(str(mine[-1]).title() if mine and not flying else " ", 34)
    stage = centred([ft.Container(height=size * 0.2), tappable(shown, f"Tap to {verb.lower()}", throw), result])
    clear = link("Clear", lambda: set_results([result for result in results if result[0] != device]))
    recent = one_line(
        quiet("Latest first: " + ", ".join(str(value).title() for value in landed[::-1][:12]), expand=True)
    )
    return column(
        [
            grid([tab(other) for other in FACES], 3),
            stage,
            _tally(device, landed),
            row([recent, clear]) if landed else ft.Container(height=48),
            button("Skip" if flying else verb, throw, "main", height=56),
        ]
    )


def _tally(device: Device, values: list[Value]) -> ft.Control:
    counts = Counter(values)

    def cell(value: Value) -> ft.Control:
        label = str(value).title()
        words = centred([quiet(label, 12), strong(str(counts[value]), 17)], 0)
        return ft.Semantics(
            content=words, label=f"{label} came up {counts[value]}", exclude_semantics=True, container=True
        )

    return card(grid([cell(value) for value in FACES[device]], len(FACES[device]), gap=0), padding=8)
