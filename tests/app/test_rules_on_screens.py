"""What the rules ask for reaches the referee's screens."""

import pytest

from tests.app.wire import opened, settled
from tests.games.killers.tables import FOUR
from tests.web.hosting import eventually

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(("game", "names_a_starter"), [("killers", False), ("sudden-death", True)])
async def test_set_up_says_who_starts_unless_the_game_rolls_for_it(site, game, names_a_starter):
    await site.start("basic", FOUR)
    wire = await opened(site, f"/new/{game}", key=site.key)
    await wire.tap("The same players")
    await wire.until("Remove Di")
    await settled(site, [wire])
    assert [said in wire.text for said in ("'starts'", "Di starts", "Draw who starts")] == [names_a_starter] * 3


async def test_hidden_tiny_assassins_are_moved_from_a_passed_device_before_the_order(site):
    code, _ = await site.start("suburban-assassin", FOUR, managerless=True, hidden_assassins=True)
    await site.play(code, {"do": "children", "player": "Ana", "count": 1})
    await site.play(code, {"do": "place", "player": "Ana", "squares": [4]})
    wire, table = await opened(site, f"/table/{code}", key=site.key), await site.room.table(code)
    for label in ("Pass the device", "I am Ana", "All at home"):
        await wire.tap(label)
        # The guard against slips counts from the moment that the screen has changed.
        await settled(site, [wire])
    await eventually(lambda: not table.game.players["p1"].placed)
    await settled(site, [wire])
    await wire.tap("Defend")
    await wire.until("Defend, chosen")
