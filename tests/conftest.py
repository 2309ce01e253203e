import pytest
from hypothesis import settings

from companion.storage.database import Database
from companion.tables.room import Room
from tests.servers import Server
from tests.storage.nights import fixed_seeds

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
