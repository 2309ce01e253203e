"""A slip of the finger does no harm on the referee's screen."""

import pytest

from companion.app import slips
from companion.storage.records import lobby
from tests.app.wire import opened, settled

pytestmark = pytest.mark.anyio


def test_the_guard_lets_a_counter_count_and_nothing_else_happen_twice(monkeypatch):
    guard, clock = slips.SlipGuard(), [10.0]
    monkeypatch.setattr(slips, "monotonic", lambda: clock[0])

    def after(seconds, repeats=False):
        clock[0] += seconds
        return guard.admits(repeats)

    assert [after(0), after(0.1), after(0.1, repeats=True), after(0.2)] == [True, False, False, True]
    assert [after(1, repeats=True), after(0.05, repeats=True), after(0.05, repeats=True)] == [True] * 3
    guard.note_change()
    assert [after(0.1), after(0, repeats=True), after(0.3)] == [False, True, True]

    # Whoever drums on after a counter has gone hits nothing in its place, however long they drum.
    assert after(1, repeats=True)
    guard.note_change()
    assert [*(after(0.2) for _ in range(6)), after(0.4)] == [False] * 6 + [True]


async def test_a_question_that_a_players_move_has_just_brought_ignores_a_tap(site, monkeypatch):
    code, _ = await site.start("basic")
    wire = await (await opened(site, f"/table/{code}", key=site.key)).until("Ana")
    # Long enough that a slow machine cannot make the tap a late one.
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 60)
    before = await site.play(code, {"do": "challenge", "target": "Ben"})
    await wire.tap("Undo", wait=0.05)
    await settled(site, [wire])
    assert (await site.view(code, site.key)).json() == before


async def test_every_tap_on_a_correction_counts(site):
    code, _ = await site.start("basic")
    wire = await opened(site, f"/table/{code}", key=site.key)
    await wire.tap("Ana, 6 cards")
    await wire.tap("Hand: more", times=3)
    await wire.until("Ana, 9 cards")


async def test_a_number_key_at_the_wager_claims_that_level(site):
    code, _ = await site.start("true-killer")
    await site.play(code, {"do": "challenge", "target": "Ben"})
    wire = await (await opened(site, f"/table/{code}", key=site.key)).until("Does Ben wager?")
    await wire.press("1")
    await wire.until("does Ana stake?")


async def test_a_second_rematch_of_one_game_is_the_first(site, room):
    code, _ = await site.start("basic")
    await site.play(code, {"do": "stop", "winners": ["Ana"]})
    for _ in range(2):
        wire = await opened(site, f"/table/{code}", key=site.key)
        await wire.tap("Rematch")
        await wire.until("Who does Ben challenge?")
    assert len(await room.database.read(lobby.recent, 9, "live")) == 1
