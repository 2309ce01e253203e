"""Gathers the Python that runs in the browser into three bundles, so that an update downloads only what changed."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from babel.core import get_global
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import companion
import models
from companion.engine.catalogue import COMPILED as COMPILED_CATALOGUE
from companion.engine.catalogue import read_catalogue
from companion.engine.errors import Refusal
from companion.engine.language import languages
from companion.host.pocket.wheels import COMPILED, PYODIDE, python_version
from companion.paths import ASSETS

Files = dict[str, bytes]

# What the screens, storage and games import. Whatever these need in turn is found from their metadata.
LIBRARIES = (
    "alembic",
    "babel",
    "charset-normalizer",
    "flet",
    "flet-charts",
    "openpyxl",
    "qrcode",
    "sqlmodel",
    "vobject",
)
# The parts of Companion that need a server or a terminal.
NOT_IN_A_BROWSER = ("companion/web/", "companion/cli/", "companion/assets/")
UNUSED_FOLDERS = {"testing", "tests", "__pycache__"}


def standard_library() -> Files:
    return _unzipped(PYODIDE / "python_stdlib.zip")


def distributions() -> list[metadata.Distribution]:
    """The installed libraries that the app needs in a browser."""
    browser = {"sys_platform": "emscripten", "platform_system": "Emscripten", "platform_machine": "wasm32"}
    environment = browser | {"os_name": "posix", "python_version": python_version(), "extra": ""}
    found: dict[str, metadata.Distribution] = {}
    wanted = list(LIBRARIES)
    while wanted:
        if (name := canonicalize_name(wanted.pop())) not in found:
            try:
                found[name] = metadata.distribution(name)
            except metadata.PackageNotFoundError:
                raise Refusal(f"Cannot build the pocket edition: {name} is not installed beside Companion.") from None
            needs = map(Requirement, found[name].requires or [])
            wanted += [need.name for need in needs if need.marker is None or need.marker.evaluate(environment)]
    return [found[name] for name in sorted(found)]


def libraries(wheels: Iterable[Path]) -> Files:
    """The pure Python of those that are installed here, and the compiled ones from their WebAssembly `wheels`."""
    files: Files = {}
    for distribution in distributions():
        if canonicalize_name(distribution.name) not in COMPILED:
            files |= {path.as_posix(): path.read_binary() for path in distribution.files or [] if _is_used(path)}
    for wheel in wheels:
        files |= {name: data for name, data in _unzipped(wheel).items() if name.endswith((".py", ".so"))}
    return files


def app() -> Files:
    files = dict(_read(ASSETS, "companion/assets", "help/*.md", "packs/*.json"))
    for folder in filter(None, (language.folder for language in languages().values())):
        under = f"companion/assets/locale/{folder.name}"
        files |= _read(folder, under, "help/*.md")
        # Reading a .po file in WebAssembly would slow every start.
        files[f"{under}/{COMPILED_CATALOGUE}"] = read_catalogue(folder).compiled()
    for package in companion, models:
        sources = _read(Path(package.__path__[0]), package.__name__, "**/*.py")
        files |= {name: data for name, data in sources if not name.startswith(NOT_IN_A_BROWSER)}
    return files


def packed(files: Mapping[str, bytes]) -> bytes:
    """As site/bundles.js reads it: the length of an index, the index of names and sizes, and then the contents.

    A zip would have to be unpacked by Python at every start, which takes many times as long.
    """
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[name] for name in names)])


def _is_used(path: PurePosixPath) -> bool:
    if path.parts[0].endswith(".dist-info"):
        # Some libraries look their own version up.
        return path.name == "METADATA"
    if path.parts[0] == "babel" and path.suffix == ".dat":
        return path.stem in _locale_files()
    return path.suffix in (".py", ".json") and path.parts[0] != ".." and not UNUSED_FOLDERS & set(path.parts)


@cache
def _locale_files() -> set[str]:
    """Babel has data for a thousand locales. A locale needs its own, and that of those which it builds on."""
    needed = {"global", "root"}
    for language in languages().values():
        needed.add(language.locale.language)
        name = str(language.locale)
        while name:
            needed.add(name)
            name = str(get_global("parent_exceptions").get(name) or name.rpartition("_")[0])
    return needed


def _read(folder: Path, under: str, *patterns: str) -> Iterator[tuple[str, bytes]]:
    for file in (file for pattern in patterns for file in folder.glob(pattern)):
        yield f"{under}/{file.relative_to(folder).as_posix()}", file.read_bytes()


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}
