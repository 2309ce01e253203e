"""What plays over the table: a wave of coins, spinners or dice, or a moment. The round's countdown is here too."""

import asyncio
import math
import time

import flet as ft

from companion.app import theme
from companion.app.guard import component, use_task
from companion.app.table.dock import news
from companion.app.table.live import Live, Staged, Wave
from companion.app.table.moment import moment_screen
from companion.app.visit import visit
from companion.app.widgets.buttons import tappable
from companion.app.widgets.chance import Tumble, face
from companion.app.widgets.layout import centred, row
from companion.app.widgets.words import heading, one_line, quiet, strong
from companion.engine.messages import joined, message
from companion.engine.shows import Toss
from companion.tables.scenes import Scene


def _tosses(wave: Wave, width: float, height: float) -> ft.Control:
    columns = math.ceil(math.sqrt(len(wave.tosses)))
    rows = math.ceil(len(wave.tosses) / columns)
    size = min(width / columns - 12, height / rows - 36, 360)

    def one(place: int, toss: Toss) -> ft.Control:
        if visit().place.remembered.still:
            drawn = face(toss.device, toss.value if wave.landed else None, size)
        else:
            drawn = Tumble(toss.device, toss.value, size, wave.seconds, wave.landed, key=f"{wave.number} {place}")
        by = one_line(strong(toss.by, max(13, size / 11), text_align=ft.TextAlign.CENTER)) if toss.by else None
        return centred([drawn, by], 4, width=size)

    shown = [one(place, toss) for place, toss in enumerate(wave.tosses)]
    return row(shown, 12, wrap=True, run_spacing=8, alignment=ft.MainAxisAlignment.CENTER)


def show_screen(live: Live, scene: Scene) -> ft.Control:
    step = live.showing
    assert step is not None
    body = moment_screen(scene, step) if isinstance(step, Staged) else _wave_screen(scene, step)
    said = [step.moment.headline, step.moment.caption] if isinstance(step, Staged) else []
    return tappable(body, joined([message("Skip"), *said], ". "), live.skipped.set)


def _wave_screen(scene: Scene, wave: Wave) -> ft.Control:
    place, middle = visit().place, ft.TextAlign.CENTER
    if wave.landed and wave.last:
        lines = [line for line in scene.frame.news if line.tone != "note"] or scene.frame.news
        headline = next((line for line in reversed(lines) if line.tone == "headline"), None)
        rest = news([line for line in lines if line is not headline], 16, text_align=middle)
        words = [heading(headline.text, 30, text_align=middle) if headline else None, rest]
    else:
        words = [heading(scene.frame.about.chant, 30, color=theme.ACCENT), quiet(message("Tap to skip"))]
    below = ft.Container(centred(words), height=150, alignment=ft.Alignment.TOP_CENTER)
    stage = centred(
        [ft.Container(height=50), _tosses(wave, min(place.width - 48, 640), place.height * 0.48), below], 20
    )
    return ft.Container(stage, bgcolor=theme.BACKGROUND, padding=12, alignment=ft.Alignment.CENTER)


@component
def Countdown(deadline: float, size: float = 15) -> ft.Control:
    left, set_left = ft.use_state(math.ceil(deadline - time.time()))

    async def tick() -> None:
        while (remaining := deadline - time.time()) > 0:
            set_left(math.ceil(remaining))
            await asyncio.sleep(remaining % 1 + 0.01)

    use_task(tick, [deadline])
    minutes, seconds = divmod(max(left, 0), 60)
    return strong(f"{minutes}:{seconds:02}", size, color=theme.HARM if left <= 10 else theme.ACCENT)
