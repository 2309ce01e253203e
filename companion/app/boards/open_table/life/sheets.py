"""What opens over the life counter: one change for several players, the secrets, the seating and the rest."""

from collections.abc import Callable, Mapping
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards.open_table import deals
from companion.app.boards.open_table.finish import finish_sheet
from companion.app.boards.open_table.life.seating import Habit, Seating, Spot, laid_out, seatings
from companion.app.guard import Action, component
from companion.app.slips import Repeating
from companion.app.table import dock, menu
from companion.app.table.desk import Desk, Sheet
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_within, grid, link, tappable
from companion.app.widgets.fitting import cell_width, width_of
from companion.app.widgets.layout import card, column, entry, row, sheet, sheet_width
from companion.app.widgets.tiles import name_tag
from companion.app.widgets.words import strong, written
from companion.engine.colours import colour_at, initial
from companion.engine.errors import require
from companion.engine.messages import Text, joined, message, number, signed
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.engine.prompts import Answer, Blank, Prompt
from companion.games.open_table.moves import Count
from companion.games.open_table.prompts import STEPS
from companion.games.open_table.view import OpenTableView

_PLAN_HEIGHT = 160


def everyone_sheet(desk: Desk) -> ft.Control:
    return sheet(message("Change several at once"), [_Everyone(desk)], desk.close)


@component
def _Everyone(desk: Desk) -> ft.Control:
    players, names = desk.view(OpenTableView).players, desk.frame.names
    counters = list(next(iter(players.values())).counters)
    counter, set_counter = ft.use_state(counters[0])
    spared, set_spared = ft.use_state(frozenset[PlayerId]())
    still_in = [player for player, seated in players.items() if not seated.out]
    chosen = [player for player in still_in if player not in spared]
    columns = 3 if sheet_width() > 480 else 2

    def whose(player: PlayerId) -> ft.Control:
        on, value = player in chosen, players[player].counters[counter]
        room = cell_width(sheet_width(), columns, 6) - 50 - width_of(written(number(value)), 18)
        tick = ft.Icon(ft.Icons.CHECK_BOX if on else ft.Icons.CHECK_BOX_OUTLINE_BLANK, size=20, color=theme.ACCENT)
        line = row([tick, name_tag(names[player], desk.colours, room, 14, expand=True), strong(number(value), 18)], 5)
        body = card(line, height=theme.TOUCH, padding=ft.Padding.symmetric(horizontal=8))
        label = joined([names[player], number(value), message("chosen") if on else message("left out")], ", ")
        return tappable(body, label, lambda: set_spared(lambda now: now ^ {player}))

    def count(by: int) -> Count:
        require(chosen, message("Choose at least one player."))
        return Count(players=chosen, counter=counter, by=by)

    def step(by: int) -> ft.Control:
        return button(signed(by), Repeating(lambda: desk.send(count(by).spoken(names))), height=56)

    async def by_keypad() -> None:
        asked = message("By how much? A loss takes a minus.")
        amount = Blank("number", ("by",), asked, low=-LARGEST_FIGURE, high=LARGEST_FIGURE)
        answer = Answer(counter, count(1), blanks=[amount], sends=count(1).spoken(names))
        await desk.answer(Prompt("several", counter, [answer], standing=True), answer)

    def body() -> ft.Control:
        tabs = [button(name, partial(set_counter, name), "chosen" if name == counter else "plain") for name in counters]
        return column(
            [
                grid(tabs, columns_within(counters, sheet_width()), True, 6) if tabs[1:] else None,
                grid([*map(whose, still_in)], columns, gap=6),
                grid([*map(step, STEPS)], len(STEPS), gap=6),
                row([link(message("Another amount"), by_keypad, ft.Icons.DIALPAD)]),
            ]
        )

    return dock.or_blanks(desk, body)


def secrets_sheet(desk: Desk) -> ft.Control:
    """What the usual table has beneath its board while there is a deal."""
    return sheet(deals.TITLE, [dock.or_blanks(desk, lambda: column([deals.controls(desk)]))], desk.close)


def more_sheet(desk: Desk, arrange: Action) -> ft.Control:
    def item(title: Text, note: Text, icon: ft.IconData, action: Action) -> ft.Control:
        return entry(title, note, action, ft.Icon(icon, color=theme.ACCENT))

    def opens(other: Sheet) -> Action:
        return partial(desk.open, other)

    redo, whole = desk.scene.redo, message("The log, the rules, the spinner and the sealed box are there.")
    again = redo and link(
        message("Redo {move}", move=redo.label), lambda: desk.closing.send({"do": "redo"}, redo.id), ft.Icons.REDO
    )
    body = [
        row([again]) if again else None,
        item(message("Change the seating"), "", ft.Icons.SCREEN_ROTATION_ALT, arrange),
        item(message("Show the whole table"), whole, ft.Icons.FULLSCREEN_EXIT, desk.leave_whole_screen),
        item(message("Menu"), message("Phones and TV, sound and corrections."), ft.Icons.TUNE, opens(menu.menu_sheet)),
        item(message("End the game"), "", ft.Icons.FLAG, opens(finish_sheet)),
    ]
    return sheet(message("More"), body, desk.close)


def seating_sheet(
    desk: Desk, colours: Mapping[PlayerId, int], habit: Habit, keep: Callable[[Habit], object]
) -> ft.Control:
    def plan(place: int, seating: Seating) -> ft.Control:
        edge = ft.Border.all(2, theme.ACCENT if place == habit.seating else theme.TILE)
        small = _plan(desk, seating, habit.in_order(colours))
        body = card(small, padding=6, alignment=ft.Alignment.CENTER, border=edge)
        label = message("All face one way") if seating.propped_up else message("Seating {number}", number=place + 1)
        spoken = message("{label}, chosen", label=label) if place == habit.seating else label
        return tappable(body, spoken, partial(keep, habit._replace(seating=place)))

    plans = [plan(*each) for each in enumerate(seatings(len(colours)))]
    onward = button(message("Move everyone one seat on"), partial(keep, habit._replace(shift=habit.shift + 1)))
    body = [grid(plans, len(plans), gap=6), grid([onward, button(message("Done"), desk.close, "main")], 2)]
    return sheet(message("How do you sit?"), body, desk.close)


def _plan(desk: Desk, seating: Seating, seated: list[PlayerId]) -> ft.Control:
    """The screen in small, with each player's initial facing their seat."""
    place = visit().place
    scale = min((sheet_width() / 3 - 20) / place.width, _PLAN_HEIGHT / place.height)

    def small(player: PlayerId, spot: Spot) -> ft.Control:
        letter = strong(initial(desk.frame.names[player]), 16, color=theme.DARK.on_gold)
        return ft.Container(
            ft.RotatedBox(content=letter, quarter_turns=spot.turns),
            left=spot.left * scale,
            top=spot.top * scale,
            width=spot.width * scale,
            height=spot.height * scale,
            bgcolor=colour_at(desk.scene.colours[player]).fill,
            border_radius=4,
            alignment=ft.Alignment.CENTER,
        )

    spots, _ = laid_out(seating, place.width, place.height)
    return ft.Stack([*map(small, seated, spots)], width=place.width * scale, height=place.height * scale)
