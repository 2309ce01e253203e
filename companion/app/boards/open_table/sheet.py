"""The score sheet: the grid above, and beneath it a keypad that moves on to the next player."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards.open_table.finish import finish_sheet
from companion.app.boards.open_table.pencil import Pencil, pencil_of
from companion.app.guard import Action, component
from companion.app.slips import Repeating
from companion.app.table import arrangement, dock
from companion.app.table.desk import Desk
from companion.app.table.grid import Cell, Writing, score_grid
from companion.app.widgets.buttons import PHONE_ROW, button, grid, tappable
from companion.app.widgets.fitting import lines_of, width_of
from companion.app.widgets.keypad import RUB_OUT, SIGN, key_button
from companion.app.widgets.layout import card, centred, column, is_on_its_side, row, sheet
from companion.app.widgets.tiles import name_tag, token_room
from companion.app.widgets.words import one_line, plain, quiet, read_as, strong, written
from companion.engine.messages import Text, capitalised, joined, message, number
from companion.engine.panels import Grid
from companion.games.open_table.moves import EndTurn
from companion.games.open_table.sheet.moves import CatchUp
from companion.games.open_table.sheet.prompts import CATCH_UP

GAP = 6
ENTRY_HEIGHT = 36
KEYPAD_HEIGHT = ENTRY_HEIGHT + 4 * (theme.TOUCH + GAP) + theme.GAP
WIDEST_KEYPAD = 460
CAPTION_SIZE, CAPTION_LINE = 13, 19
FINAL_HEIGHT = 480
_KEYS = {"-": SIGN, "SUBTRACT": SIGN, "BACKSPACE": RUB_OUT, **{digit: digit for digit in "0123456789"}}

Tools = Callable[[Desk], ft.Control]


def grid_of(desk: Desk) -> Grid | None:
    panel = desk.frame.board.panel
    return panel if isinstance(panel, Grid) else None


def board(desk: Desk, scores: Grid) -> ft.Control:
    return _Sheet(desk, scores, pencil_of(desk), key="sheet")


def questions(desk: Desk, scores: Grid, tools: Tools) -> ft.Control:
    """`tools` are the table's other controls, which make way for the keypad."""
    return _Keypad(desk, scores, pencil_of(desk), tools, key="keypad")


def key_action(desk: Desk, key: str) -> Action | None:
    """On a keyboard, too, a score is its digits and Enter."""
    if grid_of(desk) is None or desk.frame.over or key not in (*_KEYS, "ENTER"):
        return None
    pencil = pencil_of(desk)
    return Repeating(partial(pencil.write, desk) if key == "ENTER" else partial(pencil.press, desk, _KEYS[key]))


def ending(desk: Desk) -> ft.Control | None:
    scores = grid_of(desk)
    return _Final(desk, scores, key="sheet") if scores and scores.rounds else None


@component
def _Final(desk: Desk, scores: Grid) -> ft.Control:
    last, turn_to = ft.use_state(0)
    return score_grid(replace(desk, height=FINAL_HEIGHT), scores, last, lambda round: turn_to(round or 0))


@component
def _Sheet(desk: Desk, scores: Grid, pencil: Pencil) -> ft.Control:
    cell = pencil.cell(scores)
    caption = capitalised(joined([scores.heading, *desk.frame.board.facts], " · "))
    room = desk.height - CAPTION_LINE * lines_of(written(caption), desk.width, CAPTION_SIZE)
    if not is_on_its_side():
        news = lines_of(" ".join(written(line.text) for line in desk.frame.news), desk.width, 14)
        room += (
            arrangement.USUAL_QUESTION_HEIGHT - KEYPAD_HEIGHT - (news * arrangement.NEWS_LINE + theme.GAP * bool(news))
        )
        room -= (theme.TOUCH + GAP) * bool(_extras(desk, scores, cell))

    def turn_to(round: int | None) -> None:
        # Once it is back at the end it follows the game again, unless that would turn it to a latecomer's round.
        pencil.last_in_view = round or (scores.rounds if cell and cell.round < scores.rounds else None)

    def choose(other: Cell) -> None:
        pencil.choose(desk, scores, other)
        # The page stays as it is under the finger.
        pencil.last_in_view = last

    def turn_page(page: int) -> None:
        pencil.page = page

    # A latecomer's first empty cell may be far back.
    last = pencil.last_in_view or (cell.round if cell else None)
    writing = Writing(cell, pencil.typed_in(cell), choose, pencil.page, turn_page)
    shown = score_grid(replace(desk, height=room), scores, last, turn_to, writing)
    return column([quiet(caption, CAPTION_SIZE, text_align=ft.TextAlign.CENTER), shown], 0)


def _extras(desk: Desk, scores: Grid, cell: Cell | None) -> list[ft.Control]:
    """The buttons above the keypad, which most sheets never have."""
    extras: list[ft.Control] = []
    cells = {each.player: len(each.cells) for each in scores.columns}
    if cell and cells[cell.player] < cell.round < max(cells.values()):
        catch_up = CatchUp(player=cell.player).spoken(desk.frame.names)
        extras.append(button(CATCH_UP, lambda: desk.send(catch_up)))
    elif (end_turn := desk.offer(EndTurn)) and desk.frame.turn:
        whose = desk.frame.names[desk.frame.turn]
        extras.append(dock.offer_button(end_turn, message("End {player}'s turn", player=whose)))
    return extras


@component
def _Keypad(desk: Desk, scores: Grid, pencil: Pencil, tools: Tools) -> ft.Control:
    cell, press = pencil.cell(scores), partial(pencil.press, desk)
    width = PHONE_ROW if is_on_its_side() else min(desk.width, WIDEST_KEYPAD)

    def tools_sheet(desk: Desk) -> ft.Control:
        return sheet(message("Tools"), [dock.or_blanks(desk.closing, lambda: tools(desk.closing))], desk.close)

    def keys(digits: str) -> list[ft.Control]:
        return [key_button(key, press) for key in digits]

    upper = [
        *keys(f"123{RUB_OUT}456"),
        _side_key(ft.Icons.CASINO, message("Tools"), lambda: desk.open(tools_sheet)),
        *keys("789"),
        _side_key(ft.Icons.SPORTS_SCORE, message("Finish"), lambda: desk.open(finish_sheet)),
    ]
    # It is never disabled, or a quick tap would arrive before the digit had enabled it.
    write = button(message("Next"), Repeating(partial(pencil.write, desk)), "main", expand=True)
    lowest = row([ft.Container(grid(keys(f"{SIGN}0"), 2, gap=GAP), expand=True), write], GAP)
    pad = [
        column(_extras(desk, scores, cell)),
        _entry(desk, scores, cell, pencil.typed_in(cell), width),
        grid(upper, 4, gap=GAP),
        lowest,
    ]
    return centred([column(pad, GAP, width=width)])


def _side_key(icon: ft.IconData, label: Text, action: Action) -> ft.Control:
    face = centred([ft.Icon(icon, size=20, color=theme.QUIET), one_line(plain(label, 11, color=theme.QUIET))], 0)
    return tappable(card(face, padding=0, height=theme.TOUCH), label, action)


def _entry(desk: Desk, scores: Grid, cell: Cell | None, typed: str, width: float) -> ft.Control:
    """Whose score this is, and its digits so far. A cell that is being mended shows what it holds until then."""
    if cell is None:
        return ft.Container(height=ENTRY_HEIGHT)
    cells = next(each.cells for each in scores.columns if each.player == cell.player)
    name, round = desk.frame.names[cell.player], message("round {round}", round=cell.round)
    figure = typed or (number(cells[cell.round - 1]) if cell.round <= len(cells) else "")
    left = width - width_of(written(round), 14) - width_of(written(figure), 28) - 4 * GAP
    parts = [
        name_tag(name, desk.colours, left, 19 if width_of(name, 19) + token_room(19) <= left else 14),
        quiet(round, 14, expand=True, no_wrap=True),
        strong(figure, 28, color=theme.ACCENT if typed else theme.QUIET, no_wrap=True, style=ft.TextStyle(height=1.1)),
    ]
    said = message("Writing round {round} for {player}", round=cell.round, player=name)
    return read_as(joined([said, typed], ": "), row(parts, GAP + 2, height=ENTRY_HEIGHT - GAP))
