"""An import beside live tables: it writes a little at a time, and still appears whole or not at all."""

import asyncio
import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import Refusal
from companion.storage import backups, restoring
from companion.storage.database import StorageFault
from companion.storage.exchange import archive_import, json_stream, staging
from companion.storage.exchange.archive_format import read_shapes
from companion.storage.exchange.json_stream import JsonStream, NotJson
from companion.storage.records import history, lobby, roster
from companion.storage.records.statistics import statistics
from tests.storage.nights import (
    FLIP,
    assert_totals_equal_a_recount,
    challenge,
    edited,
    exported,
    imported,
    make,
    room_at,
    stop,
    table_of,
)
from tests.storage.test_archive import rows

pytestmark = pytest.mark.anyio


@pytest.fixture
async def archive(tmp_path):
    async with room_at(tmp_path / "elsewhere.db") as room:
        await table_of(room, challenge("Eli"), FLIP, players=["Di", "Eli"])
        await table_of(room, challenge("Eli"), players=["Di", "Eli"])
        return exported(room)


@pytest.fixture
def between_batches(monkeypatch):
    """Gives each row a transaction of its own. After each, the next action in this list is run."""
    actions = []

    async def give_way(_):
        if actions:
            await actions.pop(0)()

    monkeypatch.setattr(archive_import, "BATCH_BYTES", 1)
    monkeypatch.setattr(archive_import, "_give_way", give_way)
    monkeypatch.setattr(staging, "_STEPS_SWEPT_AT_ONCE", 2)
    return actions


def late(action):
    """Once a whole game and the start of another are staged."""
    return [lambda: asyncio.sleep(0)] * 7 + [action]


def seen(room):
    def look(session):
        pages = [history.page(session, history.Search(deleted=deleted)) for deleted in (False, True)]
        return pages, lobby.recent(session, 9), statistics(session), len(roster.everyone(session))

    return room.database.read_now(look), exported(room)


async def test_tables_move_during_an_import_and_see_nothing_of_it_until_it_is_whole(room, archive, between_batches):
    table = await table_of(room)
    before = seen(room)

    async def look_and_move():
        assert len(room.database.read_now(rows)["game"]) == 3
        assert seen(room) == before
        await make(table, challenge("Ben"))

    between_batches += late(look_and_move)
    assert len((await imported(room, archive)).added) == 2
    assert (between_batches, table.saved.steps) == ([], 2)
    assert room.database.read_now(assert_totals_equal_a_recount).games["sudden-death"].games == 1


@pytest.mark.parametrize("failing", ["stage", "publish"])
async def test_an_import_that_fails_leaves_no_row_behind(room, archive, between_batches, monkeypatch, failing):
    def full(*_):
        raise StorageFault("The disk is full.")

    async def fill_the_disk():
        monkeypatch.setattr(*((staging, "stage") if failing == "stage" else (archive_import, "_merge_settings")), full)

    await table_of(room, stop("Ana"))
    before = room.database.read_now(rows)
    between_batches += late(fill_the_disk)
    with pytest.raises(StorageFault):
        await imported(room, archive)
    assert room.database.read_now(rows) == before


async def test_a_second_import_sweeps_up_after_one_that_was_killed_or_is_still_going(room, archive, between_batches):
    between_batches += late(lambda: imported(room, archive))
    with pytest.raises(Refusal, match="Another import"):
        await imported(room, archive)
    assert exported(room) == archive
    assert len(room.database.read_now(rows)["game"]) == 2


async def test_a_restore_ends_an_import_even_if_its_backup_holds_part_of_it(room, archive, between_batches):
    async def restore():
        backup = backups.take(room.database.path, "daily")
        await room.database.write(restoring.restore, room.database.path, backup.name)

    before = seen(room)
    between_batches += late(restore)
    with pytest.raises(Refusal, match="a restore began"):
        await imported(room, archive)
    assert seen(room) == before
    await imported(room, archive)
    assert exported(room) == archive


async def test_a_move_made_during_an_import_of_the_same_game_is_kept(room, tmp_path, between_batches):
    table = await table_of(room)
    async with room_at(tmp_path / "elsewhere.db") as elsewhere:
        await imported(elsewhere, exported(room))
        await make(await elsewhere.table(table.code), stop("Ben"))
        await table_of(elsewhere, stop("Cy"))
        between_batches.append(lambda: make(table, stop("Ana")))
        report = await imported(room, exported(elsewhere))
    assert "went on differently" in str(report.notes[0])
    assert sorted(game.winners for game in room.database.read_now(history.page).games) == [["Ana"], ["Ben"], ["Cy"]]


async def test_an_archive_is_never_all_in_memory(archive, monkeypatch):
    monkeypatch.setattr(json_stream, "CHUNK_BYTES", 2**12)
    data = edited(archive, lambda whole: whole.update(games=whole["games"] * 100))
    list(read_shapes(archive).games)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_shapes(data).games) == 200
        assert tracemalloc.get_traced_memory()[1] < len(data)
    finally:
        tracemalloc.stop()


TEXTS = st.sampled_from(["", "Ana", "李明 🎲", 'a "b"\\\n}'])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS


@given(
    st.dictionaries(TEXTS, st.recursive(SCALARS, st.lists, max_leaves=5), max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(4, 9),
    st.integers(0, 3),
)
def test_a_stream_reads_what_the_standard_parser_does_wherever_its_chunks_end(value, encoding, chunk, cut):
    text = json.dumps(value, ensure_ascii=False, indent=1)
    text = text[: len(text) - cut] or "{"

    def read():
        stream = JsonStream(io.BytesIO(text.encode(encoding)), 2**20)
        return {key: stream.value()[0] for key in stream.keys()}  # noqa: SIM118

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "CHUNK_BYTES", chunk)
        try:
            expected = json.loads(text)
        except json.JSONDecodeError as error:
            with pytest.raises(NotJson, match=f"^line {error.lineno}, column {error.colno}$"):
                read()
        else:
            assert read() == expected
