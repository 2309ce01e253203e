"""Gets the WebAssembly builds of the compiled libraries, through the user's own package index."""

import json
import os
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

from companion.engine.errors import Refusal, require
from companion.web.flet_host.client_files import CLIENT

# The others that have compiled parts work without them.
COMPILED = ("msgpack", "pydantic-core")
PYODIDE = CLIENT / "pyodide"


def pyodide_info() -> dict[str, str]:
    """The versions of Python and of its binary interface in the Pyodide that Flet carries."""
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def python_version() -> str:
    return pyodide_info()["python"].rpartition(".")[0]


def download(name: str, folder: Path) -> Path:
    """The wheel at the version that is installed here, since the library that uses it may need exactly that."""
    require(util.find_spec("pip"), "Cannot build the pocket edition: pip is not installed beside Companion.")
    wanted = f"{name}=={metadata.version(name)}"
    target = "--platform", f"pyemscripten_{pyodide_info()['abi_version']}_wasm32", "--python-version", python_version()
    options = "--no-deps", "--only-binary", ":all:", "--no-input", "--disable-pip-version-check", "--retries", "2"
    command = [sys.executable, "-m", "pip", "download", *options, *target, "--dest", str(folder), wanted]
    done = subprocess.run(command, env=_with_uvs_index(), capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Refusal(f"Cannot get the WebAssembly wheel of {wanted}: {_cause(done.stderr)}")
    return next(folder.glob(f"{name.replace('-', '_')}-{metadata.version(name)}-*.whl"))


def _with_uvs_index() -> dict[str, str]:
    """Someone who installed Companion with uv may have told only uv where their index is."""
    index = os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
    return ({"PIP_INDEX_URL": index} if index else {}) | dict(os.environ)


def _cause(printed: str) -> str:
    if "Retrying" in printed or "Could not fetch URL" in printed:
        return "your package index cannot be reached. Check the connection and try again."
    if "No matching distribution" in printed:
        return "your package index does not have it. The versions in Companion's constraints.txt have such wheels."
    return f"pip said: {printed.strip().rpartition(chr(10))[2]}"


if __name__ == "__main__":
    # run.py fetches them once this way, so that the tests need no network.
    for library in COMPILED:
        download(library, Path(sys.argv[1]))
