"""Set-up forgets nothing, and overwrites nothing that has just been chosen."""

import pytest

from companion.storage import settings
from companion.storage.records import lobby
from tests.app.wire import opened, settled

pytestmark = pytest.mark.anyio


async def set_up(site, game_id):
    return await (await opened(site, f"/new/{game_id}", key=site.key)).until("The same players")


async def started(site, wire):
    before = await site.room.database.read(lobby.recent, 1)
    await wire.tap("'Start'")
    while (now := await site.room.database.read(lobby.recent, 1)) == before:
        await settled(site, [wire])
    return now[0]


async def test_a_name_that_is_typed_and_not_added_plays_too(site):
    await site.start("basic")
    wire = await set_up(site, "true-killer")
    await wire.tap("The same players")
    await wire.type("Add a player", "Di ")
    assert list((await started(site, wire)).names.values()) == ["Ana", "Ben", "Cy", "Di"]


async def test_no_manager_is_still_on_next_time_and_a_house_rule_only_for_the_same_players(site):
    await site.start("suburban-assassin", ["Ana", "Ben"], managerless=True, pace="party", permanent_revenge=True)
    wire = await set_up(site, "suburban-assassin")
    for name in "Add Ana", "Add Ben":
        await wire.tap(name)
    options = (await started(site, wire)).options
    assert (options["managerless"], options["pace"], options.get("permanent_revenge", False)) == (True, "party", False)


async def test_the_box_is_typed_once_for_all_the_styles_and_a_wrong_number_starts_nothing(site):
    await site.start("basic")
    wire = await set_up(site, "assassins-greed")
    await wire.tap("The same players")
    await wire.type("Cards in the box", "lots")
    await wire.until("is not a whole number")
    await wire.tap("'Start'")
    await wire.until("Cards in the box: ")
    await wire.type("Cards in the box", "100")
    assert (await started(site, wire)).options["deck"] == 100
    for game_id, deck in ("blind-bastard", 100), ("basic", None):
        wire = await set_up(site, game_id)
        await wire.tap("The same players")
        assert (await started(site, wire)).options.get("deck") == deck


async def test_the_same_players_keep_the_open_tables_set_up_that_was_just_chosen(site):
    await site.start("open-table", name="Hearts")
    money = {"name": "Property", "counters": [{"name": "cash", "start": 0, "out_at_zero": False}], "turn_marker": False}
    await site.room.database.write(settings.keep, "set-ups", "Property", money)
    wire = await set_up(site, "open-table")
    await wire.tap("Property")
    await wire.tap("The same players")
    await wire.type("Starts at", "1,500")
    options = (await started(site, wire)).options
    assert (options["name"], options["counters"][0]["start"]) == ("Property", 1500)


async def test_start_is_not_offered_with_too_many_players(site):
    await site.start("open-table", [f"Guest {number}" for number in range(14)])
    wire = await set_up(site, "munchkin")
    await wire.tap("The same players")
    await wire.until("Remove ")
    await wire.until(" to start")
    assert "'Start'" not in wire.text
