import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

PROJECT = run.ROOT


class Machine:
    """Stands in for every program that run.py starts."""

    def __init__(self) -> None:
        self.on_path: set[str] = set()
        self.failing: set[str] = set()
        self.commands: list[str] = []

    def which(self, name: str) -> str | None:
        return f"/bin/{name}" if name in self.on_path else None

    def succeeds(self, *command: str | Path, **_: object) -> bool:
        line = " ".join(map(str, command))
        self.commands.append(line)
        if any(part in line for part in self.failing):
            return False
        if "venv" in command:
            run.program("python").parent.mkdir(parents=True)
            run.program("python").touch()
        if command[:2] == ("apt-get", "install"):
            self.on_path.add("chromium")
        return True

    def installs(self) -> list[str]:
        return [line for line in self.commands if "--editable" in line]


@pytest.fixture
def machine(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Machine:
    machine = Machine()
    for name in "pyproject.toml", "constraints.txt":
        (tmp_path / name).write_text("")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(run, "become", lambda command: machine.commands.append(" ".join(command)))
    monkeypatch.setattr(run, "can_use_apt", lambda: "apt-get" in machine.on_path)
    monkeypatch.setattr(run, "BROWSER_PLACES", [])
    monkeypatch.setattr(shutil, "which", machine.which)
    monkeypatch.setattr(os, "environ", {name: os.environ[name] for name in os.environ if name != "COMPANION_BROWSER"})
    return machine


def test_it_installs_once_and_starts_the_app(machine: Machine) -> None:
    run.main([])
    assert len(machine.installs()) == 1
    machine.commands.clear()
    run.main(["--port", "9000"])
    assert machine.commands == [f"{run.program('companion')} --port 9000"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_it_installs_again_when_the_dependencies_change(machine: Machine, name: str) -> None:
    run.main([])
    (run.ROOT / name).write_text("changed")
    run.main([])
    assert len(machine.installs()) == 2


def test_the_test_tools_are_added_once(machine: Machine) -> None:
    for args in [], ["test"], [], ["test", "-k", "coin"]:
        run.main(args)
    assert [line.split()[-1] for line in machine.installs()] == [".", ".[dev]"]
    assert machine.commands[-1].endswith("pytest -n 3 --dist worksteal -k coin")


def test_a_failed_install_is_tried_again(machine: Machine) -> None:
    machine.failing = {"--editable"}
    with pytest.raises(run.SetupError, match="Could not install"):
        run.main([])
    machine.failing = set()
    run.main([])
    assert len(machine.installs()) == 2


def test_uv_is_tried_first_and_then_pip_is_fetched(machine: Machine) -> None:
    machine.on_path, machine.failing = {"uv"}, {"/bin/uv pip", "pip --version"}
    run.main([])
    assert [line.startswith("/bin/uv") for line in machine.installs()] == [True, False]
    assert f"{run.program('python')} -m ensurepip" in machine.commands


@pytest.mark.parametrize(
    ("on_path", "failing", "browser"),
    [
        ({"google-chrome", "apt-get"}, set(), "/bin/google-chrome"),
        ({"apt-get"}, set(), "/bin/chromium"),
        ({"apt-get"}, {"apt-get"}, None),
        (set(), set(), None),
    ],
)
def test_the_tests_get_a_browser(machine: Machine, on_path: set[str], failing: set[str], browser: str | None) -> None:
    machine.on_path, machine.failing = on_path, failing
    run.main(["test"])
    assert os.environ.get("COMPANION_BROWSER") == browser


@pytest.mark.parametrize(
    ("on_path", "installs"), [({"apt-get"}, True), ({"apt-get", "WebKitWebDriver", "Xvfb"}, False), (set(), False)]
)
def test_webkit_is_installed_where_it_is_missing_and_can_be(
    machine: Machine, on_path: set[str], installs: bool
) -> None:
    machine.on_path = on_path
    run.main(["test"])
    assert any(line.endswith("webkit2gtk-driver xvfb") for line in machine.commands) == installs


def test_with_no_browser_to_be_had_it_says_what_to_do(machine: Machine) -> None:
    machine.failing = {"playwright"}
    with pytest.raises(run.SetupError, match="Install Chrome or Chromium"):
        run.main(["test"])


def test_the_code_is_found_in_a_folder_with_accents_and_without_its_path_file(tmp_path, monkeypatch):
    root = tmp_path / "José Álvarez"
    venv.create(root / ".venv", symlinks=os.name != "nt")
    for name in "pyproject.toml", "constraints.txt", "the_code.py":
        (root / name).touch()
    path_file = next(root.rglob("site-packages")) / "_editable_impl_companion.pth"
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    monkeypatch.setattr(run, "install_packages", lambda *_: path_file.write_text(str(root), encoding="utf-8"))
    monkeypatch.setattr(run, "become", lambda _: 0)
    # In this locale Python reads a .pth file as ASCII, where Windows has its code page.
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "1", "PYTHONPATH": ""}
    monkeypatch.setattr(os, "environ", dict(plain))

    def finds_it(env):
        return subprocess.run([run.program("python"), "-c", "import the_code"], env=env, cwd=tmp_path).returncode == 0

    run.main([])
    assert path_file.read_bytes().isascii() and finds_it(plain)
    path_file.unlink()
    assert finds_it(os.environ) and not finds_it(plain)


def test_an_old_python_is_told_so(machine: Machine, monkeypatch: pytest.MonkeyPatch) -> None:
    ast.parse((PROJECT / "run.py").read_text(), feature_version=(3, 7))
    with monkeypatch.context() as patch, pytest.raises(run.SetupError, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 10, 4))
        run.main([])
    assert machine.commands == []


def test_every_dependency_is_pinned() -> None:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", (PROJECT / "constraints.txt").read_text(), re.MULTILINE))
    for need in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        pin = pins.get(canonicalize_name(need.name))
        assert pin and pin in need.specifier, f"{need}: run the command at the top of constraints.txt"
