"""The strip between the panels, with what belongs to the whole table."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.app import theme
from companion.app.boards.open_table import deals
from companion.app.boards.open_table.life.seating import Spot
from companion.app.boards.open_table.life.sheets import everyone_sheet, secrets_sheet
from companion.app.guard import Action
from companion.app.table.desk import Desk, Sheet
from companion.app.widgets.buttons import tappable
from companion.app.widgets.chance import face
from companion.app.widgets.fitting import width_of
from companion.app.widgets.layout import centred, column, row
from companion.app.widgets.words import plain, written
from companion.engine.chance import FACES
from companion.engine.messages import Text, message
from companion.games.open_table.moves import EndTurn, Flip, Roll, Toss
from companion.games.open_table.view import OpenTableView

_LONGEST_KEY = 92
_CAPTION = 10.5


class _Key(NamedTuple):
    picture: ft.Control
    caption: Text
    action: Action | None
    spoken: Text = ""
    asks: str = ""


def hub(desk: Desk, spot: Spot, more: Sheet) -> ft.Control:
    keys, across = _keys(desk, more), spot.width > spot.height
    length = min(max(spot.width, spot.height) / len(keys), _LONGEST_KEY)
    width, height = (length, spot.height) if across else (spot.width, length)
    # In a language with longer words the pictures stand alone.
    captioned = all(width_of(written(key.caption), _CAPTION * 0.94) <= width for key in keys)

    def drawn(key: _Key) -> ft.Control:
        caption = plain(key.caption, _CAPTION, color=theme.QUIET, no_wrap=True) if captioned else None
        body = centred([key.picture, caption], 0, width=width, height=height)
        if key.action is None:
            return ft.Semantics(content=body, exclude_semantics=True)
        return tappable(body, key.spoken or key.caption, key.action, asks=key.asks)

    return (row if across else column)([*map(drawn, keys)], 0, alignment=ft.MainAxisAlignment.CENTER, tight=False)


def _icon(icon: ft.IconData, colour: ft.Colors = theme.TEXT) -> ft.Control:
    return ft.Icon(icon, size=26, color=colour)


def _keys(desk: Desk, more: Sheet) -> Sequence[_Key]:
    keys: list[_Key | None] = [_undo(desk), _toss(desk, Flip), _toss(desk, Roll)]
    if len(desk.frame.names) > 1:
        keys.append(_Key(_icon(ft.Icons.GROUPS), message("All"), lambda: desk.open(everyone_sheet)))
    if deals.in_play(desk):
        keys.append(_Key(_icon(ft.Icons.STYLE), deals.TITLE, lambda: desk.open(secrets_sheet)))
    if (end_turn := desk.offer(EndTurn)) and desk.frame.turn:
        spoken = message("End {player}'s turn", player=desk.frame.names[desk.frame.turn])
        picture = _icon(ft.Icons.SKIP_NEXT, theme.ACCENT)
        keys.append(_Key(picture, end_turn.answer.label, end_turn.tap, spoken, end_turn.prompt.id))
    return [*filter(None, keys), _Key(_icon(ft.Icons.MORE_HORIZ), message("More"), lambda: desk.open(more))]


def _undo(desk: Desk) -> _Key:
    """It keeps its place while there is nothing to undo, so that the first tap moves no button."""
    rewind = desk.scene.undo
    if rewind is None:
        return _Key(_icon(ft.Icons.UNDO, theme.LINE), message("Undo"), None)
    spoken = message("Undo {move}", move=rewind.label)
    return _Key(_icon(ft.Icons.UNDO), message("Undo"), lambda: desk.send({"do": "undo"}, rewind.id), spoken)


def _toss(desk: Desk, shape: type[Toss]) -> _Key | None:
    """It goes on showing the last result, for whoever looked away."""
    offer, last = desk.offer(shape), desk.view(OpenTableView).draw
    value = last.value if last and last.device == shape.device else FACES[shape.device][-1]
    return _Key(face(shape.device, value, 26), offer.answer.label, offer.tap) if offer else None
