"""Draws a move's moments and tosses for the TV. Each is set in the scene as it stood, so that none tells the next."""

from companion.engine.model import Json
from companion.engine.moments import Moment
from companion.engine.shows import Show, streets
from companion.web import pages
from companion.web.tv_layout import TvLayout


def staged(show: Show, before: TvLayout | None, after: TvLayout) -> list[Json]:
    if after.scene is None:
        return []
    if before and (before.scene is None or before.scene.code != after.scene.code):
        before = None
    about, houses = after.scene.frame.about, streets(show.steps, before.panel if before else None, after.panel)
    steps: list[Json] = []
    for step, street in zip(show.steps, houses, strict=True):
        if isinstance(step, Moment):
            html = pages.render("tv/moment.html", after.language, tv=after, moment=step, houses=street)
            steps.append({"html": html, "seconds": step.seconds, "sound": step.staging})
        else:
            html = pages.render("tv/toss.html", after.language, tv=after, before=before, tosses=step)
            steps.append({"html": html, "seconds": about.show_seconds, "sound": step[0].device})
    # A first toss is what the table was waiting for. Whom it waits for next would tell the end, until the last step.
    for place, step in enumerate(show.steps):
        if place or isinstance(step, Moment):
            showing = place < len(steps) - 1 or not isinstance(step, Moment)
            steps[place]["waiting"] = pages.render("tv/waiting.html", after.language, tv=after, showing=showing)
    return steps
