"""Set-up forgets nothing, and overwrites nothing that has just been chosen."""

import pytest

from companion.storage import settings
from companion.storage.records import lobby
from companion.tables import guests
from tests.app.wire import controls, opened, settled
from tests.web import nights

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
    await wire.tap("Change the details")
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


async def night_with(site, *names):
    night = await site.room.begin_night()
    for name in names:
        await guests.add(site.room, night, name)
    return night


async def for_tonight(site, game_id):
    return await (await opened(site, f"/new/{game_id}", key=site.key)).until("Change who plays")


async def test_set_up_seats_whoever_is_here_as_they_last_sat_and_follows_the_door(site):
    night = await night_with(site, "Ana", "Ben", "Cy", "Di")
    await site.start("basic", ["Cy", "Ana"], deal=4)
    wire = await for_tonight(site, "basic")
    await nights.join(site, night.code, "Eli")
    await guests.remove(site.room, night, night.summary.guests[1].person.person_id)
    await wire.until("Cy, Ana, Di and Eli.")
    game = await started(site, wire)
    assert (list(game.names.values()), game.options["deal"]) == (["Cy", "Ana", "Di", "Eli"], 4)


async def test_a_guest_who_was_taken_off_the_table_stays_off_when_another_comes(site):
    night = await night_with(site, *"ABCDEFG")
    wire = await for_tonight(site, "munchkin")
    for label in ("Remove 1 player to start", "Remove B", "Remove C", "'Done'"):
        await wire.tap(label)
        await settled(site, [wire])
    await guests.add(site.room, night, "H")
    await wire.until("A, D, E, F and 2 others.")
    assert "B and C sit this one out." in wire.text
    assert list((await started(site, wire)).names.values()) == [*"ADEFGH"]


async def test_a_host_who_plays_is_no_manager_and_guests_with_phones_report_until_told_otherwise(site):
    night = await night_with(site, "Ana")
    await guests.set_host(site.room, night, night.summary.guests[0].person.person_id)
    for name in "Ben", "Cy", "Di":
        await nights.join(site, night.code, name)
    wire = await for_tonight(site, "suburban-assassin")
    assert "Ana plays from this screen." in wire.text
    assert (await started(site, wire)).options["managerless"] is True
    assert (await started(site, await for_tonight(site, "munchkin"))).options["players_report"] is True
    await site.start("munchkin", players_report=False)
    assert (await started(site, await for_tonight(site, "killers"))).options["players_report"] is False


async def test_home_puts_the_most_played_first_and_murderville_leads_to_its_last_style(site):
    for game_id in "munchkin", "triple-6", "munchkin":
        await nights.won_by(site, "Ana", ["Ana", "Ben", "Cy"], game_id)
    wire = await (await opened(site, "/", key=site.key)).until("Play Triple 6 again")
    shown = [control.get("value") for control in controls(wire.page)]
    order = ["WHAT YOU PLAY MOST", "Munchkin", "Murderville", "MORE GAMES", "Suburban Assassin", "Killers"]
    assert [text for text in shown if text in order] == order
    await wire.tap("Murderville")
    await wire.tap("The same players")
    await wire.tap("'Styles'")
    await wire.tap("True Killer. ")
    await wire.until("/new/true-killer")
    await settled(site, [wire])
    game = await started(site, wire)
    assert (game.rule_set, len(game.names)) == ("true-killer", 3)
