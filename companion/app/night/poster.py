"""The night's picture for the group chat, drawn here and handed over as a PNG."""

from collections.abc import Callable

import flet as ft

from companion.app import files, theme
from companion.app.guard import component, use_own
from companion.app.visit import visit
from companion.app.widgets.buttons import button
from companion.app.widgets.fitting import size_to_fit
from companion.app.widgets.layout import art, centred, column
from companion.engine.messages import message
from companion.storage.nights.summary import NightSummary
from companion.tables.poster import Box, Words, poster

_FONTS = {"sans": theme.SANS, "sans-bold": theme.BOLD, "serif-bold": theme.SERIF}
_ALIGNMENTS = {"left": ft.Alignment.CENTER_LEFT, "center": ft.Alignment.CENTER, "right": ft.Alignment.CENTER_RIGHT}
PREVIEW_WIDTH = 216


@component
def Poster(night: NightSummary, page: Callable[[ft.Control, ft.Control], ft.Control]) -> ft.Control:
    """`page` is given the picture and the button. It must show both, since Flutter can save only what it has drawn."""
    here, camera = visit(), use_own(ft.Ref[ft.Screenshot])
    laid = poster(night, here.language)

    async def save() -> None:
        assert camera.current is not None
        if said := await files.save_file(laid.file_name, await camera.current.capture(pixel_ratio=float(laid.scale))):
            here.say(said)

    shapes = [_box(shape) if isinstance(shape, Box) else _words(shape) for shape in laid.shapes]
    whole = ft.Screenshot(ft.Stack(shapes, width=laid.width, height=laid.height), ref=camera)
    shrink = PREVIEW_WIDTH / laid.width
    small = ft.Container(whole, left=0, top=0, scale=ft.Scale(shrink, alignment=ft.Alignment.TOP_LEFT))
    frame = ft.Container(
        ft.Stack([small], width=PREVIEW_WIDTH, height=laid.height * shrink), border=ft.Border.all(1, theme.LINE)
    )
    preview = ft.Semantics(content=frame, exclude_semantics=True)
    return page(centred([preview]), column([button(message("Save the picture"), save, "main", height=56)]))


def _box(box: Box) -> ft.Control:
    is_disc = box.width == box.height == 2 * box.radius
    return ft.Container(
        art(box.art, box.width) if box.art else None,
        left=box.x,
        top=box.y,
        width=box.width,
        height=box.height,
        bgcolor=box.fill or None,
        shape=ft.BoxShape.CIRCLE if is_disc else ft.BoxShape.RECTANGLE,
        border_radius=None if is_disc else box.radius,
    )


def _words(words: Words) -> ft.Control:
    size = size_to_fit(words.text, words.width, words.size)
    text = ft.Text(words.text, size=size, color=words.ink, font_family=_FONTS[words.font], no_wrap=True)
    top, alignment = words.middle - words.size, _ALIGNMENTS[words.align]
    return ft.Container(text, left=words.x, top=top, width=words.width, height=2 * words.size, alignment=alignment)
