#!/usr/bin/env python3
"""Sets Companion up in .venv, then starts or tests it.

python3 run.py [companion's options]
python3 run.py test [pytest's options]
"""

# An old Python has to be able to read this file, in order to be told that it is too old.
from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
OLDEST_PYTHON = (3, 11)

BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
BROWSER_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/opt/google/chrome/chrome",
    "/snap/bin/chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
]


class SetupError(Exception):
    """One plain line that says what to do."""


def say(line: str) -> None:
    # Standard output belongs to the command being run: `companion play` prints JSON there.
    print(line, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quiet: bool = False, env: dict[str, str] | None = None) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        done = subprocess.run(
            command, cwd=ROOT, env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
    return done.returncode == 0


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name


def make_venv(uv: str | None) -> None:
    if program("python").exists():
        return
    if uv and succeeds(uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, VENV):
        return
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        raise SetupError("This Python has no venv module. Install it (Debian, Ubuntu: sudo apt install python3-venv).")
    if not succeeds(sys.executable, "-m", "venv", "--without-pip", VENV):
        raise SetupError(f"Could not make {VENV}. Delete it if it is there, and check that you may write here.")


def install_packages(uv: str | None, target: str) -> bool:
    python = program("python")
    wanted = "--quiet", "--constraint", "constraints.txt", "--editable", target
    if uv:
        # Like pip, trust the system's certificates: some networks sign with their own.
        certificates = {"UV_SYSTEM_CERTS": "1", "UV_NATIVE_TLS": "1"}  # its new name and its old
        if succeeds(uv, "pip", "install", "--python", python, *wanted, env=certificates):
            return True
        say("Trying pip instead.")  # It may have settings, such as a mirror, that uv does not read.
    if not (succeeds(python, "-m", "pip", "--version", quiet=True) or succeeds(python, "-m", "ensurepip", quiet=True)):
        raise SetupError("This Python has no pip. Install it (Debian, Ubuntu: sudo apt install python3-venv).")
    return succeeds(python, "-m", "pip", "install", "--disable-pip-version-check", *wanted)


def mend_path_file() -> None:
    """The install names this folder in a .pth file, in UTF-8, which Python may read in Windows' code page.

    In a folder such as José it then finds nothing, or does not start at all. Every code page can read ASCII.
    """
    for packages in [VENV / "Lib" / "site-packages", *VENV.glob("lib/*/site-packages")]:
        for file in packages.glob("*_companion.pth"):
            if not file.read_bytes().isascii():
                file.unlink()  # uv may have linked it to its cache
                file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def install(*, dev: bool) -> None:
    """Brings .venv up to date. Once it is, this needs no network."""
    recipe = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    digest = hashlib.sha256(b"\0".join(recipe)).hexdigest()
    stamp = VENV / "companion-installed"
    installed = stamp.read_text() if stamp.exists() and program("python").exists() else ""
    state = f"{digest} dev" if dev else digest
    if installed.startswith(state):
        return
    say("Installing Companion's packages into .venv. This takes a minute, once.")
    uv = shutil.which("uv")
    make_venv(uv)
    mend_path_file()
    succeeded = install_packages(uv, ".[dev]" if dev else ".")
    mend_path_file()
    if not succeeded:
        raise SetupError("Could not install the packages. Check the internet connection, or delete .venv, and retry.")
    if dev:
        fetch_wasm_wheels()
    stamp.write_text(state)


def fetch_wasm_wheels() -> None:
    """The tests build the pocket edition from these, so that they need no network themselves."""
    folder = VENV / "wasm-wheels"
    shutil.rmtree(folder, ignore_errors=True)
    if not succeeds(program("python"), "-m", "companion.host.pocket.wheels", folder):
        raise SetupError(
            "Could not get the WebAssembly wheels for the tests. Check the internet connection, and retry."
        )


def installed_browser() -> str | None:
    places = [os.path.expandvars(os.path.expanduser(place)) for place in BROWSER_PLACES]  # noqa: PTH111
    return next(filter(None, map(shutil.which, BROWSER_COMMANDS + places)), None)


def can_use_apt() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get") is not None


def apt_install(*packages: str) -> None:
    succeeds("apt-get", "update", "-qq")
    unattended = {"DEBIAN_FRONTEND": "noninteractive"}
    succeeds("apt-get", "install", "-qq", "--no-install-recommends", *packages, env=unattended)


def get_browser() -> str | None:
    """The path of a browser for the tests, or None for Playwright's own."""
    browser = os.environ.get("COMPANION_BROWSER") or installed_browser()
    if browser:
        return browser
    say("Getting a browser for the tests.")
    # Debian's own comes with its libraries, and needs no download from anywhere else. Ubuntu has no such package.
    if can_use_apt():
        apt_install("chromium", "chromium-headless-shell")
        browser = installed_browser()
        if browser:
            return browser
    playwright = program("python"), "-m", "playwright"
    impatient = {"PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "5000"}
    if not succeeds(*playwright, "install", "chromium", quiet=True, env=impatient):
        raise SetupError("The tests need a browser. Install Chrome or Chromium, or put its path in COMPANION_BROWSER.")
    if can_use_apt():
        succeeds(*playwright, "install-deps", "chromium", quiet=True)
    return None


def get_webkit() -> None:
    """For the seat page's test in the iPhone's engine, which is skipped where this cannot be had."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")) and can_use_apt():
        say("Getting WebKit for the tests.")
        apt_install("webkit2gtk-driver", "xvfb")


def become(command: list[str]) -> int:
    """Hands over to `command`, so that Ctrl+C and other signals are its own to deal with."""
    if not WINDOWS:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(args: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetupError(f"Companion needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # Python skips a .pth file that macOS has marked as hidden, so the code is found without one.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if args[:1] != ["test"]:
        install(dev=False)
        return become([str(program("companion")), *args])
    install(dev=True)
    browser = get_browser()
    if browser:
        os.environ["COMPANION_BROWSER"] = browser
    get_webkit()
    # The tests start Python hundreds of times, and without bytecode each start compiles the app again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.chdir(ROOT)
    # Three, even on two cores, since a browser test spends a third of its time waiting between taps.
    return become([str(program("python")), "-m", "pytest", "-n", "3", "--dist", "worksteal", *args[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
