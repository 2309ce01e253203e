"""The score sheet on the referee's device: bringing it out, and keeping it for a crowd."""

import pytest

from tests.app.wire import opened, settled

pytestmark = pytest.mark.anyio


async def test_a_sheet_can_be_started_in_mid_game_and_keeps_the_totals(site):
    code, _ = await site.start("open-table")
    await site.play(code, {"do": "count", "player": "Ben", "by": 5})
    wire = await opened(site, f"/table/{code}", key=site.key, width=360, height=640)
    for label in ("Ben, 5", "Start a score sheet", "'3'", "'7'", "Done"):
        await wire.tap(label)
    await wire.until("Writing round 1 for Ana")
    view = (await site.view(code, site.key)).json()
    assert view["sheet"] == [{"Ben": 37}] and view["players"]["Ben"]["counters"] == {"Score": 42}


async def test_a_crowds_sheet_turns_to_whoever_the_keypad_is_on(site):
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJKLMN"]
    code, _ = await site.start("open-table", names, layout="sheet")
    await site.play(code, *({"do": "score", "player": name, "value": 1} for name in names[:-1]))
    wire = await opened(site, f"/table/{code}", key=site.key, width=360, height=640)

    async def in_view():
        await settled(site, [wire])
        return [name for name in names if f"Round 1 for {name}" in repr(wire.page)]

    assert await in_view() == names[10:]
    await wire.tap("More players")
    assert await in_view() == names[:5]
    await wire.press("4")
    assert await in_view() == names[10:]
    await wire.press("Enter")
    await wire.until("Writing round 2 for Guest A")
    assert await in_view() == names[:5]
