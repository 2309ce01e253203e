"""What was stored with each release opens whole."""

import json
import lzma
import random
from pathlib import Path

import pytest

from companion.engine.model import REFEREE
from companion.storage import pack_shelf
from companion.tables import viewing
from tests.saves.make import placings, points, tallies, views
from tests.storage.nights import REDO, UNDO, assert_totals_equal_a_recount, imported, make, play_on, room_at

pytestmark = pytest.mark.anyio

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/expected.json.xz"))


def assert_holds(actual, expected):
    """A later view may hold more."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(actual[key], value)
    else:
        assert actual == expected


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("way", ["games.db", "archive.json"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_every_game_opens_as_it_was_and_can_be_undone_and_played_on(release, way, tmp_path):
    stored, expected = (lzma.decompress((release / f"{name}.xz").read_bytes()) for name in (way, "expected.json"))
    expected, path = json.loads(expected), tmp_path / "games.db"
    if way == "games.db":
        path.write_bytes(stored)
    async with room_at(path) as room:
        if way == "archive.json":
            await imported(room, stored)
        assert tallies(room) == expected["tallies"]
        room.database.read_now(assert_totals_equal_a_recount)
        assert "placings" not in expected or placings(room) == expected["placings"]
        assert [len(pack.killers) for pack in room.database.read_now(pack_shelf.kept).values()] == [14]
        for code, standings in expected.get("nights", {}).items():
            assert points(await room.night(code)) == standings
        for code, seen in expected["views"].items():
            table = await room.table(code)
            assert await viewing.log(table, REFEREE, 1000)
            if table.saved.head.number:
                await make(table, UNDO, REDO)
            assert_holds(json.loads(json.dumps(views(table))), seen)
            steps = table.saved.steps
            await play_on(table, random.Random(0), 5)
            assert table.game.over or table.saved.steps > steps
