"""On a keyboard, number keys answer and Ctrl+Z undoes. The arrow keys turn the pages of a reveal."""

import flet as ft

from companion.app.boards import board_of
from companion.app.guard import unless_slip
from companion.app.table import dock, standard
from companion.app.table.desk import Desk
from companion.app.table.live import Live
from companion.engine.messages import bare_number
from companion.engine.prompts import Answer, Prompt
from companion.tables.playback import Playback


async def press(desk: Desk, live: Live, event: ft.KeyboardEvent) -> None:
    key = event.key.removeprefix("Numpad ").upper()
    own = board_of(desk.frame.about).key_action
    if live.showing:
        live.skipped.set()
    elif desk.scene.reveal:
        _turn(desk.table.playback, key)
    elif key == "ESCAPE":
        desk.close()
    elif desk.doing.sheet or desk.asking:
        return
    elif event.ctrl or event.meta:
        redo = key == "Y" or (key == "Z" and event.shift)
        rewind = desk.scene.redo if redo else desk.scene.undo if key == "Z" else None
        if rewind:
            await desk.send({"do": "redo" if redo else "undo"}, rewind.id)
    elif own and (action := own(desk, key)):
        await unless_slip(action)
    elif key in list("1234567890"):
        await _answer(desk, int(key))


def _turn(playback: Playback, key: str) -> None:
    step = {"ARROW LEFT": -1, "PAGE UP": -1, "ARROW RIGHT": 1, "PAGE DOWN": 1}.get(key)
    if key == "ESCAPE":
        playback.close()
    elif step and playback.shown:
        playback.turn_to(playback.shown.number + step)


async def _answer(desk: Desk, number: int) -> None:
    if offer := _offer(desk, number):
        await unless_slip(dock.tap(desk, *offer))


def _offer(desk: Desk, number: int) -> tuple[Prompt, Answer] | None:
    """While buttons with numbers are shown, a key means its number. Otherwise it means a place in a row."""
    prompts, tiles, place = standard.main_prompts(desk), desk.frame.board.tiles, (number or 10) - 1
    buttons = [(prompt, answer) for prompt in prompts for answer in prompt.answers if answer.style != "minor"]
    numbered = {bare_number(answer.label): (prompt, answer) for prompt, answer in buttons}
    if numbered.keys() - {None}:
        return numbered.get(number) or numbered.get(place + 1)
    last = [(prompt, answer) for prompt, answer in buttons if prompt is prompts[-1]]
    if place < len(last) and not any(answer.tile for _, answer in last):
        return last[place]
    return desk.tile_answer(tiles[place].id) if place < len(tiles) else None
