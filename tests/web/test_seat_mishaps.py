"""What careless guests, a referee's undo and a poor network do to a seat."""

import json
import re

import pytest

from companion.engine.model import REFEREE, TABLE
from companion.engine.prompts import SETTLE_SECONDS
from companion.storage.records import history
from companion.tables import seats, viewing
from companion.tables.room import Room
from companion.web import following, limits
from tests.web.crowds import Crowd
from tests.web.hosting import NAMES, closed_with, eventually, order
from tests.web.test_seats import SUBURBS, pick

pytestmark = pytest.mark.anyio

UNDO, LOCK = {"do": "undo"}, {"do": "lock"}


async def change(room, how, code):
    await room.refresh(await room.database.write(how, code))


async def test_a_player_whose_change_of_order_goes_with_an_undo_is_told_and_nobody_else(site, room):
    code, tokens = await site.start(SUBURBS, [*NAMES, "Fay"])
    table, ana = await room.table(code), await site.seat(tokens["Ana"])
    await ana.tap(order("Ana", "defend"))
    await site.play(code, order("Fay"))
    await ana.tap(order("Ana", "kill", "Ben"))

    async def warned_after(do):
        await table.play(REFEREE, {"do": do}, getattr(viewing.scene(table, REFEREE), do).id)
        restarted = await Room(room.database).table(code)
        return [viewer for viewer in (REFEREE, TABLE, *table.game.players) if viewing.scene(restarted, viewer).warning]

    assert [await warned_after(do) for do in ("undo", "redo", "undo")] == [["p1"], [], ["p1"]]
    await site.play(code, order("Ben"))
    await ana.until("2 of 4 orders in")
    await ana.caught_up()
    assert "undo took back your last secret choice" in ana.text
    await ana.tap(order("Ana", "kill", "Ben"), ana.question("order"))
    assert not viewing.scene(table, "p1").warning


async def test_an_order_that_arrives_after_its_round_is_too_late(site):
    code, tokens = await site.start(SUBURBS)
    ana = await site.seat(tokens["Ana"])
    question, late = ana.question("order"), {"refusal": "Too late: the round was over, so your order did not count."}
    await site.play(code, LOCK)
    assert await ana.tap(order("Ana", "defend"), question, round=1) == late
    assert (await site.play(code, *({"do": "land", "player": name} for name in NAMES)))["round"] == 2
    assert await ana.tap(order("Ana", "defend"), question, round=1) == late


async def test_a_phone_that_asks_twice_has_one_request_and_gets_its_seat_from_any_page(site, room):
    code, tokens = await site.start(SUBURBS)
    await site.play(code, order("Ben"))
    table, phone = await room.table(code), site.browser()
    waits = [await pick(phone, code, player) for player in ("p3", "p1", "p1")]
    (request,) = viewing.scene(table, REFEREE).seat_requests
    await room.admit(table, request.id)
    for url in (waits[1].url, waits[2].url, f"/join/{code}?buttons"):
        assert (await phone.get(url)).headers["Location"] == f"/seat/{tokens['Ana']}"


async def test_a_returning_player_asks_for_a_taken_seat_and_only_the_referee_can_give_it(site, room):
    code, tokens = await site.start(SUBURBS)
    table, held = await room.table(code), await site.seat(tokens["Ana"])
    scanner, browser = site.browser(), site.browser()
    assert 'name="taken" value="p1"' in (await browser.get(f"/join/{code}?buttons")).text
    waits = [
        await each.post(f"/join/{code}", data={"taken": "p1"}, follow_redirects=True) for each in (scanner, browser)
    ]
    assert [wait.status_code for wait in waits] == [202, 202] and "Another phone holds" in waits[1].text
    assert seats.token_of(table, "p1") == tokens["Ana"]
    await room.admit(table, viewing.scene(table, REFEREE).seat_requests[-1].id)
    assert await closed_with(held.socket) == 4401
    assert "Ana&#39;s seat" in (await browser.get(waits[1].url, follow_redirects=True)).text
    assert (await scanner.get(waits[0].url)).status_code == 409 and not table.seat_requests


async def test_undoing_back_to_the_start_reopens_free_seating(site):
    code, tokens = await site.start(SUBURBS)
    await site.play(code, order("Ben"), UNDO)
    assert (await pick(site.browser(), code, "p1")).url.path == f"/seat/{tokens['Ana']}"


async def test_a_wrong_seat_can_be_left_and_the_table_is_told(site, room):
    code, tokens = await site.start(SUBURBS)
    phone, cy = site.browser(), await site.seat(tokens["Cy"])
    wrong = (await pick(phone, code, "p2")).url.path
    assert (await phone.post(f"{wrong}/leave")).status_code == 204
    await cy.until("The phone in Ben's seat has left it.")
    assert (await phone.get(wrong)).status_code == 401
    assert (await pick(phone, code, "p1")).url.path == f"/seat/{tokens['Ana']}"
    assert seats.free_seats(await room.table(code)) == ["p2"]


async def test_the_phones_of_a_deleted_game_wait_for_it_to_come_back_or_for_the_next(site, room):
    code, tokens = await site.start(SUBURBS)
    ana, page = await site.seat(tokens["Ana"]), f"/seat/{tokens['Ana']}"
    await change(room, history.delete_game, code)
    assert await closed_with(ana.socket) == 4404
    waiting = await site.http.get(page)
    assert f'data-waits-while="{waiting.status_code}"' in waiting.text and "has deleted this game" in waiting.text
    await change(room, history.undelete_game, code)
    assert (await site.seat(tokens["Ana"])).code == code
    await change(room, history.delete_game, code)
    await room.gather(following := await room.start({"game": "basic", "players": NAMES}))
    assert (await site.seat(tokens["Ana"])).code == following.code


async def test_phones_that_fell_back_to_an_earlier_game_return_when_the_deletion_is_undone(site, room):
    _, tokens = await site.start(SUBURBS)
    ana, second = await site.seat(tokens["Ana"]), await room.start({"game": SUBURBS, "players": ["Di", "Ana"]})
    await room.gather(second)
    await ana.until("Kill Di")
    await change(room, history.delete_game, second.code)
    await ana.until("Kill Cy")
    await change(room, history.undelete_game, second.code)
    await ana.until("Kill Di")


async def test_a_coin_that_repeats_its_face_reaches_the_tv_but_no_view_is_sent_twice(site, room):
    code, _ = await site.start("open-table")
    table, program, flip = await room.table(code), await site.live(code), {"do": "flip", "value": "life"}
    await program.recv()
    with table.watch(lambda: viewing.scene(table, TABLE)) as feed:
        await site.play(code, flip, flip, flip)
        assert feed.behind == 4
    last = await site.play(code, {"do": "count", "player": "Ana", "by": 1})
    assert [json.loads(await program.recv()) == last for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("game", "moves", "risky"),
    [
        ("munchkin", [], "die"),
        (SUBURBS, [LOCK], "retire"),
        ("blind-bastard", [{"do": "challenge", "target": "Ben"}, {"do": "wager", "cards": 1}], "concede"),
    ],
)
async def test_a_phone_confirms_what_its_player_cannot_undo(site, game, moves, risky):
    code, tokens = await site.start(game, **({"deck": 54} if game == "blind-bastard" else {}))
    if moves:
        await site.play(code, *moves)
    taps = map(json.loads, re.findall(r"data-tap='(.*?)'", (await site.seat(tokens["Ana"])).html))
    assert {bool(tap["confirm"]) for tap in taps if tap["move"]["do"] == risky} == {True}


async def test_the_seat_page_has_typed_money_read_by_the_server(site):
    _, tokens = await site.start()

    async def read(text, token=tokens["Ana"], **changes):
        blank = {"kind": "money", "low": 0, "high": 10**6, "fewest": 0, "most": 9, "cents": True}
        return await site.http.post(f"/seat/{token}/read", json={"text": text, **blank, **changes})

    assert (await read("1.250,50")).json() == {"value": 125_050}
    refused = [await read("1.250"), await read("0,500"), await read("1", low="none"), await read("1", "wrong")]
    assert [reply.status_code for reply in refused] == [422, 422, 422, 401]


async def test_a_seat_over_plain_requests_moves_is_refused_and_falls_silent_as_a_socket_does(site, room, monkeypatch):
    code, tokens = await site.start(SUBURBS)
    table = await room.table(code)
    wrong = (await site.http.post("/seat/polled", json={"token": "wrong"})).json()
    assert (wrong["frames"], wrong["closed"]["code"]) == ([], 4401)
    path = f"/seat/polled/{(await site.http.post('/seat/polled', json={'token': tokens['Ana']})).json()['id']}"
    await eventually(lambda: viewing.presence(table, "p1") == "connected")
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    await site.http.post(path, json={"key": "a", "code": code, "question": "", "move": order("Ana", "defend")})
    await eventually(lambda: not site.app.state.quotas.sockets)
    assert table.game.players["p1"].order.action == "defend" and viewing.presence(table, "p1") == "offline"
    assert (await site.http.get(path)).json()["closed"]["code"] == 1006


async def test_a_phone_is_sent_little_more_at_a_table_of_fifty_than_at_one_of_twelve(site, monkeypatch):
    # Batches end only when the test says, so that the count is the same on any machine.
    monkeypatch.setattr(following, "BATCH_SECONDS", 600)
    costs = []
    for size in (12, 50):
        crowd = await Crowd.at(site, size)
        await crowd.sit_down()
        await crowd.ask()
        seated = crowd.bytes
        await crowd.vote(2)
        costs.append((seated / size, (crowd.bytes - seated) / size, len(crowd.phones[0].frames)))
    assert all(many <= 2 * few for few, many in zip(*costs, strict=True)), costs


async def test_a_crowd_is_told_who_has_joined_without_waiting_for_a_move(site):
    _, tokens = await site.start("open-table", [f"Guest {number}" for number in range(13)])
    phones = [await site.seat(tokens[f"Guest {number}"]) for number in range(3)]
    await phones[0].until("Guest 2 has joined")


async def test_the_seat_page_is_light_and_is_given_the_guards_time(site):
    _, tokens = await site.start()
    page = (await site.http.get(f"/seat/{tokens['Ana']}")).text
    inside = "".join(code for _, code in re.findall(r"<(script|style)[^>]*>(.*?)</\1>", page, re.DOTALL))
    assert "SeatConnection" in inside and len(inside.encode()) <= 50_000
    assert f'data-settle-seconds="{SETTLE_SECONDS}"' in page
    awake = await site.http.get("/phone/awake.js")
    assert awake.headers["Content-Type"].startswith("text/javascript") and "window.keepAwake" in awake.text
