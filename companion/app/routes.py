"""Which screen each address shows. All need the referee's key."""

import flet as ft

from companion.app.screens.home import Home
from companion.app.screens.records import records_screen
from companion.app.screens.settings import settings_screen
from companion.app.screens.setup import new_game
from companion.app.screens.table import TableScreen
from companion.app.screens.tools import tools
from companion.app.screens.trouble import Locked, waiting
from companion.engine.messages import message


def screen_at(route: str, is_referee: bool) -> ft.Control:
    """A large screen that not every visit needs is imported when first opened, to keep start-up quick."""
    if not is_referee:
        return Locked()
    match [part for part in route.split("/") if part]:
        case []:
            return Home()
        case ["new", game_id]:
            return new_game(game_id)
        case ["night", *code] if len(code) < 2:
            from companion.app.screens.night import NightScreen

            return NightScreen(*code)
        case ["table", code]:
            return TableScreen(code)
        case ["tools", device]:
            return tools(device)
        case ["packs", *rest]:
            from companion.app.screens.packs import packs_screen

            return packs_screen(rest)
        case ["settings"]:
            return settings_screen()
        case parts:
            return records_screen(parts) or waiting(message("There is no such page."))
