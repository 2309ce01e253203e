"""Settings: this device's looks and sounds, and the family-friendly titles for all."""

import flet as ft

from companion.app.visit import visit
from companion.app.widgets.buttons import button, grid
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import screen
from companion.app.widgets.words import section
from companion.engine.messages import message
from companion.storage import settings

THEMES = {"dark": message("Dark"), "light": message("Light"), "system": message("Automatic")}


def settings_screen() -> ft.Control:
    here = visit()
    mine = here.place.remembered

    def look(name: str) -> ft.Control:
        return button(THEMES[name], lambda: here.remember(theme=name), "chosen" if mine.theme == name else "plain")

    async def set_mild(on: bool) -> None:
        await here.database.write(settings.keep, "settings", "mild", on)
        here.place.mild = on

    return screen(
        message("Settings"),
        [
            section(message("On this device")),
            grid([look(name) for name in THEMES], 3),
            switch(message("Sound"), not mine.muted, lambda on: here.remember(muted=not on)),
            switch(
                message("Reduced motion"),
                mine.still,
                lambda on: here.remember(still=on),
                message("The coin lands without tumbling."),
            ),
            switch(
                message("Keep the screen on"),
                mine.awake,
                lambda on: here.remember(awake=on),
                message("The screen does not sleep during a game."),
            ),
            section(message("For everyone")),
            switch(
                message("Family-friendly titles"),
                here.place.mild,
                set_mild,
                message("Games with rude titles go by milder ones."),
            ),
        ],
    )
