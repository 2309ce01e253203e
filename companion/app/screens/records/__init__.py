"""What the app remembers: the roster, history, statistics and the files that hold them."""

from collections.abc import Sequence

import flet as ft


def records_screen(parts: Sequence[str]) -> ft.Control | None:
    """None for an address that is not one of these. Each is imported when first opened, to keep start-up quick."""
    match parts:
        case ["players"]:
            from companion.app.screens.records.players import Players

            return Players()
        case ["history"]:
            from companion.app.screens.records.history import History

            return History()
        case ["history", code]:
            from companion.app.screens.records.replay import Replay

            return Replay(code)
        case ["stats"]:
            from companion.app.screens.records.statistics import Statistics

            return Statistics()
        case ["data"]:
            from companion.app.screens.records.data import Data

            return Data()
    return None
