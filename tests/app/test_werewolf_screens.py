"""Werewolf's set-up, and its cards on a device that is passed round."""

import asyncio

import pytest
from flet.messaging.protocol import MessageAction

from companion.engine.prompts import SETTLE_SECONDS
from tests.app.test_night import tap
from tests.app.test_set_up import set_up, started
from tests.app.wire import controls, opened, settled

pytestmark = pytest.mark.anyio

EIGHT = ["Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hana"]
FINGER = {"l": {"x": 1, "y": 1}, "g": {"x": 1, "y": 1}, "v": {"x": 0, "y": 0}}


async def flip(site, wire, label):
    await settled(site, [wire])
    row = [each for each in controls(wire.page) if each["_c"] == "MergeSemantics" and label in repr(each)][-1]
    await asyncio.sleep(SETTLE_SECONDS)
    await wire.send(MessageAction.CONTROL_EVENT, target=row["content"]["_i"], name="tap", data={"k": "touch", **FINGER})


async def press(site, wire, how):
    await settled(site, [wire])
    (cover,) = (each["_i"] for each in controls(wire.page) if each.get("on_long_press_start"))
    await wire.send(MessageAction.CONTROL_EVENT, target=cover, name=f"long_press_{how}", data=FINGER)
    await settled(site, [wire])


async def test_roles_follow_the_players_and_keep_what_was_changed(site):
    await site.start("open-table", EIGHT)
    wire = await set_up(site, "werewolf")
    await tap(site, wire, "The same players")
    await wire.until("2 werewolves, 1 seer, 1 doctor and 4 villagers")
    await flip(site, wire, "Jester")
    await wire.until("Your roles for 8 players")
    await tap(site, wire, "Remove Hana")
    await wire.until("1 werewolf, 1 seer, 1 doctor, 1 jester and 3 villagers")
    await flip(site, wire, "Play it as Mafia")
    await wire.until("1 mobster, 1 detective, 1 doctor, 1 jester and 3 citizens")
    options = (await started(site, wire)).options
    assert options["roles"] == {"werewolf": 1, "seer": 1, "doctor": 1, "jester": 1}
    assert options["managerless"] and options["mafia"]

    again = await set_up(site, "werewolf")
    await tap(site, again, "The same players")
    await again.until("Your roles for 7 players")
    await tap(site, again, "Use the suggested roles")
    assert (await started(site, again)).options.get("roles") is None


async def test_a_card_is_sent_only_while_its_own_player_holds_the_cover(site):
    deal = {"Ben": "werewolf", "Ana": "seer"}
    code, _ = await site.start("werewolf", EIGHT[:5], guided=True, managerless=True, deal=deal)
    device = await opened(site, f"/table/{code}", key=site.key)
    await tap(site, device, "Pass the device")
    await device.until("Pass to Ana")
    assert "Seer" not in device.text
    await press(site, device, "start")
    await device.until("Seer")
    # Ana's pick arrives from elsewhere, which makes Ben next while the finger is still down.
    await site.play(code, {"do": "pick", "player": "Ana", "target": "Cy"})
    await settled(site, [device])
    assert "pass for a villager" not in device.text
    await press(site, device, "end")
    assert "Seer" not in repr(device.page) and "eyes only" in repr(device.page)
    assert [notice["about"] for notice in (await site.room.table(code)).notices] == ["opened"]
