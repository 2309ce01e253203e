"""Turns the events of one move into what the screens play: draws and moments, in the order that they happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.engine.chance import Chanced, Device, Value
from companion.engine.events import Cue, Event
from companion.engine.game import AnyGame
from companion.engine.model import PlayerId
from companion.engine.moments import Moment
from companion.engine.panels import House, Panel, Street

_IN_THE_STREET = ("nightfall", "murder", "dawn", "revival")
_CRIMES = ("taped", "clawed")


@dataclass(frozen=True)
class Toss:
    device: Device
    value: Value
    by: str  # a name, or empty for the coin
    players: Sequence[PlayerId] = ()  # who spins or rolls; for a coin, whom Life favours and whom Death


@dataclass(frozen=True)
class Show:
    """It is the same for every viewer. A secret draw is in none, since a phone can be seen from across the table."""

    steps: Sequence[Moment | list[Toss]] = ()  # tosses that are in the air together are one step
    cue: Cue | None = None

    @property
    def on_every_screen(self) -> Sequence[Moment | list[Toss]]:
        """The tosses and the moments for every screen. What comes before one is played too, or it would come early."""
        places = [place for place, step in enumerate(self.steps, 1) if isinstance(step, list) or step.everywhere]
        return self.steps[: max(places, default=0)]


def show(game: AnyGame, events: Sequence[Event]) -> Show:
    seen = [event for event in events if event.audience is None]
    steps: list[Moment | list[Toss]] = []
    waves: dict[int, list[Toss]] = {}
    for event in seen:
        if not isinstance(event, Chanced):
            steps += event.moments(game.names)
        elif event.seed is not None and event.value and event.device != "card":
            if event.wave not in waves:
                steps.append(waves.setdefault(event.wave, []))
            name, players = (game.name(event.by), [event.by]) if event.by else ("", event.favours)
            waves[event.wave].append(Toss(event.device, event.value, name, players))
    cues = [event.cue for event in seen if event.cue]
    won = game.outcome is not None and game.outcome.winners
    return Show(steps, "win" if "win" in cues and won else "out" if "out" in cues else None)


def streets(steps: Sequence[Moment | list[Toss]], before: Panel | None, after: Panel | None) -> Iterator[list[House]]:
    """For each step, the houses as they stand then, so that none tells the next. Most steps have none."""
    houses = list(before.houses) if isinstance(before, Street) else []
    ending = {house.player: house for house in after.houses} if isinstance(after, Street) else {}
    at_night = isinstance(before, Street) and before.sky == "night"
    for step in steps:
        if isinstance(step, Moment):
            houses = [_changed(house, step, ending.get(house.player), at_night) for house in houses]
        yield houses if isinstance(step, Moment) and step.staging in _IN_THE_STREET else []


def _changed(house: House, moment: Moment, last: House | None, at_night: bool) -> House:
    """`last` is the house after the whole move. In a street `at_night`, nothing is known until the dawn."""
    staging = moment.staging
    if staging == "nightfall":
        if last and last.look == "grave" and house.look in _CRIMES:
            return last
        return house if house.look == "grave" else House(house.player, "lit" if house.look == "lit" else "dark")
    if house.player not in moment.players:
        if at_night and staging == "murder" and house.look == "lit":
            return House(house.player, "dark")
        wakes = at_night and staging == "dawn" and house.look == "dark"
        return House(house.player, "dark" if last and last.look == "dark" else "lit") if wakes else house
    if last and at_night and staging in ("murder", "dawn"):
        return House(house.player, last.look) if staging == "murder" else last
    if last and staging == "out" and last.look == "grave":
        return last
    if staging not in ("murder", "revival"):
        return house
    now = House(house.player, "taped" if staging == "murder" else "lit")
    return last if last and last.look == now.look else now
