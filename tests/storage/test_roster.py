import pytest

from companion.engine.errors import Refusal
from companion.storage.records import history, lobby, roster
from tests.storage.nights import assert_totals_equal_a_recount, id_of, make, names, stop, table_of

pytestmark = pytest.mark.anyio


async def test_a_new_name_shows_in_every_game_also_a_live_one(room):
    old, live = await table_of(room, stop("Ana")), await table_of(room)
    await room.refresh(await room.database.write(roster.rename, id_of(room, "Ana"), "  Anaïs "))
    assert list(live.game.names.values()) == ["Anaïs", "Ben", "Cy"]
    assert old.game.view("table")["winners"] == ["Anaïs"]
    assert [game.names["p1"] for game in await room.database.read(lobby.recent, 5)] == ["Anaïs", "Anaïs"]
    await make(live, stop("Anaïs"))
    assert (await room.database.read(assert_totals_equal_a_recount)).players[0].wins == 2


@pytest.mark.parametrize(("name", "cause"), [("BEN ", "already on the roster"), (" ", "empty"), ("x" * 61, "at most")])
async def test_a_name_that_is_taken_or_no_name_is_refused(room, name, cause):
    await table_of(room)
    for work in ((roster.rename, id_of(room, "Ana"), name), (roster.add, name)):
        with pytest.raises(Refusal, match=cause):
            await room.database.write(*work)
    await room.database.write(roster.rename, id_of(room, "Ana"), "ANA")
    assert names(room) == ["ANA", "Ben", "Cy"]


async def test_a_merge_joins_two_histories(room):
    await table_of(room, stop("Ana"))
    twin = await table_of(room, stop("Anna"), players=["Ben", "Anna"])
    await room.refresh(await room.database.write(roster.merge, id_of(room, "Anna"), id_of(room, "Ana")))
    assert names(room) == ["Ana", "Ben", "Cy"]
    assert list(twin.game.names.values()) == ["Ben", "Ana"]
    ana = (await room.database.read(assert_totals_equal_a_recount)).players[0]
    assert (ana.name, ana.games, ana.streak) == ("Ana", 2, 2)
    assert len((await room.database.read(history.page, history.Search(ana.person_id))).games) == 2


async def test_two_who_sat_in_one_game_are_not_merged(room):
    table = await table_of(room)
    ana, ben = id_of(room, "Ana"), id_of(room, "Ben")
    for other, cause in ((ben, f"both sat in game {table.code}"), (ana, "two different"), ("nobody", "no longer")):
        with pytest.raises(Refusal, match=cause):
            await room.database.write(roster.merge, ana, other)
    assert names(room) == ["Ana", "Ben", "Cy"]


async def test_someone_archived_keeps_their_record_and_colour_and_comes_back_by_playing(room):
    await table_of(room, stop("Ana"))
    await room.database.write(roster.recolour, id_of(room, "Ana"), 7)
    await room.database.write(roster.archive, id_of(room, "Ana"))
    assert sorted(await room.database.read(roster.regulars)) == ["Ben", "Cy"]
    ana = (await room.database.read(assert_totals_equal_a_recount)).players[0]
    assert (ana.name, ana.wins, ana.colour, ana.archived) == ("Ana", 1, 7, True)
    await table_of(room)
    assert "Ana" in await room.database.read(roster.regulars)


async def test_only_someone_with_no_games_can_be_deleted(room):
    table = await table_of(room, stop("Ana"))
    await room.database.write(history.delete_game, table.code)
    for name in ("Di", "Dee"):
        await room.database.write(roster.add, name)
    await room.database.write(roster.merge, id_of(room, "Dee"), id_of(room, "Di"))
    await room.database.write(roster.remove, id_of(room, "Di"))
    with pytest.raises(Refusal, match=f"Ana sat in game {table.code}"):
        await room.database.write(roster.remove, id_of(room, "Ana"))
    assert names(room) == ["Ana", "Ben", "Cy"]
