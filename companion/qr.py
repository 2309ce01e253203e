"""Draws QR codes, for the app and for the TV."""

from functools import lru_cache


@lru_cache(maxsize=32)
def qr_svg(link: str) -> bytes:
    """Black on nothing, with no margin."""
    # Imported when first needed, to keep start-up quick.
    import qrcode
    from qrcode.image.svg import SvgPathImage

    # A long link, such as a play for BG Stats, fits only at the lowest error correction.
    correction = qrcode.ERROR_CORRECT_L if len(link) > 300 else qrcode.ERROR_CORRECT_M
    svg: bytes = qrcode.make(link, image_factory=SvgPathImage, border=0, error_correction=correction).to_string()
    return svg
