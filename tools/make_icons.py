"""Draw the icons from assets/art/logo.svg: `python tools/make_icons.py`. Needs the dev extra and Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ASSETS = Path(__file__).parent.parent / "assets"
CLEAR, DARK = "#00000000", "#14121A"
OUTLINE = (0x7C, 0x52, 0x10)

# The names that Flet asks for: (side in pixels, share of it that the logo fills, background).
ICONS = {
    # From this one `flet build` makes every platform's icons and splash.
    "icon.png": (1024, 1.0, CLEAR),
    "favicon.png": (48, 1.0, CLEAR),
    "icons/icon-192.png": (192, 1.0, CLEAR),
    "icons/icon-512.png": (512, 1.0, CLEAR),
    # A launcher may crop a maskable icon to its middle 80%, and iOS allows no transparency.
    "icons/icon-maskable-192.png": (192, 0.76, DARK),
    "icons/icon-maskable-512.png": (512, 0.76, DARK),
    "icons/apple-touch-icon-192.png": (192, 0.84, DARK),
    "icons/loading-animation.png": (400, 0.7, CLEAR),
}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def draw_logo() -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1024, "height": 1024}, offline=True)
        page.set_content(f'<body style="margin: 0">{(ASSETS / "art" / "logo.svg").read_text()}</body>')
        return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def shrink(icon: Image.Image) -> Image.Image:
    """Cut an icon down to a palette. Pillow's own way with transparency leaves bands in the gold."""
    small = icon.convert("RGB").quantize(240)
    alpha = icon.getchannel("A")
    palette = small.getpalette("RGBA") or []
    palette += [0] * (240 * 4 - len(palette))
    # Only the coin's outline is ever partly clear, so the last 16 entries are its colour, fading in.
    for step in range(16):
        palette += [*OUTLINE, step * 16]
    fade = alpha.point([240 + level // 16 for level in range(256)])
    small.paste(Image.frombytes("P", icon.size, fade.tobytes()), mask=alpha.point([255] * 255 + [0]))
    small.putpalette(palette, "RGBA")
    return small


def main() -> None:
    logo = draw_logo()
    (ASSETS / "icons").mkdir(exist_ok=True)
    for name, (side, share, background) in ICONS.items():
        margin = round(side * (1 - share) / 2)
        icon = Image.new("RGBA", (side, side), background)
        icon.alpha_composite(logo.resize((side - 2 * margin,) * 2, Image.Resampling.LANCZOS), (margin, margin))
        shrink(icon).save(ASSETS / name, optimize=True)


if __name__ == "__main__":
    main()
