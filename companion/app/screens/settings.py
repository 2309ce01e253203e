"""Settings: this device's language, looks and sounds, and the family-friendly titles for all."""

import flet as ft

from companion.app import theme
from companion.app.visit import visit
from companion.app.widgets.buttons import button, columns_within, grid
from companion.app.widgets.inputs import switch
from companion.app.widgets.layout import reading_width, row, screen
from companion.app.widgets.words import quiet, section
from companion.engine.language import offered_languages
from companion.engine.messages import Text, message
from companion.storage import settings

THEMES = {"dark": message("Dark"), "light": message("Light"), "system": message("Automatic")}


def settings_screen() -> ft.Control:
    here = visit()
    mine = here.place.remembered

    def look(name: str) -> ft.Control:
        return button(THEMES[name], lambda: here.remember(theme=name), "chosen" if mine.theme == name else "plain")

    columns = columns_within([*THEMES.values()], reading_width())

    async def set_mild(on: bool) -> None:
        await here.database.write(settings.keep, "settings", "mild", on)
        here.place.mild = on

    return screen(
        message("Settings"),
        [
            *_language_choice(),
            section(message("On this device")),
            grid([look(name) for name in THEMES], columns, fill=True),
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


def _language_choice() -> list[ft.Control]:
    """It comes first, under an icon and with each language's own name, for someone who cannot read the rest."""
    here = visit()
    names: dict[str, Text] = {"": message("Automatic")}
    names |= {language.tag: language.name for language in offered_languages()}
    chosen = here.place.remembered.language if here.place.remembered.language in names else ""

    def choice(tag: str) -> ft.Control:
        return button(names[tag], lambda: here.remember(language=tag), "chosen" if tag == chosen else "plain", size=15)

    icon = ft.Container(ft.Icon(ft.Icons.LANGUAGE, size=20, color=theme.ACCENT), padding=ft.Padding.only(top=12))
    return [
        row([icon, section(message("Language"))], 6),
        grid([*map(choice, names)], 3 if here.place.width >= 560 else 2),
        quiet(message("The translations were made by a model, and have not been reviewed by native speakers.")),
    ]
