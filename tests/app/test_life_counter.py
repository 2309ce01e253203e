"""The life counter: where its panels lie, and that every tap on them counts."""

import asyncio
import math
from itertools import combinations

import pytest

from companion.app import slips, theme
from companion.app.boards.open_table.life import panel
from companion.app.boards.open_table.life.seating import MOST_PANELS, laid_out, seatings
from companion.engine.colours import COLOURS
from companion.storage import settings
from tests.app.test_ready_set_ups import FOUR, Referee
from tests.app.test_set_up import night_with
from tests.app.test_theme import contrast
from tests.app.wire import controls, settled, tappables
from tests.web import nights

pytestmark = pytest.mark.anyio

COUNTERS = [{"name": "Life", "start": 20, "out_at_zero": True}, {"name": "Poison", "out_at": 3}]


@pytest.mark.parametrize("size", [(360, 640), (740, 360), (1024, 768)])
def test_the_panels_fill_the_screen_go_clockwise_and_face_their_own_edge(size):
    width, height = size
    for players in range(1, MOST_PANELS + 1):
        for seating in seatings(players):
            panels, hub = laid_out(seating, width, height)
            boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in (*panels, hub)]
            assert len(panels) == players and min(hub.width, hub.height) >= theme.TOUCH
            assert all(min(box) >= 0 and box[2] <= width and box[3] <= height for box in boxes)
            assert not any(
                a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(boxes, 2)
            )
            assert sum(spot.width * spot.height for spot in panels) > 0.78 * width * height
            angles = [math.atan2(top + low - height, left + right - width) for left, top, right, low in boxes[:-1]]
            onwards = [(angle - angles[0]) % math.tau for angle in angles]
            assert onwards == sorted(onwards)
            for spot, (left, top, right, low) in zip(panels, boxes, strict=False):
                assert seating.propped_up or [height - low, left, top, width - right][spot.turns] < 5
                assert not (seating.propped_up and spot.turns)


def test_every_panel_can_be_read_both_ways_round():
    for colour in COLOURS:
        assert min(contrast(panel.INK, colour.fill), contrast(colour.fill, panel.NIGHT)) >= 4.5, colour


async def table(site, players=FOUR, **options):
    code, _ = await site.start("open-table", players, **{"layout": "life", "counters": COUNTERS, **options})
    return code, await Referee.at(site, f"/table/{code}", width=360, height=640)


async def held(site, code, counter="Life"):
    players = (await site.view(code, site.key)).json()["players"]
    return [figures["counters"][counter] for figures in players.values()]


def target(referee, label):
    return next(number for node, number in tappables(referee.wire.page) if node.get("label", "").startswith(label))


async def test_every_tap_counts_while_two_players_drum_and_a_third_turns_to_poison(site):
    code, referee = await table(site)
    labels = ("Ana's Life −1", "Ben's Life +1", "Show Cy's Poison")
    ana, ben, poison = (target(referee, label) for label in labels)
    for tap in range(12):
        for number in (ana, ben, *[poison] * (tap in (4, 5))):
            await referee.wire.fire(number)
        # Some taps land on the page as it was, and some after it has been drawn again.
        if tap in (2, 8):
            await asyncio.sleep(0.02)
    await referee.wire.fire(ana, "long_press")
    await settled(site, [referee.wire])
    assert await held(site, code) == [3, 32, 20, 20]
    # Cy's double tap was one.
    assert referee.sees("Cy's Poison +1")


async def test_the_running_change_adds_up_from_any_screen_and_then_goes(site, monkeypatch):
    monkeypatch.setattr(panel, "CHANGE_SECONDS", 60)
    code, referee = await table(site)
    await referee.tap("Ana's Life −1", "Ana's Life −1")
    await site.play(code, {"do": "count", "player": "Ana", "by": -5})
    await referee.wire.until("Ana, Life 13, −7")
    for name in "CHANGE_SECONDS", "FADE_SECONDS", "RETURN_SECONDS":
        monkeypatch.setattr(panel, name, 0.02)
    await referee.tap("Ana's Life +1", "Show Ben's Poison")
    await referee.wire.until("'Ana, Life 14'")
    await referee.wire.until("Ben, Poison 0")
    async with asyncio.timeout(30):
        while not referee.sees("Ben, Life 20"):
            await settled(site, [referee.wire])
    monkeypatch.setattr(panel, "CHANGE_SECONDS", 60)
    await referee.tap("Ana's Life +1")
    assert referee.sees("Ana, Life 15, +1")


async def test_poison_puts_a_player_out_and_a_slip_is_taken_back(site, monkeypatch):
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)
    code, referee = await table(site)
    await referee.tap("Show Di's Poison", *["Di's Poison +1"] * 3)
    assert referee.sees("Di is out. Life 20, Poison 3") and not referee.sees("Di's Poison +1")
    await referee.tap("'All'", "Ana, 20, chosen", "'−5'", "Another amount", "'Minus'", "'2'", "'Done'", "'Close'")
    assert await held(site, code) == [20, 13, 13, 20]
    await referee.tap("Undo ", "Bring Di back")
    assert (await held(site, code), await held(site, code, "Poison")) == ([20, 15, 15, 20], [0, 0, 0, 2])
    assert [seated.deaths for seated in (await site.room.table(code)).game.players.values()] == [0] * 4


async def test_the_rest_of_the_table_is_in_reach_and_the_seating_is_remembered(site, monkeypatch):
    def turns(referee):
        return [each.get("quarter_turns", 0) for each in controls(referee.wire.page) if each["_c"] == "RotatedBox"]

    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)
    code, referee = await table(site, real_chance=True, turn_marker=True)
    assert turns(referee) == [1, 1, 3, 3]
    await referee.tap("'Die'", "'4'", "End Ana's turn", "'More'", "Change the seating", "Seating 2")
    await referee.tap("Move everyone one seat on", "'Done'", "'More'", "Show the whole table")
    assert referee.sees("Sealed box") and turns(referee) == []
    await referee.tap("Fill the screen again")
    assert referee.sees("Ben, Life 20, turn") and (await site.view(code, site.key)).json()["draw"]["value"] == 4
    await referee.tap("Cy's Life +1", "'More'", "End the game", "End with this result")
    assert referee.sees("Cy wins")
    # Ben starts the rematch, and nobody has changed seats.
    await referee.tap("Rematch")
    await referee.wire.until("Ben, Life 20, turn")
    await settled(site, [referee.wire])
    halves = [node["label"] for node, _ in tappables(referee.wire.page) if node.get("label", "").endswith("+1")]
    assert (halves, turns(referee)) == ([f"{name}'s Life +1" for name in ("Di", "Ana", "Ben", "Cy")], [0, 1, 2, 3])


async def test_a_set_ups_deal_is_offered_between_the_panels(site, monkeypatch):
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)
    code, referee = await table(site, deal={"ring": True}, managerless=True)
    await referee.tap("'Secrets'", "Deal ")
    assert (await site.view(code, site.key)).json()["dealt"] == "ring"


async def test_a_latecomer_is_asked_about_over_the_panels_and_gets_one(site, monkeypatch):
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)
    night = await night_with(site, *FOUR)
    _, referee = await table(site)
    await nights.join(site, night.code, "Eli")
    await referee.wire.until("Eli has arrived")
    assert referee.sees("Ana's Life +1")
    await referee.tap("Deal them in")
    await referee.wire.until("Eli, Life 20")


async def test_a_crowd_no_counters_or_a_question_get_the_usual_table_and_one_player_a_panel(site):
    async def has_panels(referee):
        await settled(site, [referee.wire])
        assert referee.sees("Ana")
        return referee.sees("RotatedBox")

    assert not await has_panels((await table(site, counters=[]))[1])
    assert await has_panels((await table(site, ["Ana"]))[1])
    await site.room.database.write(settings.keep, "seatings", "6", [99, "nonsense"])
    code, referee = await table(site, [*FOUR, "Eli", "Flo", "Gus"])
    assert not await has_panels(referee)
    for move, expected in (
        ({"do": "leave", "player": "Gus"}, True),
        ({"do": "ask"}, False),
        ({"do": "cancel-box"}, True),
    ):
        await site.play(code, move)
        assert await has_panels(referee) == expected
