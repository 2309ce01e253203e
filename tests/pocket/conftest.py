import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.pocket.phones import Phone
from tests.pocket.sites import build, hosted


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("pocket") / "site")


@pytest.fixture
def host(built, tmp_path):
    with hosted(shutil.copytree(built, tmp_path / "site")) as running:
        yield running


@pytest.fixture
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def phone(playwright, tmp_path):
    mine = Phone(playwright, tmp_path / "profile")
    yield mine
    mine.close()
    assert mine.errors == []
