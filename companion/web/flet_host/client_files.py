"""Flet's web client with Companion's name, fonts and scripts, for both the server and the pocket edition."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import flet_web  # type: ignore[import-untyped, unused-ignore]

from companion.engine.language import ENGLISH, Language, languages_by_tag
from companion.engine.messages import message
from companion.paths import ASSETS
from companion.web.translations import script_messages

CLIENT = Path(flet_web.get_package_web_dir())
_HERE = Path(__file__).parent
# Ours, which run in the page beside Flet's client.
DEVICE_SCRIPTS = (_HERE.parent / "phone" / "awake.js", _HERE / "device.js")
MESSAGES_SCRIPT = _HERE.parent / "phone" / "messages.js"
NOTICES_SCRIPT = _HERE / "notices.js"
CONNECTION_SCRIPT = _HERE / "connection.js"

NAME = "Companion"
DESCRIPTION = message("A game-master's app for games played on a real table")
BACKGROUND = "#14121A"
# Also stops the one request that the client still makes to a CDN.
POLICY = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:"

ICON_FONT = "assets/fonts/MaterialIcons-Regular.otf"
PLAIN_FONT = "assets/fonts/roboto.woff2"
# The app's own, as in its theme. Named here, they arrive with the client and not after it has connected.
FONTS = {"Sans": "/fonts/sans.ttf", "Bold": "/fonts/sans-bold.ttf", "Serif": "/fonts/serif-bold.ttf"}
CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")
# After a 404 Flutter would ask again at every repaint, so a family that we lack gets some font too.
LAST_RESORT = "notosans.woff2"


def fallback_fonts() -> dict[str, str]:
    """The file in assets/fonts/fallback for each Noto family that Flutter may ask for."""
    files = {file.stem: file.name for file in sorted((ASSETS / "fonts" / "fallback").glob("*"))}
    return files | dict.fromkeys(CJK_FAMILIES, files["cjk"])


def font_addresses(client: str) -> dict[str, str]:
    """By family, with Flet's own files under the path `client`."""
    return {"MaterialIcons": client + ICON_FONT, "Roboto": client + PLAIN_FONT, **FONTS}


def font_manifest(addresses: Mapping[str, str]) -> bytes:
    """It takes the place of Flet's list, which has twenty more fonts for formulas."""
    return json.dumps([{"family": name, "fonts": [{"asset": f"..{url}"}]} for name, url in addresses.items()]).encode()


def language_script(cookie: str = "") -> str:
    """It comes before the page's other scripts, and fetches `words_script` in the device's language."""
    known = json.dumps({asked: language.tag for asked, language in languages_by_tag().items()})
    own = (_HERE / "language.js").read_text(encoding="utf-8").replace("{{ languages }}", known)
    return MESSAGES_SCRIPT.read_text(encoding="utf-8") + own.replace("{{ cookie }}", cookie)


def words_address(language: Language) -> str:
    return f"translations/{language.tag}.js"


def words_script(scripts: str, language: Language) -> bytes:
    return f"language.learn({json.dumps(language.tag)}, {json.dumps(script_messages(scripts, language))});".encode()


def web_manifest(start: str, language: Language = ENGLISH, others: Iterable[Language] = ()) -> bytes:
    """`others` are for a host that cannot tell its viewer's language."""
    ours = {
        "name": NAME,
        "short_name": NAME,
        "lang": language.tag,
        "description": DESCRIPTION.words(language),
        "description_localized": {other.tag: DESCRIPTION.words(other) for other in others},
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "start_url": start,
        "orientation": "any",
    }
    return json.dumps(json.loads((CLIENT / "manifest.json").read_bytes()) | ours).encode()
