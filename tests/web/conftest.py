import logging

import pytest

from tests.web.hosting import hosting


@pytest.fixture
async def site(room, caplog):
    async with hosting(room) as hosted:
        yield hosted
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
