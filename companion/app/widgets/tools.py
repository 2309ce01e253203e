"""The free-standing coin, spinner and die, with a tally. Nothing here is journalled."""

import asyncio
import secrets
from collections import Counter

import flet as ft

from companion.app.guard import component, use_task
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, link, tappable
from companion.app.widgets.chance import DEVICE_NAMES, Tumble, face
from companion.app.widgets.layout import card, centred, column, row
from companion.app.widgets.words import heading, one_line, quiet, read_as, strong
from companion.engine.chance import FACES, SHOW_SECONDS, VERBS, Device, Value, face_words
from companion.engine.messages import joined, message, number

RECENT = 100
TITLE = message("Coin, spinner and die")
_TAP_TO = {"coin": message("Tap to flip"), "spinner": message("Tap to spin"), "die": message("Tap to roll")}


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

        return button(DEVICE_NAMES[other], choose, "chosen" if other == device else "plain")

    mine = [value for thrown, value in results if thrown == device]
    landed = mine[:-1] if flying else mine
    shown = (
        Tumble(device, mine[-1], size, landed=not flying, key=f"{device} {throws}")
        if mine
        else face(device, None, size)
    )
    result = heading(face_words(mine[-1]) if mine and not flying else " ", 34)
    stage = centred([ft.Container(height=size * 0.2), tappable(shown, _TAP_TO[device], throw), result])
    clear = link(message("Clear"), lambda: set_results([result for result in results if result[0] != device]))
    latest = joined(map(face_words, landed[::-1][:12]), ", ")
    recent = one_line(quiet(message("Latest first: {results}", results=latest), expand=True))
    return column(
        [
            grid([tab(other) for other in FACES], 3),
            stage,
            _tally(device, landed),
            row([recent, clear]) if landed else ft.Container(height=48),
            button(message("Skip") if flying else VERBS[device], throw, "main", height=56),
        ]
    )


def _tally(device: Device, values: list[Value]) -> ft.Control:
    counts = Counter(values)

    def cell(value: Value) -> ft.Control:
        label, count = face_words(value), counts[value]
        words = centred([quiet(label, 12), strong(number(count), 17)], 0)
        return read_as(message("{face} came up {count}", face=label, count=count), words)

    return card(grid([cell(value) for value in FACES[device]], len(FACES[device]), gap=0), padding=8)
