import gc

import pytest
from hypothesis import settings

from companion.storage.database import Database
from companion.tables.room import Room
from tests.servers import Server
from tests.storage.nights import fixed_seeds

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Random games make millions of short-lived objects, and the usual threshold has them looked through all the time.
gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True)
def _same_draws_every_run():
    with fixed_seeds():
        yield


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def database(tmp_path):
    opened = Database(tmp_path / "games.db")
    yield opened
    opened.close()


@pytest.fixture
async def room(database):
    opened = Room(database)
    yield opened
    opened.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "served.db") as running:
        yield running


# Whatever starts a browser or another process, or plays many whole games through the database.
SLOW = (
    *("browser/", "pocket/", "commands/", "saves/", "contract/", "languages/", "test_"),
    *("app/test_socket", "app/test_pseudo", "web/test_client", "web/test_languages", "web/test_openapi"),
    *("storage/test_archive", "storage/test_statistics", "storage/test_staging", "storage/test_accidents"),
)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the long browser playthroughs too.")
    parser.addoption("--language", help="Play with the referee's screens in this language, such as de or pt-BR.")


def pytest_collection_modifyitems(config, items):
    gc.freeze()
    # The longest go first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/pocket/", "tests/browser/test_whole_night")))
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker(pytest.mark.slow)
        # On a starved machine a tap can fall within the app's guard against slips. The summary counts each second try.
        if item.nodeid.startswith(("tests/browser/", "tests/pocket/")):
            item.add_marker(pytest.mark.flaky(reruns=1))
        if item.get_closest_marker("long") and not config.getoption("long"):
            item.add_marker(pytest.mark.skip(reason="It runs with --long."))
