import asyncio

import pytest

from companion.app.host import Host, Network
from companion.app.table import live
from companion.engine.chance import Seed
from companion.host.serving import mount_app
from companion.web.flet_host.serving import client_running
from tests.web.hosting import hosting
from tests.web.test_secrecy import SEED


@pytest.fixture
async def site(room, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(SEED))
    monkeypatch.setattr(live, "_pause", lambda *_: asyncio.sleep(0))
    async with client_running(), hosting(room) as hosted:
        mount_app(hosted.app, Host(room, Network(list)))
        yield hosted
