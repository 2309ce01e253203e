"""Long answers on the referee's device."""

import pytest

from companion.app.widgets.fitting import width_of, wrapped
from tests.app.wire import controls, opened, settled

pytestmark = pytest.mark.anyio

ORDERS = "Paris to Burgundy\nBrest holds"


def typed(wire):
    return [control.get("value", "") for control in controls(wire.page) if control["_c"] == "TextField"]


async def test_a_half_written_answer_on_the_passed_device_outlives_all_but_its_cover(site):
    code, _ = await site.start("open-table")
    await site.play(code, {"do": "ask"})
    wire = await opened(site, f"/table/{code}", key=site.key)
    for label in ("Pass the device", "I am Ana", "Write it"):
        await wire.tap(label)
    await wire.type("Type it here", "x" * 2001)
    await wire.tap("Done")
    await wire.until("That has 2,001 characters, and there is room for 2,000.")
    await wire.type("Type it here", ORDERS)
    await site.play(code, {"do": "hand-in", "by": "Cy", "text": "c"}, {"do": "whisper", "to": ["Ana"], "text": "Hi"})
    await wire.resume(await site.socket("/ws"))
    await settled(site, [wire])
    assert typed(wire) == [ORDERS]
    await wire.tap("Back")
    await wire.tap("Write it")
    await settled(site, [wire])
    assert typed(wire) == [ORDERS]
    await wire.tap("Done")
    await wire.tap("I am Ben")
    await wire.until("For Ben's eyes only")
    await wire.tap("Write it")
    await settled(site, [wire])
    assert typed(wire) == [""] and "Burgundy" not in repr(wire.page)
    assert (await site.play(code, {"do": "open-box"}))["box"]["answers"]["Ana"] == ORDERS


def test_wrapping_keeps_every_letter_and_every_break():
    text = "Paris to Burgundy, then on to Munich\n\n" + "軍" * 50 + " - end"
    lines = wrapped(text, 150, 14)
    assert "".join(lines).replace(" ", "") == "".join(text.split()) and "" in lines
    assert max(width_of(line, 14) for line in lines) <= 150
