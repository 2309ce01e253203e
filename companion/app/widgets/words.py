"""The app's few styles of text. Here a message is put into the words of the person at this screen."""

from typing import Any

import flet as ft

from companion.app import theme
from companion.app.visit import visit
from companion.app.widgets.fitting import size_within
from companion.engine.messages import Text

SMALLEST = 9.5


def written(text: Text) -> str:
    """For text that is measured, or goes into a control of Flet's own."""
    return text if isinstance(text, str) else text.words(visit().language)


def heading(text: Text, size: float = 24, **style: Any) -> ft.Text:
    return plain(text, size, font_family=theme.SERIF, style=ft.TextStyle(height=1.15), **style)


def strong(text: Text, size: float = 15, **style: Any) -> ft.Text:
    return plain(text, size, font_family=theme.BOLD, **style)


def plain(text: Text, size: float = 15, **style: Any) -> ft.Text:
    return ft.Text(written(text), size=size, **style)


def quiet(text: Text, size: float = 13, **style: Any) -> ft.Text:
    return plain(text, size, color=theme.QUIET, **style)


def section(text: Text) -> ft.Control:
    label = strong(written(text).upper(), 12, color=theme.QUIET, semantics_label=written(text))
    label.style = ft.TextStyle(letter_spacing=1.2)
    return ft.Container(label, padding=ft.Padding.only(top=14, bottom=2))


def one_line(text: ft.Text) -> ft.Text:
    text.max_lines, text.overflow = 1, ft.TextOverflow.ELLIPSIS
    return text


def fitted(text: ft.Text, width: float, lines: int = 1) -> ft.Text:
    """It shrinks a little to stay on one line. Failing that it takes up to `lines`, and shrinks further if it must."""
    words, size = text.value, text.size or 15
    smallest = min(size, max(SMALLEST, size * 0.7))
    text.max_lines, text.overflow = lines, ft.TextOverflow.ELLIPSIS
    text.size = size_within(words, width, size, 1, max(smallest, size * 0.8))
    if text.size is None:
        text.size = size_within(words, width, max(smallest, size * 0.85), lines, smallest) or smallest
        text.style = text.style or ft.TextStyle(height=1.15)
    return text


def read_as(label: Text, content: ft.Control) -> ft.Control:
    """A screen reader says the label in the place of the content."""
    return ft.Semantics(content=content, label=written(label), exclude_semantics=True, container=True)
