"""The coin, the spinner and the die, with no game set up."""

import flet as ft

from companion.app.screens.trouble import waiting
from companion.app.visit import visit
from companion.app.widgets.layout import screen
from companion.app.widgets.tools import TITLE, Tools
from companion.engine.chance import FACES
from companion.engine.messages import message


def tools(device: str) -> ft.Control:
    if device not in FACES:
        return waiting(message("There is no such page."))
    place = visit().place
    size = max(140, min(place.width - 90, (place.height - 400) / 1.2, 340))
    return screen(TITLE, [Tools(device, size, key=device)], width=520)
