"""The app's few styles of text. Here a message is put into the words of the person at this screen."""

from typing import Any

import flet as ft

from companion.app import theme
from companion.app.visit import visit
from companion.engine.messages import Text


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


def read_as(label: Text, content: ft.Control) -> ft.Control:
    """A screen reader says the label in the place of the content."""
    return ft.Semantics(content=content, label=written(label), exclude_semantics=True, container=True)
