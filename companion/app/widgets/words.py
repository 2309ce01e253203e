"""The app's few styles of text."""

from typing import Any

import flet as ft

from companion.app import theme


def heading(text: str, size: float = 24, **style: Any) -> ft.Text:
    return ft.Text(text, size=size, font_family=theme.SERIF, style=ft.TextStyle(height=1.15), **style)


def strong(text: str, size: float = 15, **style: Any) -> ft.Text:
    return ft.Text(text, size=size, font_family=theme.BOLD, **style)


def plain(text: str, size: float = 15, **style: Any) -> ft.Text:
    return ft.Text(text, size=size, **style)


def quiet(text: str, size: float = 13, **style: Any) -> ft.Text:
    return ft.Text(text, size=size, color=theme.QUIET, **style)


def section(text: str) -> ft.Control:
    label = ft.Text(text.upper(), size=12, color=theme.QUIET, font_family=theme.BOLD, semantics_label=text)
    label.style = ft.TextStyle(letter_spacing=1.2)
    return ft.Container(label, padding=ft.Padding.only(top=14, bottom=2))


def one_line(text: ft.Text) -> ft.Text:
    text.max_lines, text.overflow = 1, ft.TextOverflow.ELLIPSIS
    return text
