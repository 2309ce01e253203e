"""The editor for Killers packs."""

from urllib.parse import unquote

import flet as ft

from companion.app.screens.packs.editor import Editor
from companion.app.screens.packs.shelf import Shelf
from companion.app.screens.trouble import waiting
from companion.engine.messages import message


def packs_screen(parts: list[str]) -> ft.Control:
    """For /packs, and for /packs/KEY."""
    match parts:
        case []:
            return Shelf()
        case [key]:
            return Editor(unquote(key), key=key)
        case _:
            return waiting(message("There is no such page."))
