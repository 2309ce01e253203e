import pytest

from companion.app import theme


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("palette", [theme.DARK, theme.LIGHT])
def test_every_ink_can_be_read_on_every_surface(palette):
    for ink in (palette.text, palette.quiet, palette.accent, palette.harm, palette.good):
        for surface in (palette.background, palette.tile, palette.button):
            assert contrast(ink, surface) >= 4.5, (ink, surface)
    assert contrast(palette.on_gold, palette.gold) >= 4.5
