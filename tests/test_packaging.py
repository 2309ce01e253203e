"""What is installed or built has all that the app needs. It uses this environment's libraries, and no network."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from PIL import Image
from websockets.asyncio.client import connect

from companion.engine.language import languages
from companion.engine.messages import message
from tests.app.wire import Wire
from tests.servers import KEY, ROOT, Server

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
NO_CACHES = shutil.ignore_patterns("__pycache__")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    source = folder / "source"
    for name in "assets", "companion", "models":
        shutil.copytree(ROOT / name, source / name, ignore=NO_CACHES)
    for name in ".gitignore", "LICENSE", "README.md", "pyproject.toml":
        shutil.copy(ROOT / name, source)
    settings = "core.compression=0", "user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"
    git = ["git", *(part for setting in settings for part in ("-c", setting))]
    for step in ["init"], ["add", "."], ["commit", "--no-verify", "--message", "All"]:
        run(*git, *step, cwd=source)
    return f"companion @ git+{source.as_uri()}"


def files(folder):
    found = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {file for file in found if "__pycache__" not in file.parts}


def check_it_serves(server):
    async def home():
        async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as socket:
            await (await Wire.open(socket, "/", key=KEY)).until("Munchkin")

    asyncio.run(home())
    with server.client() as client:
        made = client.post("/api/tables", json={"game": "killers", "players": ["Ana", "Ben", "Cy", "Dee"]}).json()
        seat = f"/seat/{made['seats']['Ana']}"
        assert "Ana" in client.get(seat).text
        for path in "/", "/art/logo.svg", "/fonts/sans.ttf", "/help/killers.md", "/join":
            assert client.get(path).status_code == 200, path
        assert (
            message("Reconnecting… Your game is saved.").words(languages()["de"])
            in json.loads(
                client.get("/translations/de.js").text.removeprefix('language.learn("de", ').removesuffix(");")
            ).values()
        )


@pytest.mark.parametrize("make", [wheel, pytest.param(git_url, marks=pytest.mark.long)])
def test_an_install_runs_the_app_from_another_folder(make, tmp_path, monkeypatch):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    alone = "--no-deps", "--no-build-isolation", "--no-index", "--no-cache", "--python", sys.executable
    run(sys.executable, "-m", "uv", "pip", "install", *alone, "--target", site, make(tmp_path), cwd=elsewhere)
    assets = {"assets" / file for file in files(ROOT / "assets")}
    assert files(site / "companion") == files(ROOT / "companion") | assets
    assert files(site / "models") == files(ROOT / "models")

    monkeypatch.setenv("PYTHONPATH", str(site))
    where = "import models, companion.paths as paths; print(models.__file__, paths.ASSETS, sep='\\n')"
    assert all(path.startswith(str(site)) for path in run(sys.executable, "-c", where, cwd=elsewhere).splitlines())
    command = shutil.which("companion", path=os.pathsep.join(str(site / name) for name in ("bin", "Scripts")))
    with Server(tmp_path / "games.db", [command], elsewhere) as server:
        check_it_serves(server)


@pytest.mark.parametrize(
    ("system", "left_out"),
    [
        ("Android", {"flet-web", "flet-desktop", "pip", "wakepy"}),
        ("iOS", {"flet-web", "flet-desktop", "pip", "wakepy"}),
        ("Windows", set()),
        ("Darwin", set()),
        ("Linux", set()),
    ],
)
def test_a_phones_build_asks_for_nothing_that_only_a_computer_has(system, left_out):
    needs = [Requirement(line) for line in PROJECT["project"]["dependencies"]]
    unmet = {need.name for need in needs if need.marker and not need.marker.evaluate({"platform_system": system})}
    assert unmet == left_out
    assert [need for need in needs if need.extras] == []


def test_a_build_has_its_entry_point_icon_and_migrations():
    settings = PROJECT["tool"]["flet"]
    assert (ROOT / f"{settings['app']['module']}.py").is_file()
    assert not {"assets", "companion", "models"} & {path.split("/")[0] for path in settings["app"]["exclude"]}
    assert settings["compile"]["app"] is False
    with Image.open(ROOT / "assets/icon.png") as icon:
        assert icon.size == (1024, 1024)
