"""Draws a move's moments and tosses for the TV. Each is set in the scene as it stood, so that none tells the next."""

from dataclasses import replace

from companion.engine.model import Json, PlayerId
from companion.engine.moments import Moment
from companion.engine.panels import House, Street
from companion.engine.shows import Show
from companion.web import pages
from companion.web.tv_layout import TvLayout

_IN_THE_STREET = ("nightfall", "murder", "dawn", "revival")


def staged(show: Show, before: TvLayout | None, after: TvLayout) -> list[Json]:
    if after.scene is None:
        return []
    if before and (before.scene is None or before.scene.code != after.scene.code):
        before = None
    about, houses, ending = after.scene.frame.about, _houses(before), _houses(after)
    steps: list[Json] = []
    for step in show.steps:
        if isinstance(step, Moment):
            houses = _after(step, houses, ending)
            street = list(houses.values()) if step.staging in _IN_THE_STREET else []
            html = pages.render("tv/moment.html", after.language, tv=after, moment=step, houses=street)
            steps.append({"html": html, "seconds": step.seconds, "sound": step.staging, "paced": step.everywhere})
        else:
            html = pages.render("tv/toss.html", after.language, tv=after, before=before, tosses=step)
            steps.append({"html": html, "seconds": about.show_seconds, "sound": step[0].device, "paced": True})
    return steps


def _houses(layout: TvLayout | None) -> dict[PlayerId, House]:
    panel = layout.panel if layout else None
    return {house.player: house for house in panel.houses} if isinstance(panel, Street) else {}


def _after(moment: Moment, houses: dict[PlayerId, House], ending: dict[PlayerId, House]) -> dict[PlayerId, House]:
    """The street once this moment has happened. `ending` is the street after the whole move."""

    def changed(house: House) -> House:
        if moment.staging == "nightfall":
            return replace(house, look="dark" if house.look == "taped" else house.look, note="")
        if moment.staging not in ("murder", "revival") or house.player not in moment.players:
            return house
        now, last = House(house.player, "taped" if moment.staging == "murder" else "lit"), ending.get(house.player)
        return last if last and last.look == now.look else now

    return {player: changed(house) for player, house in houses.items()}
