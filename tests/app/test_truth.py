"""The referee's screen says what happened, and shows no secret unless it is held."""

import pytest
from flet.messaging.protocol import MessageAction

from tests.app.wire import opened, settled
from tests.web.hosting import order

pytestmark = pytest.mark.anyio


async def test_a_players_sheet_does_not_show_their_secret_kills(site):
    code, _ = await site.start("suburban-assassin")
    await site.play(code, {"do": "adjust", "player": "Ana", "figure": "kills", "by": 77}, order("Ana"))
    wire = await opened(site, f"/table/{code}", key=site.key, width=360)
    await wire.tap("Ana, ")
    await wire.until("Kills: more")
    assert "'hidden'" in wire.text and "'77'" not in wire.text and "77 kills" not in wire.text


async def test_a_timer_that_runs_out_while_the_device_is_passed_names_who_was_late(site):
    code, _ = await site.start("suburban-assassin", order_seconds=3, guided=True)
    wire = await opened(site, f"/table/{code}", key=site.key)
    await wire.tap("Pass the device")
    await wire.until("Pass to Ana")
    await site.play(code, order("Ana"))
    await wire.until("Time is up")
    assert "Ben and Cy did not answer in time" in wire.text and "'0:0" in wire.text


async def test_hidden_tiny_assassins_can_be_placed_on_a_passed_device_before_the_order(site):
    code, _ = await site.start("suburban-assassin", hidden_assassins=True, managerless=True, guided=True)
    await site.play(code, {"do": "children", "player": "Ana", "count": 2})
    wire = await opened(site, f"/table/{code}", key=site.key)
    for label in "Pass the device", "I am Ana":
        await wire.tap(label)
    await wire.until("Place them")
    await wire.tap("All at home")
    await settled(site, [wire])
    assert "Pass to Ben" not in wire.text
    for label in "Defend", "Hand it in":
        await wire.tap(label)
    await wire.until("Pass to Ben")


async def test_a_peek_ends_when_the_finger_lifts_though_an_order_came_in_meanwhile(site):
    code, _ = await site.start("suburban-assassin", guided=True)
    await site.play(code, order("Ana", "kill", "Ben"))
    wire = await (await opened(site, f"/table/{code}", key=site.key, width=360)).until("Hold to peek")
    held = wire.holdable()
    await wire.send(
        MessageAction.CONTROL_EVENT,
        target=held,
        name="tap_down",
        data={"k": "touch", "l": {"x": 0, "y": 0}, "g": {"x": 0, "y": 0}},
    )
    await wire.until("Ana: kill Ben")
    await site.play(code, order("Ben"))
    await wire.until("Ben: do nothing")
    await wire.send(MessageAction.CONTROL_EVENT, target=held, name="tap_cancel", data=None)
    await settled(site, [wire])
    assert "Ana: kill Ben" not in repr(wire.page)
