"""A QR code that a phone can read off a dark screen."""

import flet as ft

from companion.app.widgets.words import written
from companion.engine.messages import Text
from companion.qr import qr_svg


def qr_code(link: str, size: float, label: Text) -> ft.Control:
    margin = size / 10
    image = ft.Image(qr_svg(link), width=size - 2 * margin, height=size - 2 * margin, semantics_label=written(label))
    return ft.Container(
        image, width=size, height=size, padding=margin, bgcolor=ft.Colors.WHITE, border_radius=margin / 2
    )
