"""Joining, the seat page's socket, and what goes wrong with phones at real tables."""

import asyncio
import gc
import json
import random
import re
import socket
from html import unescape

import pytest
from websockets.sync.client import connect

from companion.engine.model import REFEREE
from companion.games import GAMES
from companion.help import sections
from companion.storage import settings
from companion.storage.records import roster
from companion.tables import seats, viewing
from companion.tables.feed import BACKLOG, Feed
from companion.web import limits
from companion.web.sockets import Connection
from tests.contract.bots import NAMES as TWELVE
from tests.contract.bots import random_setup
from tests.web.hosting import NAMES, bearer, closed_with, eventually, heard, order

pytestmark = pytest.mark.anyio

SUBURBS = "suburban-assassin"


async def pick(phone, code, player, **fields):
    return await phone.post(f"/join/{code}", data={"player": player, **fields}, follow_redirects=True)


async def test_a_typed_code_leads_to_a_seat_and_the_phone_is_taken_back_to_it(site):
    code, tokens = await site.start()
    phone = site.browser()
    page = await phone.get("/join", params={"code": f" {code.lower()} "}, follow_redirects=True)
    assert all(name in page.text for name in NAMES) and f'href="/tv/{code}"' in page.text
    assert not any(token in page.text for token in tokens.values())
    assert (await pick(phone, code, "p2")).url.path == f"/seat/{tokens['Ben']}"
    assert (await phone.get(f"/join/{code}")).headers["Location"] == f"/seat/{tokens['Ben']}"
    assert (await pick(phone, code, "p3")).url.path == f"/seat/{tokens['Ben']}"


async def test_bad_joins_say_why(site):
    code, _ = await site.start()
    missing = await site.http.get("/join", params={"code": '"><b>'})
    assert missing.status_code == 404 and "No table has the code" in missing.text and "<b>" not in missing.text.lower()
    assert (await pick(site.http, code, "p9")).status_code == 422
    foreign = await site.http.post(f"/join/{code}", data={"player": "p1"}, headers={"Origin": "http://other.invalid"})
    assert foreign.status_code == 403


async def test_of_two_phones_one_gets_the_seat_but_a_double_tap_keeps_it(site):
    code, tokens = await site.start()
    rivals = await asyncio.gather(*(pick(site.browser(), code, "p1", form=form) for form in "ab"))
    assert sorted(reply.status_code for reply in rivals) == [200, 409]
    twice = await asyncio.gather(*(pick(site.browser(), code, "p2", form="c") for _ in range(2)))
    assert [reply.url.path for reply in twice] == [f"/seat/{tokens['Ben']}"] * 2


async def test_once_play_has_begun_the_referee_lets_a_phone_in_or_not(site, room):
    code, tokens = await site.start(SUBURBS)
    await site.play(code, order("Ana"))
    table, phones = await room.table(code), [site.browser() for _ in range(3)]
    waits = [await pick(phone, code, "p1") for phone in phones]
    assert [(wait.status_code, tokens["Ana"] in wait.text) for wait in waits] == [(202, False)] * 3
    await phones[2].post(waits[2].url)
    first, second = viewing.scene(table, REFEREE).seat_requests
    seats.turn_away(table, first.id)
    await seats.admit(table, second.id)
    assert "has not let this phone in" in (await phones[0].get(waits[0].url)).text
    assert (await phones[1].get(waits[1].url)).headers["Location"] == f"/seat/{tokens['Ana']}"


async def test_a_seat_is_held_until_it_is_freed_which_kills_its_token_at_once(site, room):
    code, tokens = await site.start(SUBURBS)
    table, ana, phone = await room.table(code), tokens["Ana"], site.browser()
    await phone.get(f"/seat/{ana}")
    assert (await pick(site.browser(), code, "p1")).status_code == 409
    seat, live, ben = await site.seat(ana), await site.live(code, ana), await site.seat(tokens["Ben"])
    await heard(live)
    await room.free(table, "p1")
    assert (await closed_with(seat.socket), await closed_with(live)) == (4401, 4401)
    for reply in (site.move(code, order("Ana"), ana), *(phone.get(f"/seat/{ana}{to}") for to in ("", "/log"))):
        assert (await reply).status_code == 401
    await ben.until("freed Ana's seat")
    assert (await pick(phone, code, "p1")).url.path == f"/seat/{seats.token_of(table, 'p1')}" != f"/seat/{ana}"


async def test_a_move_held_back_until_its_seat_is_freed_is_refused(site, room):
    code, tokens = await site.start(SUBURBS)
    table = await room.table(code)

    async def slowly():
        yield b" "
        await eventually(lambda: table.notices)
        await room.free(table, "p1")
        yield json.dumps(order("Ana")).encode()

    reply = await site.http.post(f"/api/tables/{code}/moves", content=slowly(), headers=bearer(tokens["Ana"]))
    assert reply.status_code == 401
    assert not table.game.view(REFEREE)["players"]["Ana"]["handed_in"]


async def test_pages_are_private_and_names_stay_text(site):
    name = """<img src=x onerror='1'>"{{7*7}}"""
    code, tokens = await site.start(SUBURBS, [name, "Ben"])
    page = await site.browser().get(f"/seat/{tokens['Ben']}")
    assert (page.headers["Referrer-Policy"], page.headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    for reply in (page, await site.http.get(f"/join/{code}"), await site.http.get(f"/seat/{tokens['Ben']}/log")):
        assert "<img src=x" not in reply.text and "onerror='" not in reply.text and "{{7*7}}" in reply.text


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_has_a_seat_page_with_its_rules(site, room, game):
    about, setup = GAMES[game].about, random_setup(game, random.Random(1))
    await room.database.write(settings.keep, "settings", "mild", True)
    code, tokens = await site.start(game, setup["players"], **setup["options"])
    page, rules = [unescape((await site.http.get(f"/seat/{tokens['Ana']}{to}")).text) for to in ("", "/rules")]
    assert f"<h1>{about.titled(True)}" in page
    assert not about.mild_title or str(about.title) not in page + rules
    topic = (await room.table(code)).position.frame("p1").board.topic or sections(about)[0].heading
    assert re.findall(r"open>\s*<summary>(.*)</summary>", rules) == [topic]


async def test_a_phone_says_whose_turn_it_is_in_a_word(site):
    _, tokens = await site.start("munchkin")
    assert re.findall(r'"spoken">(\w+),[^<]*, turn<', (await site.seat(tokens["Ben"])).html) == ["Ana"]


async def test_twelve_phones_hand_in_at_once_with_no_referee_screen_open(site):
    _, tokens = await site.start(SUBURBS, TWELVE, managerless=True, guided=True)
    phones = {name: await site.seat(token) for name, token in tokens.items()}
    taps = (phone.tap(order(name, "defend"), phone.question("order")) for name, phone in phones.items())
    assert await asyncio.gather(*taps) == [{}] * 12
    for phone in phones.values():
        await phone.caught_up()
        (show,) = [frame["show"] for frame in phone.frames if "show" in frame]
        assert "Night falls" in show[0]["html"] and not any("tosses" in step for step in show)
    assert "Spin and move your pawn" in phones["Ana"].text
    assert "show" not in (await site.seat(tokens["Ana"])).frames[0]


async def test_a_retry_is_one_move_and_a_stale_tap_is_refused(site, room):
    code, tokens = await site.start(SUBURBS)
    table, ana = await room.table(code), await site.seat(tokens["Ana"])
    question = ana.question("order")
    assert await ana.tap(order("Ana", "defend"), question, key="a") == {}
    again = await site.seat(tokens["Ana"])
    assert await again.tap(order("Ana", "defend"), question, key="a") == {}
    assert "had its answer already" in (await again.tap(order("Ana"), question))["refusal"]
    assert "another player's" in (await again.tap(order("Ben")))["refusal"]
    assert table.saved.steps == 2


async def test_undo_reaches_a_phone(site):
    code, tokens = await site.start()
    cy = await site.seat(tokens["Cy"])
    before = cy.html
    await site.play(code, {"do": "challenge", "target": "Ben"})
    await cy.next()
    assert cy.html != before
    await site.play(code, {"do": "undo"})
    await cy.next()
    assert cy.html == before


async def test_a_phone_follows_its_player_into_the_next_game_and_back(site, room):
    code, tokens = await site.start(SUBURBS)
    ana, cy = await site.seat(tokens["Ana"]), await site.seat(tokens["Cy"])
    question, first = ana.question("order"), await room.table(code)
    second = await room.start({"game": SUBURBS, "players": ["Di", "Ben", "Ana"]})
    await room.gather(second)
    await ana.until("Kill Di")
    assert (viewing.presence(first, "p1"), viewing.presence(second, "p3")) == ("offline", "connected")
    assert "earlier game" in (await ana.tap(order("Ana"), question, code=code))["refusal"]
    assert await ana.tap(order("Ana"), ana.question("order")) == {}
    await cy.caught_up()
    assert cy.code == code
    await room.gather(first)
    await ana.until("Kill Cy")


async def test_the_phone_of_someone_who_joins_the_next_game_late_follows_once_it_holds_the_seat(site, room):
    _, tokens = await site.start(SUBURBS)
    cy, second = await site.seat(tokens["Cy"]), await room.start({"game": SUBURBS, "players": ["Di", "Ana"]})
    await room.gather(second)
    await cy.caught_up()
    await second.play(REFEREE, {"do": "join", "player": "Cy"})
    await room.gather(second)
    await cy.until("Kill Di")


async def test_secrets_follow_their_player_when_a_neighbour_leaves_or_names_are_swapped(site, room):
    code, tokens = await site.start(SUBURBS, [*NAMES, "Di"])
    table = await room.table(code)
    await site.play(code, order("Ben", "kill", "Di"), order("Cy", "defend"), {"do": "leave", "player": "Ana"})
    for player, name in (("p2", "Benny"), ("p3", "Ben"), ("p2", "Cy")):
        await room.refresh(await room.database.write(roster.rename, table.saved.seats[player].person_id, name))
    seen = {name: (await site.view(code, token)).json()["players"] for name, token in tokens.items()}
    orders = {name: {who: of["order"] for who, of in view.items() if of.get("order")} for name, view in seen.items()}
    assert {name: [*known] for name, known in orders.items()} == {"Ana": [], "Ben": ["Cy"], "Cy": ["Ben"], "Di": []}
    assert (orders["Ben"]["Cy"]["action"], orders["Cy"]["Ben"]["action"]) == ("kill", "defend")


async def test_a_silent_phone_is_offline_and_the_referee_enters_its_order(site, room, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.5)
    code, tokens = await site.start(SUBURBS)
    table, ana = await room.table(code), await site.seat(tokens["Ana"])
    assert await closed_with(ana.socket) == 4408
    assert viewing.scene(table, REFEREE).seats == {"p1": "offline", "p2": "free", "p3": "free"}
    assert (await site.play(code, order("Ana")))["players"]["Ana"]["handed_in"]


async def test_a_hundred_drops_and_returns_leave_nothing_behind(site, room):
    code, tokens = await site.start(SUBURBS)
    table = await room.table(code)

    def alive():
        gc.collect()
        return sum(type(thing) in (Connection, Feed) for thing in gc.get_objects())

    before, tasks = alive(), len(asyncio.all_tasks())
    for drop in range(100):
        seat, live = await site.seat(tokens["Ana"]), await site.live(code, tokens["Ana"])
        await heard(live)
        for dropped in (seat.socket, live):
            await dropped.close() if drop % 2 else dropped.transport.abort()
    await eventually(lambda: not site.app.state.quotas.sockets and len(asyncio.all_tasks()) <= tasks)
    assert viewing.presence(table, "p1") == "offline"
    await eventually(lambda: alive() <= before)
    assert len(table.notices) == 1
    back = await site.seat(tokens["Ana"])
    assert await back.tap(order("Ana"), back.question("order")) == {}


async def test_a_stalled_socket_holds_nobody_up(site, room):
    names = [f"{'ü' * 57}{number}" for number in range(50)]
    code, tokens = await site.start("open-table", names)
    table = await room.table(code)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    await asyncio.to_thread(narrow.connect, ("127.0.0.1", site.http.base_url.port))
    stalled, reader = await site.live(code, tokens[names[0]], sock=narrow, compression=None), await site.live(code)
    await heard(stalled), await heard(reader)
    stalled.transport.pause_reading()
    for _ in range(2000):
        view = await site.play(code, {"do": "count", "player": names[1], "by": 1})
        assert await heard(reader) == view
        if any(feed.behind for feed in table.watchers.feeds):
            break
    for _ in range(BACKLOG + 5):
        assert await site.play(code, {"do": "count", "player": names[1], "by": 1}) == await heard(reader)
    assert max(feed.behind for feed in table.watchers.feeds) == BACKLOG


def test_a_restart_keeps_seats_orders_and_keys(server):
    def hand_in():
        with connect(server.url.replace("http", "ws") + "/seat/live", proxy=None) as phone:
            phone.send(json.dumps({"token": table["seats"]["Ana"]}))
            html = "".join(json.loads(phone.recv(20))["edits"][0][2])
            tap.setdefault("question", re.search(r'data-question="(order[^"]*)"', html)[1])
            phone.send(json.dumps(tap))
            while "answered" not in (message := json.loads(phone.recv(20))):
                pass
            return html, message

    with server.client() as referee:
        table = referee.post("/api/tables", json={"game": SUBURBS, "players": NAMES}).json()
    tap = {"key": "once", "code": table["code"], "move": order("Ana", "kill", "Ben")}
    assert hand_in()[1] == {"answered": "once"}
    server.kill()
    server.start()
    html, answer = hand_in()
    assert "Change your order" in html and answer == {"answered": "once"}
    with server.client() as referee:
        undos = [referee.post(f"/api/tables/{table['code']}/moves", json={"do": "undo"}) for _ in range(2)]
    assert [undo.status_code for undo in undos] == [200, 409]
    assert table["seats"]["Ana"] not in server.printed
