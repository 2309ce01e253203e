"""The referee's table: the players above, the question at thumb height, and undo beneath it."""

from dataclasses import replace
from functools import partial

import flet as ft

from companion.app import theme
from companion.app.boards import board_of
from companion.app.guard import component, use_own, use_settling, use_task
from companion.app.night.following import Party, use_tonight
from companion.app.screens.trouble import waiting
from companion.app.table import arrangement, dock, ending, keys, menu, own_seat, phones
from companion.app.table.desk import Desk, Doing, Sheet
from companion.app.table.latecomers import Latecomers
from companion.app.table.live import Live, use_live
from companion.app.table.show import Countdown, show_screen
from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid, icon_button, link
from companion.app.widgets.layout import (
    MARGIN,
    card,
    column,
    covered,
    is_on_its_side,
    layers,
    narrowed,
    row,
    sheet,
    top_bar,
)
from companion.app.widgets.words import fitted, plain, quiet, section, strong
from companion.engine.events import read_event
from companion.engine.messages import Text, capitalised, message
from companion.engine.model import REFEREE


@component
def TableScreen(code: str) -> ft.Control:
    here = visit()
    live = use_live(code, REFEREE)
    doing, tonight = use_own(Doing), use_tonight()
    party = tonight.party
    if party and live.table and live.table.saved.row.night_id != party.summary.id:
        party = None
    use_task(lambda: _arrive(live), [live.table, live.scene is not None and live.scene.frame.over])
    _use_notices(live, muffled=doing.sheet is not None)
    use_settling(_under_the_finger(live, party))
    if live.scene is None or live.table is None or not tonight.known:
        return waiting(live.trouble)
    host, own_sheet = own_seat.hosts_seat(party, live.table, live.scene), board_of(live.scene.frame.about).player
    scene = own_seat.without_secrets(live.scene) if host and not live.scene.frame.over else live.scene
    desk = Desk(scene, doing, live.table, *arrangement.board_room(), own_sheet=own_sheet, party=party, host=host)
    here.on_key = lambda event: keys.press(desk, live, event)
    table = _play(desk)
    over = doing.sheet(desk) if doing.sheet else None
    return covered(covered(table, over), show_screen(live, live.scene) if live.showing else None)


async def _arrive(live: Live) -> None:
    if live.table is None:
        return
    in_play = not live.table.game.over
    visit().remember(route=f"/table/{live.table.code}" if in_play else "/")
    # A game that was set up through the API is chosen by opening it for the first time.
    if in_play and live.table.saved.row.opened_at is None:
        await visit().room.gather(live.table)


def _under_the_finger(live: Live, party: Party | None) -> object:
    """All that moves the controls without a tap: a player's move, a phone that asks or arrives, a show that ends."""
    if live.scene is None:
        return None
    offered = [(prompt.id, len(prompt.answers)) for prompt in live.scene.frame.prompts if not prompt.secret]
    return (
        offered,
        party and len(party.summary.guests),
        live.scene.seat_requests,
        live.scene.followed_by,
        live.showing is None,
    )


def _left_behind(desk: Desk) -> ft.Control | None:
    here, later = visit(), desk.scene.followed_by
    if later is None or desk.frame.over:
        return None
    answers = [
        button(message("Go to that game"), lambda: here.go(f"/table/{later}")),
        button(message("Play this one"), lambda: here.room.gather(desk.table)),
    ]
    words = plain(message("These players have moved on to another game."))
    return card(column([words, grid(answers, 2)]), border=ft.Border.all(1, theme.ACCENT))


def _use_notices(live: Live, muffled: bool) -> None:
    """Shows each new notice once, as a toast. While a sheet is open the referee has caused it, so it is `muffled`."""
    heard = use_own(list[str])
    if live.scene is None or live.table is None:
        return
    # By its time, since an undo into the round before brings that round's notices back to the scene.
    newest = live.table.notices[-1]["at"] if live.table.notices else ""
    if heard and newest != heard[0] and newest and not muffled:
        visit().say(read_event(live.table.notices[-1]).line(live.scene.frame.names).text)
    heard[:] = [newest]


def _top_bar(desk: Desk) -> ft.Control:
    here, frame = visit(), desk.frame

    def opens(icon: ft.IconData, label: Text, sheet: Sheet) -> ft.Control:
        return icon_button(icon, label, lambda: desk.open(sheet))

    def leave() -> None:
        here.remember(route="/")
        here.go("/night" if desk.party else "/")

    # Back and three icons lie beside it, and sometimes a clock.
    room = desk.width + 2 * MARGIN - theme.TOUCH * (5 if desk.scene.deadline else 4)
    name = fitted(strong(frame.title(here.place.mild)), room)
    title = column([name, fitted(quiet(capitalised(frame.stage), 12), room, 2)], 0)
    return top_bar(
        title,
        leave,
        [
            Countdown(desk.scene.deadline) if desk.scene.deadline else None,
            phones.offer(desk, partial(icon_button, ft.Icons.QR_CODE_2, message("Phones and TV")))
            if arrangement.has_log()
            else opens(ft.Icons.RECEIPT_LONG, message("Log"), menu.log_sheet),
            opens(ft.Icons.MENU_BOOK, message("Rules"), menu.rules_sheet),
            opens(ft.Icons.MORE_VERT, message("More"), menu.menu_sheet),
        ],
    )


def _play(desk: Desk) -> ft.Control:
    own, place = board_of(desk.frame.about), visit().place
    whole = None
    if own.whole_screen and not desk.frame.over:
        whole = own.whole_screen(replace(desk, width=place.width, height=place.height))
    if whole and not desk.doing.left_whole_screen:
        return _whole_screen(desk, whole)
    if whole and not is_on_its_side():
        # The way back to it takes a row.
        desk = replace(desk, height=desk.height - theme.TOUCH - theme.GAP)
    board: ft.Control
    if desk.frame.over:
        board = column([ending.final_board(desk, own.ending(desk) if own.ending else None), ending.LookBack(desk)])
        asked = ending.what_next(desk)
    else:
        board = own.board(desk)
        # A sheet asks for its own blanks.
        asked = column([own.questions(desk)]) if desk.doing.sheet else dock.or_blanks(desk, lambda: own.questions(desk))
    if whole and not desk.asking:
        fill = button(
            message("Fill the screen again"), partial(setattr, desk.doing, "left_whole_screen", False), "main"
        )
        asked = column([asked, fill])
    if desk.party:
        asked = column([Latecomers(desk, desk.party), asked], 0)
    filling_in = desk.asking and not desk.doing.sheet
    return arrangement.arranged(
        _top_bar(desk),
        board,
        () if filling_in else desk.frame.news,
        column([_left_behind(desk), phones.seat_requests(desk), own_seat.call(desk), asked]),
        None if filling_in else _rewind(desk),
        column([section(message("Log")), menu.Log(desk)]) if arrangement.has_log() else None,
    )


def _whole_screen(desk: Desk, board: ft.Control) -> ft.Control:
    """Whatever calls for the referee lies over the board, which stays where it is under the players' fingers."""
    latecomers = Latecomers(desk, desk.party) if desk.party else None
    calls = column([latecomers, _left_behind(desk), phones.seat_requests(desk), own_seat.call(desk)], 0)
    blanks = None
    if desk.asking and not desk.doing.sheet:
        blanks = sheet(desk.asking.answer.label, [dock.or_blanks(desk, ft.Container)], desk.close)
    # With a key, so that none of the usual table's controls is made over into one of these.
    return ft.Container(covered(layers(board, narrowed(calls, left=0, right=0, bottom=0)), blanks), key="whole screen")


def _rewind(desk: Desk) -> ft.Control:
    def step(do: str, icon: ft.IconData) -> ft.Control | None:
        rewind = desk.scene.undo if do == "undo" else desk.scene.redo
        if rewind is None:
            return None
        label = message("Undo {move}") if do == "undo" else message("Redo {move}")
        return link(
            label.given({"move": rewind.label}),
            lambda: desk.send({"do": do}, rewind.id),
            icon,
            key=do + rewind.id,
            expand=True,
            expand_loose=True,
        )

    steps = [step("undo", ft.Icons.UNDO) or ft.Container(), step("redo", ft.Icons.REDO)]
    both = row(steps, 0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, expand=True)
    return row([both, own_seat.handle(desk)], 0, height=theme.TOUCH)
