"""The life counter: a panel for each player, on a device that lies flat between them."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.app.boards.open_table.life.hub import hub
from companion.app.boards.open_table.life.panel import HELD_STEP, Actions, Panel, Seat
from companion.app.boards.open_table.life.seating import MOST_PANELS, Habit, Spot, laid_out, seatings
from companion.app.boards.open_table.life.sheets import more_sheet, seating_sheet
from companion.app.guard import component, use_own, use_task
from companion.app.table import menu
from companion.app.table.desk import Desk
from companion.app.visit import visit
from companion.engine.corrections import BringBack
from companion.engine.messages import message
from companion.engine.model import Json, PlayerId
from companion.engine.moves import Move
from companion.games.open_table.moves import Count
from companion.games.open_table.view import OpenTableView
from companion.storage import settings

# How this group sits, by the number of players.
SETTINGS_GROUP = "seatings"


def _with_panels(desk: Desk) -> dict[PlayerId, int]:
    """Their colours, in seat order. There are none with a crowd, with nothing to count, or while the box is out."""
    view = desk.view(OpenTableView)
    seated = [player for player, figures in view.players.items() if figures.counters and not figures.left]
    fits = view.layout == "life" and len(seated) <= MOST_PANELS and view.box is None
    return {player: desk.scene.colours[player] for player in seated if fits}


def life_counter(desk: Desk) -> ft.Control | None:
    return _LifeCounter(desk, key="life") if _with_panels(desk) else None


@ft.observable
@dataclass(eq=False)
class _Habits:
    stored: Json | None = None  # until they have been read

    def of(self, players: int) -> Habit:
        return Habit.stored((self.stored or {}).get(str(players)), players)

    async def read(self) -> None:
        self.stored = await visit().database.read(settings.fetch_all, SETTINGS_GROUP)

    async def keep(self, players: int, habit: Habit) -> None:
        await visit().database.write(settings.keep, SETTINGS_GROUP, str(players), list(habit))
        await self.read()


@component
def _Seating(desk: Desk, habits: _Habits) -> ft.Control:
    # The table may have changed since the sheet was opened.
    if not (colours := _with_panels(desk)):
        return menu.menu_sheet(desk)
    return seating_sheet(desk, colours, habits.of(len(colours)), partial(habits.keep, len(colours)))


@component
def _LifeCounter(desk: Desk) -> ft.Control:
    names, colours = desk.frame.names, _with_panels(desk)
    latest = use_own(list[Desk])
    latest[:] = [desk]
    actions, habits = use_own(lambda: _actions(latest)), use_own(_Habits)
    use_task(habits.read, [])

    def explain() -> None:
        if desk.scene.undo is None:
            visit().say(message("Tap your panel's + or − side. Hold it for {step} at once.", step=HELD_STEP))

    ft.use_effect(explain, [])
    if habits.stored is None:
        return ft.Container()
    habit = habits.of(len(colours))
    spots, strip = laid_out(seatings(len(colours))[habit.seating], desk.width, desk.height)
    more = partial(more_sheet, arrange=lambda: desk.open(lambda desk: _Seating(desk, habits)))

    def panel(player: PlayerId, spot: Spot) -> ft.Control:
        own, colour = desk.view(OpenTableView).players[player], colours[player]
        seat = Seat(player, names[player], [*names.values()], colour, own.counters, own.out, player == desk.frame.turn)
        return _placed(Panel(seat, spot, actions), spot, player)

    panels = map(panel, habit.in_order(colours), spots)
    return ft.Stack([*panels, _placed(hub(desk, strip, more), strip, "hub")], expand=True)


def _placed(content: ft.Control, spot: Spot, key: str) -> ft.Control:
    return ft.Container(content, left=spot.left, top=spot.top, width=spot.width, height=spot.height, key=key)


def _actions(latest: list[Desk]) -> Actions:
    """They name no prompt and send differences, so that no tap is ever too late."""

    async def send(move: Move) -> None:
        await latest[0].send(move.spoken(latest[0].frame.names))

    return Actions(
        lambda player, counter, by: send(Count(player=player, counter=counter, by=by)),
        lambda player: send(BringBack(player=player, mistake=True)),
    )
