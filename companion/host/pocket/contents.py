"""Every file that the pocket edition has, by its address, and in the groups that a browser downloads."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from companion.engine.errors import Refusal
from companion.engine.language import ENGLISH, languages, offered_languages
from companion.host.pocket import bundles
from companion.host.pocket.bundles import Files
from companion.host.pocket.wheels import PYODIDE, pyodide_info
from companion.paths import ASSETS
from companion.web.flet_host import client_files
from companion.web.flet_host.client_files import CLIENT

SITE = Path(__file__).with_name("site")

# A browser takes the one of Flutter's two renderers that it can run. site/start.js chooses.
RENDERERS = {
    "skwasm": ("main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
FROM_FLET = (
    "flutter.js",
    "assets/AssetManifest.bin.json",
    client_files.ICON_FONT,
    client_files.PLAIN_FONT,
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
)
_LICENCE = re.compile(r"dist-info/.*(LICEN|COPYING)")
SCRIPTS = ("app.js", "bundles.js", "calls.js", "python.js", "sharing.js", "storage.js", "worker.js")


def entrance() -> Files:
    """What a browser needs before it has the service worker, and so has to be there as plain files."""
    own = {name: (SITE / name).read_bytes() for name in ("start.js", "curtain.js", "install.js")}
    manifest = client_files.web_manifest(".", others=offered_languages())
    return own | _translations() | _assets("", "icons/*.png", "favicon.png") | {"manifest.json": manifest}


def _translations() -> Files:
    """The scripts' messages. A browser keeps them all, so that the language can be changed with no network."""
    scripts = "\n".join(file.read_text(encoding="utf-8") for file in sorted(SITE.glob("*.js")))
    others = (language for language in languages().values() if language is not ENGLISH)
    return {client_files.words_address(language): client_files.words_script(scripts, language) for language in others}


def groups(wheels: Iterable[Path]) -> dict[str, Files]:
    python = {"standard": bundles.standard_library(), "libraries": bundles.libraries(wheels), "app": bundles.app()}
    core = {
        **_from_flet(FROM_FLET),
        **{name: (SITE / name).read_bytes() for name in SCRIPTS},
        **{file.name: file.read_bytes() for file in client_files.DEVICE_SCRIPTS},
        **_assets("", "fonts/*.ttf", "art/**/*.svg", "sounds/*.wav"),
        **{f"python/{name}.bundle": bundles.packed(files) for name, files in python.items()},
        "assets/FontManifest.json": client_files.font_manifest(client_files.font_addresses("/")),
        # With no packages in it, Pyodide has nothing to look for on the network.
        "pyodide/pyodide-lock.json": json.dumps({"info": pyodide_info(), "packages": {}}).encode(),
    }
    renderers = {name: _from_flet(files) for name, files in RENDERERS.items()}
    return {"core": core, **renderers, "fonts": _assets("", "fonts/fallback/*")}


def flutter_builds() -> object:
    """Flet's own loader has this line, but would also put Flutter's service worker in the place of ours."""
    found = re.search(r"_flutter\.buildConfig = (.*);", (CLIENT / "flutter_bootstrap.js").read_text(encoding="utf-8"))
    if found is None:
        raise Refusal("Cannot build the pocket edition: this version of flet-web starts in an unknown way.")
    return json.loads(found[1])


def notices() -> bytes:
    """The licences of what the site carries, most of which ask to go with every copy."""
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())
    texts = {
        f"Pyodide {pyodide['version']}": f"{pyodide['license']}, and Python's own licence. See {pyodide['homepage']}",
        **{f"Fonts: {file.stem}": file.read_text(encoding="utf-8") for file in sorted(ASSETS.glob("fonts/*.txt"))},
        "Flet's web client": (CLIENT / "assets/NOTICES").read_text(encoding="utf-8"),
    }
    for library in bundles.distributions():
        own = [file.read_text(encoding="utf-8") for file in library.files or [] if _LICENCE.search(file.as_posix())]
        named = library.metadata.get_all("License-Expression") or library.metadata.get_all("License") or []
        texts[f"{library.name} {library.version}"] = "\n".join(own or named)
    return "\n\n".join(f"===== {title} =====\n\n{text}" for title, text in texts.items()).encode()


def _from_flet(names: Iterable[str]) -> Files:
    return {name: (CLIENT / name).read_bytes() for name in names}


def _assets(under: str, *patterns: str) -> Files:
    found = (file for pattern in patterns for file in ASSETS.glob(pattern))
    return {under + file.relative_to(ASSETS).as_posix(): file.read_bytes() for file in sorted(found)}
