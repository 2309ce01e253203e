"""On a keyboard, number keys answer and Ctrl+Z undoes. The arrow keys turn the pages of a reveal."""

import flet as ft

from companion.app.table import standard
from companion.app.table.desk import Desk
from companion.app.table.live import Live
from companion.tables.playback import Playback


async def press(desk: Desk, live: Live, event: ft.KeyboardEvent) -> None:
    key = event.key.removeprefix("Numpad ").upper()
    if live.wave:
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
    elif key in list("1234567890"):
        await _answer(desk, int(key))


def _turn(playback: Playback, key: str) -> None:
    step = {"ARROW LEFT": -1, "PAGE UP": -1, "ARROW RIGHT": 1, "PAGE DOWN": 1}.get(key)
    if key == "ESCAPE":
        playback.close()
    elif step and playback.shown:
        playback.turn_to(playback.shown.number + step)


async def _answer(desk: Desk, number: int) -> None:
    """The answer that is this number; or else the tile, or the last question's button, in this place."""
    prompts, tiles = standard.main_prompts(desk), desk.frame.board.tiles
    place = (number or 10) - 1
    offer = desk.tile_answer(tiles[place].id) if place < len(tiles) else None
    for prompt in prompts[-1:]:
        buttons = [answer for answer in prompt.answers if answer.style != "minor"]
        numbered = {answer.label: answer for answer in buttons if answer.label.isdigit()}
        if numbered:
            answer = numbered.get(str(number)) or numbered.get(str(place + 1))
        else:
            by_tile = any(answer.tile for answer in buttons)
            answer = buttons[place] if place < len(buttons) and not by_tile else None
        offer = (prompt, answer) if answer else offer
    if offer:
        await desk.answer(*offer)
