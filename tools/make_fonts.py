# /// script
# requires-python = ">=3.11"
# dependencies = ["brotli", "fonttools", "pillow"]
# ///
"""Makes assets/fonts from Debian 12's font packages, which it downloads but does not install.

    uv run tools/make_fonts.py

The three main fonts load with the app. Each file in fallback/ loads only when a screen needs it, and is named
after the Noto family that Flutter asks for (see companion/web/client.py).
"""

import io
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem
from fontTools.varLib.instancer import instantiateVariableFont
from PIL import Image

OUT = Path(__file__).parent.parent / "assets" / "fonts"

# Licence file: the package, and what is made from it.
PACKAGES = {
    "inter": ("fonts-inter-variable", "sans.ttf, sans-bold.ttf and some signs in serif-bold.ttf come from Inter."),
    "vollkorn": ("fonts-vollkorn", "serif-bold.ttf comes from Vollkorn."),
    "noto": ("fonts-noto-core", "fallback/notos*.woff2, and some signs in the other fonts, come from Noto."),
    "noto-emoji": ("fonts-noto-color-emoji", "fallback/notocoloremoji.ttf comes from Noto Color Emoji."),
    "droid": (
        "fonts-droid-fallback",
        "fallback/cjk.ttf comes from Droid Sans Fallback. It holds signs from Noto too, so noto.txt also applies.",
    ),
}

LETTERS = [*range(0x20, 0x250), *range(0x2B9, 0x330), *range(0x370, 0x500), *range(0x1E00, 0x1F00), 0x259]
SIGNS = [*range(0x2000, 0x2070), *range(0x20A0, 0x20C0), *map(ord, "←↑→↓↔↩↶↷↺↻−∞≈≠≤≥№™■□▲▶▼◀◆○●★☆♠♡♣♥♦✓✕✗")]
# The scripts in living use that Flutter knows a Noto family for.
SCRIPTS = """
    Adlam Arabic Armenian Balinese Bamum BassaVah Batak Bengali Buginese Buhid CanadianAboriginal Chakma Cham
    Cherokee Coptic Devanagari Ethiopic Georgian Gujarati GunjalaGondi Gurmukhi Hanunoo Hebrew Javanese Kannada
    KayahLi Khmer Lao Lepcha Limbu Lisu Malayalam Mandaic MasaramGondi Medefaidrin MeeteiMayek Miao Mongolian Mro
    Myanmar NKo Newa NewTaiLue Ogham OlChiki Oriya Osage Osmanya PahawhHmong PauCinHau Rejang Runic Saurashtra
    Sinhala SoraSompeng Sundanese SylotiNagri Syriac Tagalog Tagbanwa TaiLe TaiTham TaiViet Tamil Telugu Thaana Thai
    Tifinagh Tirhuta Vai Wancho WarangCiti Yi
"""
EMOJI_SCALE = 0.5
EMOJI_COLOURS = 32


def load(file: Path | io.BytesIO) -> TTFont:
    return TTFont(file, recalcTimestamp=False)


def as_file(font: TTFont) -> io.BytesIO:
    file = io.BytesIO()
    font.save(file)
    file.seek(0)
    return file


def cut(font: TTFont, characters: Iterable[int] | None = None, *, layout: bool = True) -> TTFont:
    """Keeps only `characters`, and drops hinting and vertical metrics, which Flutter does not use."""
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 3, 4, 5, 6, 13, 14])
    options.layout_features += ["tnum", "lnum"]
    options.drop_tables += ["vhea", "vmtx", "STAT", "MATH"] + ([] if layout else ["GSUB", "GPOS", "GDEF"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap() if characters is None else characters)
    subsetter.subset(font)
    return font


def filled(font: TTFont, characters: Iterable[int], donors: Iterable[Path]) -> TTFont:
    """Adds those of `characters` that the font lacks, from the first donor to have each."""
    missing = set(characters) - set(font.getBestCmap())
    parts = [font]
    for donor in map(load, donors):
        if found := missing & set(donor.getBestCmap()):
            scale_upem(cut(donor, found, layout=False), font["head"].unitsPerEm)
            parts.append(donor)
            missing -= found
    return merged(*parts)


def merged(font: TTFont, *others: TTFont) -> TTFont:
    result = Merger().merge([as_file(part) for part in (font, *others)])
    # Merging takes the tallest line of any part, and stamps the time.
    for table, fields in {
        "hhea": ("ascent", "descent", "lineGap"),
        "OS/2": ("sTypoAscender", "sTypoDescender", "sTypoLineGap", "usWinAscent", "usWinDescent", "fsSelection"),
        "head": ("created", "modified"),
    }.items():
        for field in fields:
            setattr(result[table], field, getattr(font[table], field))
    result.recalcTimestamp = False
    return result


def with_lining_figures(font: TTFont) -> TTFont:
    """Flet cannot switch font features on, and an old-style 0 or 1 reads as a letter."""
    table = font["GSUB"].table
    feature = next(record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "lnum")
    for index in feature.LookupListIndex:
        for lookup in table.LookupList.Lookup[index].SubTable:
            lining = getattr(lookup, "ExtSubTable", lookup).mapping
            for cmap in font["cmap"].tables:
                cmap.cmap = {character: lining.get(glyph, glyph) for character, glyph in cmap.cmap.items()}
    return font


def small_emoji(font: TTFont) -> TTFont:
    """Redraws the 11 MB of bitmaps at about the size of a name on a phone."""

    def scale(record: object, *fields: str) -> None:
        for field in fields:
            setattr(record, field, round(getattr(record, field) * EMOJI_SCALE))

    for glyph in font["CBDT"].strikeData[0].values():
        image = Image.open(io.BytesIO(glyph.imageData)).convert("RGBA")
        scale(glyph.metrics, "width", "height", "BearingX", "BearingY", "Advance")
        image = image.resize((glyph.metrics.width, glyph.metrics.height), Image.Resampling.LANCZOS)
        png = io.BytesIO()
        image.quantize(EMOJI_COLOURS).save(png, "PNG", optimize=True)
        glyph.imageData = png.getvalue()
    size = font["CBLC"].strikes[0].bitmapSizeTable
    scale(size, "ppemX", "ppemY")
    for line in size.hori, size.vert:
        scale(line, "ascender", "descender", "widthMax")
    return font


def write_licences(share: Path) -> None:
    for name, (package, use) in PACKAGES.items():
        text = (share / "doc" / package / "copyright").read_text()
        if re.search(r"^License: .*Apache", text, re.MULTILINE):
            text += "\n" + Path("/usr/share/common-licenses/Apache-2.0").read_text()
        heading = f"{use}\nModified by tools/make_fonts.py. Debian's notice for {package} follows."
        (OUT / f"{name}.txt").write_text(f"{heading}\n\n{text}")


def write_fonts(share: Path) -> None:
    fonts, fallback = share / "fonts" / "truetype", OUT / "fallback"
    noto = {name: fonts / f"noto/NotoSans{name}-Regular.ttf" for name in ["", "Symbols", "Symbols2", "Math"]}

    for name, weight in ("sans", 400), ("sans-bold", 700):
        inter = instantiateVariableFont(load(fonts / "inter-vf/Inter-roman.var.ttf"), {"wght": weight})
        filled(cut(load(as_file(inter)), LETTERS + SIGNS), SIGNS, noto.values()).save(OUT / f"{name}.ttf")
    serif = cut(with_lining_figures(load(fonts / "vollkorn/Vollkorn-Bold.ttf")), LETTERS + SIGNS)
    filled(serif, SIGNS, [OUT / "sans-bold.ttf"]).save(OUT / "serif-bold.ttf")

    shutil.rmtree(fallback, ignore_errors=True)
    fallback.mkdir()
    for family in [*(f"NotoSans{name}" for name in [*noto, *SCRIPTS.split()]), "NotoSerifTibetan"]:
        font = cut(load(fonts / f"noto/{family}-Regular.ttf"))
        if family == "NotoSans":
            # The edition that Flutter expects includes Devanagari.
            devanagari = cut(load(fonts / "noto/NotoSansDevanagari-Regular.ttf"))
            font = merged(cut(font, set(font.getBestCmap()) - set(devanagari.getBestCmap())), devanagari)
        font.flavor = "woff2"
        font.save(fallback / f"{family.lower()}.woff2")

    # Flutter turns to the CJK families for many signs too. It opens this file once for every piece that it asks
    # for, so it is not WOFF2, which would be unpacked each time.
    droid = cut(load(share / "fonts-droid-fallback/truetype/DroidSansFallback.ttf"), layout=False)
    filled(droid, range(0xA0, 0x2C00), noto.values()).save(fallback / "cjk.ttf")
    small_emoji(load(fonts / "noto/NotoColorEmoji.ttf")).save(fallback / "notocoloremoji.ttf")


def main() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", *(package for package, _ in PACKAGES.values())], cwd=folder, check=True)
        for package in list(Path(folder).glob("*.deb")):
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        write_licences(Path(folder, "usr/share"))
        write_fonts(Path(folder, "usr/share"))


if __name__ == "__main__":
    main()
