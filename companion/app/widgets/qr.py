"""A QR code that a phone can read off a dark screen."""

from functools import lru_cache

import flet as ft

from companion.app.widgets.words import written
from companion.engine.messages import Text


@lru_cache(maxsize=32)
def _svg(link: str) -> bytes:
    # Imported when first needed, to keep start-up quick.
    import qrcode
    from qrcode.image.svg import SvgPathImage

    # A long link, such as a play for BG Stats, fits only at the lowest error correction.
    correction = qrcode.ERROR_CORRECT_L if len(link) > 300 else qrcode.ERROR_CORRECT_M
    svg: bytes = qrcode.make(link, image_factory=SvgPathImage, border=0, error_correction=correction).to_string()
    return svg


def qr_code(link: str, size: float, label: Text) -> ft.Control:
    margin = size / 10
    image = ft.Image(_svg(link), width=size - 2 * margin, height=size - 2 * margin, semantics_label=written(label))
    return ft.Container(
        image, width=size, height=size, padding=margin, bgcolor=ft.Colors.WHITE, border_radius=margin / 2
    )
