"""`companion pocket`."""

import re
import shutil
import socket
import sys

import pytest

from tests.pocket.sites import NO_PIP_SETTINGS, OFFLINE, WHEELS, hosted
from tests.servers import companion
from tests.test_packaging import run, wheel


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.long
def test_an_installed_wheel_builds_the_same_site_through_the_users_index(built, tmp_path, monkeypatch):
    for file in WHEELS.glob("*.whl"):
        (project := tmp_path / "index" / file.name.partition("-")[0].replace("_", "-")).mkdir(parents=True)
        shutil.copy(file, project)
    installed, out = tmp_path / "installed", shutil.copytree(built, tmp_path / "out")
    alone = "--no-deps", "--no-index", "--no-cache", "--python", sys.executable, "--target", installed
    run(sys.executable, "-m", "uv", "pip", "install", *alone, wheel(tmp_path), cwd=tmp_path)
    (out / "CNAME").write_text("ours")
    (out / "files" / f"{'0' * 64}.bin").write_text("from an earlier version")

    with hosted(tmp_path / "index", "/simple/") as index:
        env = NO_PIP_SETTINGS | {"UV_DEFAULT_INDEX": index.url, "PYTHONPATH": str(installed), "PIP_NO_CACHE_DIR": "1"}
        done = companion("pocket", "--out", out, env=env, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "/simple/pydantic-core/" in index.asked and "Getting pydantic-core" in done.stderr
    assert int(re.search(r"(\d+) MB", done.stdout)[1]) < 20
    assert (out / "CNAME").read_text() == "ours"
    (out / "CNAME").unlink()
    assert contents(out) == contents(built)
    assert all(name in (out / "licences.txt").read_text("utf-8") for name in ("Pyodide", "SQLAlchemy", "Fonts: inter"))


@pytest.mark.parametrize(("is_up", "cause"), [(True, "does not have it"), (False, "cannot be reached")])
def test_a_missing_wheel_is_named_in_one_line_and_nothing_is_written(is_up, cause, tmp_path):
    with hosted(tmp_path, "/simple/") as index, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = index.url if is_up else f"http://127.0.0.1:{closed.getsockname()[1]}/"
        done = companion("pocket", "--out", tmp_path / "out", env=NO_PIP_SETTINGS | {"PIP_INDEX_URL": url})
    _, said = done.stderr.splitlines()
    assert done.returncode == 2 and "msgpack==" in said and cause in said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("out", "said"), [(".", "already has index.html"), ("index.html", "is a file")])
def test_someone_elses_site_is_not_overwritten(out, said, tmp_path):
    (tmp_path / "index.html").write_text("Our club")
    done = companion("pocket", "--out", tmp_path / out, env=OFFLINE)
    assert done.returncode == 2 and said in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Our club"]
