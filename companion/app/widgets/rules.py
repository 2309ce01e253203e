"""A game's help, opened at the step that the table has reached."""

import flet as ft

from companion.app import theme
from companion.app.guard import component
from companion.app.visit import visit
from companion.app.widgets.buttons import tappable
from companion.app.widgets.layout import card, column, row
from companion.app.widgets.words import quiet, strong
from companion.engine.game import About
from companion.engine.messages import message
from companion.help import Section, sections

_STYLE = ft.MarkdownStyleSheet(
    p_text_style=ft.TextStyle(size=15, height=1.45, color=theme.TEXT, font_family=theme.SANS),
    strong_text_style=ft.TextStyle(font_family=theme.BOLD, weight=ft.FontWeight.NORMAL),
    em_text_style=ft.TextStyle(color=theme.ACCENT, italic=False),
    table_head_text_style=ft.TextStyle(font_family=theme.BOLD, color=theme.TEXT),
    table_body_text_style=ft.TextStyle(size=13, color=theme.TEXT),
    table_cells_padding=ft.Padding.all(6),
)


@component
def Rules(about: About, topic: str = "") -> ft.Control:
    every = sections(about, visit().language, visit().place.mild)
    opened, set_opened = ft.use_state(topic or every[0].topic)

    def fold(section: Section) -> ft.Control:
        is_open = section.topic == opened
        arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE, color=theme.QUIET)
        name = strong(section.heading, 16, expand=True, color=theme.ACCENT if is_open else None)
        bar = tappable(
            row([name, arrow], height=theme.TOUCH),
            section.heading,
            lambda: set_opened("" if is_open else section.topic),
        )
        text = (
            ft.Markdown(section.markdown, extension_set=ft.MarkdownExtensionSet.GITHUB_FLAVORED, md_style_sheet=_STYLE)
            if is_open
            else None
        )
        return card(column([bar, text], 0), padding=ft.Padding.only(left=12, right=12, bottom=12 if is_open else 0))

    # The current step comes first, so that it is in view however long the page is.
    ordered = sorted(every, key=lambda section: section.topic != topic)
    note = quiet(message("A ruling is our decision where the published rules are silent. Your table may overrule it."))
    return column([*map(fold, ordered), note])
