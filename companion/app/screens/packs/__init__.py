"""The editor for Killers packs."""

from urllib.parse import unquote

import flet as ft

from companion.engine.messages import Phrase, Text, capitalised, joined, listed, message, number, plural
from companion.app.screens.packs.editor import Editor
from companion.app.screens.packs.shelf import Shelf
from companion.app.screens.trouble import waiting


def packs_screen(parts: list[str]) -> ft.Control:
    """For /packs, and for /packs/KEY."""
    match parts:
        case []:
            return Shelf()
        case [key]:
            return Editor(unquote(key), key=key)
        case _:
            return waiting(message("There is no such page."))
