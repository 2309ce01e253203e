"""What Flet's socket carries, whatever the screen makes of it."""

import asyncio
import random
import re

import pytest

from companion.app.guard import FAULT
from companion.engine.prompts import SETTLE_SECONDS
from companion.games import GAMES
from companion.storage.records import lobby
from companion.tables import seats
from companion.tables.table import Table
from tests.app.wire import Wire, opened, settled
from tests.contract.bots import random_setup
from tests.storage.nights import finish, play_on
from tests.web.hosting import eventually, order
from tests.web.test_secrecy import NAMES, suburban_twins

pytestmark = pytest.mark.anyio


async def overheard(site, setup, moves, pauses):
    code, _ = await site.start(setup["game"], NAMES, **setup["options"])
    wires = [await opened(site, f"/table/{code}", key=site.key)]
    for wire in wires:
        await wire.until("Ana")
    await settled(site, wires)
    for wire in wires:
        wire.patches.clear()
    for move in moves:
        await site.play(code, move)
        await settled(site, wires)
        while pauses:
            pauses.pop().set()
            await settled(site, wires)
    # Control ids come from one counter for all pages, and log entries carry the time.
    clocks_and_ids = r"'(_i|id)': \d+|\d{4}-\d\d-\d\dT[\d:.+-]+|\d\d:\d\d"
    return [[re.sub(clocks_and_ids, "", repr(patch)) for patch in wire.patches] for wire in wires]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
async def test_a_secret_changes_nothing_sent_to_a_referee_who_is_not_peeking(site, seed, monkeypatch):
    # A show goes on as soon as each step has been sent, and no clock ticks meanwhile.
    pauses = []

    def pause(*_):
        pauses.append(asyncio.Event())
        return pauses[-1].wait()

    monkeypatch.setattr("companion.app.table.live._pause", pause)
    monkeypatch.setattr("companion.app.screens.table.Countdown", lambda _: None)
    rng = random.Random(seed)
    setup = {"game": "suburban-assassin", "players": NAMES, "options": {"guided": True, "managerless": bool(seed)}}
    twins = (suburban_twins(setup, rng) for _ in range(500))
    one, other = next(pair for pair in twins if len(pair[0]) >= 20 and pair[0] != pair[1])
    first, second = await overheard(site, setup, one, pauses), await overheard(site, setup, other, pauses)
    assert all(len(patches) > 10 and "Night falls" in "".join(patches) for patches in first)
    assert first == second


async def test_an_announcement_is_said_once_and_not_again_when_an_undo_returns_to_its_round(site):
    code, tokens = await site.start("suburban-assassin", ["Ana", "Ben"])
    await site.view(code, tokens["Ana"])
    await site.play(code, {"do": "lock"}, {"do": "land", "player": "Ana"}, {"do": "land", "player": "Ben"})
    wire = await (await opened(site, f"/table/{code}", key=site.key, width=360)).until("Ana")
    await site.play(code, {"do": "undo"})
    await wire.until("Ben, spin and move")
    await site.view(code, tokens["Ben"])
    await wire.until("Ben has joined by phone")
    assert "Ana has joined" not in wire.text


async def test_without_the_key_nothing_of_a_table_is_sent(site):
    code, _ = await site.start("suburban-assassin")
    await site.play(code, order("Ana", "kill", "Ben"))
    for route in ("/", f"/table/{code}", f"/table/{code}?key=wrong", "/new/basic"):
        wire = await (await opened(site, route, key="stale")).until("need the key")
        await settled(site, [wire])
        assert "Ana" not in wire.text


async def test_a_fault_in_a_handler_or_a_render_is_told_plainly_and_the_page_lives_on(site, monkeypatch, caplog):
    code, _ = await site.start("basic")
    wire = await opened(site, f"/table/{code}", key=site.key)
    with monkeypatch.context() as broken:
        broken.setattr(Table, "play", lambda *_: 1 / 0)
        await wire.tap("Ben, 6 cards")
        await wire.until(str(FAULT))
    await site.play(code, {"do": "challenge", "target": "Ben"})
    await wire.until("Who threw higher?")

    monkeypatch.setattr(lobby, "recent", lambda *_: [None])
    home = await (await opened(site, "/", key=site.key)).until(str(FAULT))
    assert "Traceback" not in wire.text + home.text
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError, AttributeError]


@pytest.mark.parametrize("game_id", GAMES)
async def test_every_board_can_be_drawn_wherever_random_play_and_corrections_lead(site, room, game_id, caplog):
    rng = random.Random(game_id)
    table = await room.start(random_setup(game_id, rng))
    phone = await Wire.open(await site.socket("/ws"), f"/table/{table.code}", 360, 740, key=site.key)
    wires = [await phone.until("Ana")]
    for _ in range(25):
        await play_on(table, rng, 1, slips=0.2)
        await asyncio.sleep(0.001)
    await finish(table)
    await phone.until("Rematch")
    await settled(site, wires)
    assert [record.exc_info for record in caplog.records if record.exc_info] == []


async def test_the_referee_is_told_that_a_phone_asks_for_a_held_seat_and_gives_it_to_the_latest(site, room):
    code, tokens = await site.start()
    table = await room.table(code)
    await seats.take(table, "p1")
    tickets = [await seats.claim(table, "p1", even_if_taken=True) for _ in range(2)]
    referee = await (await opened(site, f"/table/{code}", key=site.key)).until("holds it is offline")
    await asyncio.sleep(SETTLE_SECONDS)
    await referee.tap("Let it in")
    await eventually(lambda: not table.seat_requests)
    assert [seats.granted(table, ticket) for ticket in tickets] == [None, seats.token_of(table, "p1")]
    assert seats.token_of(table, "p1") != tokens["Ana"]
