"""Where the games are kept on Windows, with folders and a link in the place of its AppData."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

from companion.storage import backups, location
from tests.storage.test_backups import names_in, with_people
from tests.systems import not_on_windows

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
ORDINARY = r"C:\Python312"


@pytest.fixture
def usual_path(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / "AppData" / name)

    def under(python):
        monkeypatch.setattr(location, "sys", SimpleNamespace(platform="win32", base_prefix=python))
        return location.usual_path()

    return under


def test_the_stores_python_keeps_new_games_outside_appdata_where_any_python_finds_them(usual_path):
    assert "AppData" in usual_path(ORDINARY).parts
    path = with_people(usual_path(STORE), "Ana")
    assert "AppData" not in path.parts
    assert usual_path(ORDINARY) == path


def test_games_that_are_really_in_appdata_stay_there(usual_path):
    assert with_people(usual_path(ORDINARY), "Ana") == usual_path(STORE)


@not_on_windows("the stand-in for the Store's redirection is a symbolic link")
def test_games_in_the_stores_own_folder_outlive_it(usual_path, tmp_path):
    (private := tmp_path / "Packages" / "LocalCache").mkdir(parents=True)
    (tmp_path / "AppData").symlink_to(private)
    backup = backups.take(with_people(private / "Companion" / "companion.db", "Ana"), "daily")
    usual_path(STORE)
    shutil.rmtree(private)
    assert names_in(usual_path(ORDINARY)) == ["Ana"]
    assert [kept.name for kept in backups.listed(usual_path(ORDINARY))] == [backup.name]
