"""Writes the pocket edition's site.

Nearly every file is stored compressed under its own hash, and the service worker gives it its address and its type.
So the site asks nothing of its host, a download can be checked, and an update fetches only what has changed.
"""

import gzip
import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path

from companion.engine.errors import Refusal, require
from companion.engine.language import ENGLISH, offered_languages
from companion.engine.messages import message
from companion.host.pocket import contents, wheels
from companion.host.pocket.bundles import Files
from companion.web.flet_host import client_files

INDEX, SERVICE_WORKER = "index.html", "service-worker.js"
# In the page, so that a later build knows the folder for its own.
MARK = b"Companion's pocket edition"
NO_SCRIPT = message("Companion needs JavaScript. Turn it on for this site.")
STORED = "files"
_STORED_NAME = re.compile(r"[0-9a-f]{64}\.bin")


def build(out: Path, progress: Callable[[str], object]) -> int:
    """Gives the most bytes that a first visit downloads, without the fonts for other scripts."""
    try:
        _require_ours(out)
        with tempfile.TemporaryDirectory() as scratch:
            fetched = []
            for library in wheels.COMPILED:
                progress(f"Getting {library} for WebAssembly…")
                fetched.append(wheels.download(library, Path(scratch)))
            progress("Gathering the app, Python and Flet's client…")
            groups = contents.groups(fetched)
        progress("Compressing…")
        return write(out, groups)
    except OSError as error:
        raise Refusal(f"Cannot build the pocket edition: {error.filename or out}: {error.strerror}.") from None


def write(out: Path, groups: Mapping[str, Files]) -> int:
    """The same contents always give the same site, which browsers then do not take for an update."""
    plain, page = contents.entrance(), _page()
    everything = [*plain.values(), *(data for files in groups.values() for data in files.values())]
    version = _hash("".join([page, _filled(SERVICE_WORKER), *map(_hash, everything)]).encode())[:16]
    index = page.replace("{{ version }}", version).encode()

    listed = {
        group: {address: _store(out, data) for address, data in files.items()}
        for group, files in {**groups, "core": {**groups["core"], **plain, INDEX: index}}.items()
    }
    fonts = client_files.fallback_fonts() | {"": client_files.LAST_RESORT}
    site = {
        "version": version,
        "groups": listed,
        "fonts": fonts,
    }
    # The service worker comes last: until it changes, a host that serves this folder still has the old version whole.
    worker = _filled(SERVICE_WORKER, site=json.dumps(site)).encode()
    for name, data in {**plain, "licences.txt": contents.notices(), INDEX: index, SERVICE_WORKER: worker}.items():
        _put(out / name, data)
    wanted = {f"{digest}.bin" for files in listed.values() for digest, _ in files.values()}
    for file in (out / STORED).iterdir():
        if _STORED_NAME.fullmatch(file.name) and file.name not in wanted:
            file.unlink()
    sizes = {group: sum(size for _, size in files.values()) for group, files in listed.items()}
    return sizes["core"] + max(sizes[renderer] for renderer in contents.RENDERERS)


def _page() -> str:
    # With no script, the page cannot tell its viewer's language.
    said = {NO_SCRIPT.words(language): language.tag for language in reversed([ENGLISH, *offered_languages()])}
    return _filled(
        INDEX,
        policy=client_files.POLICY,
        description=str(client_files.DESCRIPTION),
        noscript="".join(f'<span lang="{tag}">{escape(words)}</span>' for words, tag in reversed(said.items())),
        language=client_files.language_script(),
        script=_filled("page.js", flutter=json.dumps(contents.flutter_builds())),
    )


def _require_ours(out: Path) -> None:
    require(out.is_dir() or not out.exists(), f"{out} is a file. Give --out a folder.")
    index = out / INDEX
    if not (index.is_file() and MARK in index.read_bytes()):
        for name in (INDEX, SERVICE_WORKER, *contents.entrance()):
            require(not (out / name).exists(), f"{out} already has {name}, which would be lost. Choose another --out.")


def _store(out: Path, data: bytes) -> tuple[str, int]:
    digest = _hash(data)
    # Not named .gz, which some hosts would unpack on the way.
    file = out / STORED / f"{digest}.bin"
    if not file.exists():
        _put(file, gzip.compress(data, compresslevel=7, mtime=0))
    return digest, file.stat().st_size


def _put(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.unfinished")
    draft.write_bytes(data)
    draft.replace(file)


def _filled(name: str, **blanks: str) -> str:
    text = (contents.SITE / name).read_text(encoding="utf-8")
    for blank, value in blanks.items():
        text = text.replace(f"{{{{ {blank} }}}}", value)
    return text


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
