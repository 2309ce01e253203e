"""The referee's screens during a night, as Flet's socket has them."""

import asyncio

import pytest
from flet.messaging.protocol import MessageAction

from companion.storage.nights import nights
from companion.tables import guests
from companion.tables.room import TONIGHT
from tests.app.wire import opened, settled
from tests.web.nights import begin, join, knock, shown

pytestmark = pytest.mark.anyio

FOUR = ["Ana", "Ben", "Cy", "Di"]


async def tap(site, wire, label):
    """Once the screen has come to rest, since it ignores a tap on what has just appeared."""
    await settled(site, [await wire.until(label)])
    await wire.tap(label)


async def hosted_by_ana(site):
    night = await site.room.night(await begin(site))
    await guests.set_host(site.room, night, await guests.add(site.room, night, "Ana"))
    return night


async def test_a_host_orders_in_two_taps_unannounced_and_is_no_manager(site):
    await hosted_by_ana(site)
    code, _ = await site.start("suburban-assassin", FOUR, guided=True)
    table, host = await site.room.table(code), await opened(site, f"/table/{code}", key=site.key)
    await site.play(code, {"do": "order", "player": "Cy", "action": "kill", "target": "Ben"})
    await tap(site, host, "Make your secret choice")
    await tap(site, host, "Kill Di")
    await settled(site, [host])
    assert [table.game.name(player) for player in table.position.frame("referee").awaited] == ["Ben", "Di"]
    assert table.notices == [] and "Kill Di" not in repr(host.page) and "Hold to" not in repr(host.page)

    await tap(site, host, "Your seat")
    await settled(site, [host])
    before = len(host.patches)
    await host.send(
        MessageAction.CONTROL_EVENT,
        target=host.holdable(),
        name="tap_down",
        data={"k": "touch", "l": {"x": 1, "y": 1}, "g": {"x": 1, "y": 1}},
    )
    await settled(site, [host])
    assert "Your kills: 0." in repr(host.patches[before:]) and "Ben" not in repr(host.patches[before:])
    # Another player's tile leads to their cover, and not to their slip.
    await tap(site, host, "Close")
    await tap(site, host, "Ben, ")
    await host.until("Pass to Ben")


async def test_a_game_that_the_host_plays_starts_with_no_manager_and_offers_none(site):
    night = await hosted_by_ana(site)
    await join(site, night.code, "Ben")
    host = await opened(site, "/new/suburban-assassin", key=site.key)
    await host.until("Ana plays from this screen")
    assert "No manager" not in repr(host.patches)
    await tap(site, host, "Start")
    await host.until("Make your secret choice")
    assert (await site.room.table(night.summary.table)).game.options.managerless


async def test_a_latecomer_joins_when_the_round_is_over_and_only_once(site):
    night = await hosted_by_ana(site)
    await join(site, night.code, "Early")
    code, _ = await site.start("basic", FOUR, guided=True)
    table, host = await site.room.table(code), await opened(site, f"/table/{code}", key=site.key)
    await site.play(code, {"do": "challenge", "target": "Ben"})
    token = await join(site, night.code, "Eve")
    await join(site, night.code, "Flo")
    await tap(site, host, "Deal them in")
    await host.until("Flo has arrived")
    await tap(site, host, "They watch")
    await host.until("Eve joins when this round is over.")
    await site.play(code, {"do": "throw", "result": "target"})
    await settled(site, [host])
    assert list(table.game.names.values()) == [*FOUR, "Eve"] and (await site.room.seat(token))[0] is table
    await site.play(code, {"do": "undo"})
    await settled(site, [host])
    assert list(table.game.names.values()) == FOUR
    assert "has arrived" not in repr(host.page) and "Early" not in host.text


async def test_phones_and_tvs_are_asked_about_on_any_screen_of_the_referee_alone(site):
    night = await hosted_by_ana(site)
    host, stranger = await opened(site, "/settings", key=site.key), await opened(site, "/night")
    await knock(site, night.code, "Ana")
    with site.room.tvs.asking("a screen's token", "127.0.0.1") as request:
        await host.until("A phone asks to be Ana, which is you.")
        await tap(site, host, "Let it in")
        await host.until(f"It shows {request.number}.")
        await tap(site, host, "Turn it away")
        await settled(site, [host, stranger])
    assert night.summary.guests[0].has_phone and request.verdict == "turned away"
    assert "Let it in" not in repr(host.page) and "asks to be" not in stranger.text and night.code not in stranger.text


async def test_the_referee_renames_and_removes_a_guest_closes_the_door_and_takes_back_the_ending(site):
    host = await opened(site, "/night", key=site.key)
    await host.until("Nobody is here yet")
    night = await site.room.tonight()
    for name in ("Anna", "Prank"):
        await join(site, night.code, name)
    await tap(site, host, "Anna")
    await host.type("Name", "Ana")
    for label in ("Rename", "Prank", "Remove from the night"):
        await tap(site, host, label)
    await guests.set_door(site.room, night, False)
    for label in ("More", "End the night"):
        await tap(site, host, label)
    await host.until("No game was finished")
    assert (await shown(site, night.code))["over"]
    await tap(site, host, "Carry on with this night")
    await settled(site, [host])
    assert await site.room.tonight() is night and not night.summary.door_open
    assert (await shown(site, night.code))["guests"] == ["Ana"]


async def test_looking_for_a_night_that_has_lapsed_wakes_nobody(site, monkeypatch):
    await begin(site)
    monkeypatch.setattr(nights, "has_lapsed", lambda _: True)
    woken = site.room.next_refresh(TONIGHT)
    assert await asyncio.gather(site.room.tonight(), site.room.tonight()) == [None, None] and not woken.is_set()


async def test_a_guest_who_is_deleted_from_the_roster_leaves_the_night(site):
    code = await begin(site)
    await join(site, code, "Prank")
    host = await opened(site, "/players", key=site.key)
    for label in ("Prank", "Delete"):
        await tap(site, host, label)
    await host.until("Delete Prank?")
    await tap(site, host, "Delete")
    await host.until("Deleted Prank.")
    assert (await shown(site, code))["guests"] == []
