import asyncio
import json
import sqlite3
import subprocess
import sys

import pytest
from websockets.exceptions import InvalidStatus

from companion.engine.script import Run
from companion.games import GAMES
from companion.tables import guesses, viewing
from companion.tables.guesses import Allowance, Rate, TooMany
from companion.web import limits
from tests.contract.bots import NAMES as TWELVE
from tests.servers import ROOT
from tests.web.hosting import NAMES, bearer, closed_with, eventually, heard, order

pytestmark = pytest.mark.anyio

CHALLENGE = {"do": "challenge", "target": "Ben"}
ONE_MORE = {"do": "adjust", "player": "Ana", "figure": "kills", "by": 1}


def refused(reply, status):
    assert (reply.status_code, list(reply.json())) == (status, ["detail"]), reply.text
    assert len(reply.json()["detail"].splitlines()) == 1
    return reply.json()["detail"]


async def test_a_table_plays_as_a_script_does(site):
    code, tokens = await site.start()
    run = Run(GAMES, {"game": "basic", "players": NAMES})
    assert list(tokens) == NAMES
    for move in (CHALLENGE, {"do": "throw", "levels": [5, 3]}, {"do": "undo"}):
        run.make(move)
        assert await site.play(code, move) == run.game.view("referee")
    assert (await site.view(code.lower())).json() == run.game.view("table")


async def test_a_wrong_or_missing_key_gets_401(site):
    (code, _), (_, others) = await site.start(), await site.start()
    for token in (None, "wrong", others["Ana"]):
        reply = await site.move(code, CHALLENGE, token)
        refused(reply, 401)
        assert reply.headers["WWW-Authenticate"] == "Bearer"
    for header in (b"Bearer wrong", b"Bearer", b"Basic abc", b"Bearer \xff\xfe"):
        refused(await site.http.get(f"/api/tables/{code}", headers={"Authorization": header}), 401)
        refused(await site.http.post("/api/tables", json={}, headers={"Authorization": header}), 401)
    refused(await site.http.post("/api/tables", json={}), 401)
    assert await closed_with(await site.live(code, "wrong")) == 4401
    assert await closed_with(await site.live(code, "")) == 4401


async def test_a_seat_makes_only_its_own_moves(site):
    code, tokens = await site.start("suburban-assassin")
    ana = tokens["Ana"]
    for move in (order("Ben"), {"do": "lock"}, {"do": "undo"}, ONE_MORE):
        refused(await site.move(code, move, ana), 403)
    refused(await site.http.post("/api/tables", json={}, headers=bearer(ana)), 403)
    assert (await site.move(code, order("Ana", "defend"), ana)).json()["players"]["Ben"]["kills"] is None
    await site.play(code, {"do": "lock"})
    refused(await site.move(code, {"do": "spin", "by": "Ana", "value": 3}, ana), 403)
    assert (await site.move(code, {"do": "spin", "by": "Ana"}, ana)).json()["phase"] == "moving"


async def test_an_unknown_code_gets_404(site):
    for token in (None, site.key):
        assert "NOPE" in refused(await site.view("nope", token), 404)
    refused(await site.move("%00%0a☃", CHALLENGE), 404)
    assert await closed_with(await site.live("☃" * 80)) == 4404


async def test_what_is_refused_changes_nothing(site):
    code, _ = await site.start("true-killer")
    before = (await site.view(code)).json()
    refused(await site.move(code, {"do": "challenge", "target": "Ana"}), 409)
    refused(await site.move(code, {"do": "undo"}), 409)
    deep = b'{"do":"undo","a":' + b"[" * limits.NESTING + b"]" * limits.NESTING + b"}"
    bodies = [b"", b"{", b"[]", b'{"do":"fly"}', b'{"do":"challenge"}', b"\xff", b'{"do":"\\ud800"}', b"[" * 99_999]
    for body in (*bodies, deep):
        reply = await site.http.post(f"/api/tables/{code}/moves", content=body, headers=bearer(site.key))
        assert ("nested" in refused(reply, 422)) == (body == deep)
    refused(await site.move(code, CHALLENGE, key="k" * (limits.IDEMPOTENCY_KEY_LENGTH + 1)), 422)
    refused(await site.move(code, {"do": "undo", "padding": " " * limits.BODY_BYTES}), 413)
    refused(await site.http.put(f"/api/tables/{code}"), 405)
    assert (await site.view(code)).json() == before


@pytest.mark.parametrize(
    ("setup", "status"),
    [({"game": "chess", "players": NAMES}, 422), ({"game": "basic", "players": ["Sam", "SAM"]}, 409)],
)
async def test_a_bad_set_up_is_refused(site, setup, status):
    refused(await site.http.post("/api/tables", json=setup, headers=bearer(site.key)), status)


async def test_a_move_that_cannot_be_saved_gets_503_and_is_shown_to_nobody(site, database):
    code, _ = await site.start()
    socket = await site.live(code)
    before = await heard(socket)
    with database._writer.connect() as connection:
        connection.connection.cursor().execute("PRAGMA busy_timeout = 10")
    other = sqlite3.connect(database.path, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    assert "locked" in refused(await site.move(code, CHALLENGE, key="once"), 503)
    other.close()
    assert (await site.view(code)).json() == before
    assert (await site.move(code, CHALLENGE, key="once")).json() == await heard(socket) != before


async def test_an_idempotency_key_makes_a_move_once_for_its_caller(site):
    code, tokens = await site.start()
    replies = await asyncio.gather(*(site.move(code, ONE_MORE, key="same") for _ in range(5)))
    assert [reply.json()["players"]["Ana"]["kills"] for reply in replies] == [1] * 5
    refused(await site.move(code, CHALLENGE, key="same"), 422)
    assert (await site.move(code, CHALLENGE, tokens["Ana"], key="same")).status_code == 200


async def test_a_socket_gets_each_view_in_order_and_none_twice(site):
    code, tokens = await site.start()
    sockets = [await site.live(code, token) for token in (None, site.key, tokens["Ben"])]
    for socket in sockets:
        assert await heard(socket) == (await site.view(code)).json()
    await site.move(code, {"do": "undo"})
    await asyncio.gather(*(site.move(code, ONE_MORE) for _ in range(10)))
    for socket in sockets:
        assert [(await heard(socket))["players"]["Ana"]["kills"] for _ in range(10)] == list(range(1, 11))


async def test_twelve_orders_in_one_instant_all_count(site):
    code, tokens = await site.start("suburban-assassin", TWELVE)
    replies = await asyncio.gather(*(site.move(code, order(name, "defend"), tokens[name]) for name in TWELVE))
    assert [reply.status_code for reply in replies] == [200] * 12
    assert [figures["handed_in"] for figures in (await site.view(code)).json()["players"].values()] == [True] * 12


async def test_a_token_takes_its_seat_and_its_socket_is_presence(site, room):
    code, tokens = await site.start()
    table = await room.table(code)
    assert viewing.presence(table, "p1") == "free"
    await site.view(code, tokens["Ana"])
    assert viewing.presence(table, "p1") == "offline"
    socket = await site.live(code, tokens["Ana"])
    await heard(socket)
    assert viewing.presence(table, "p1") == "connected"
    await socket.close()
    await eventually(lambda: viewing.presence(table, "p1") == "offline")


@pytest.mark.parametrize(
    ("frame", "code"),
    [("hello", 4422), ("{}", 4422), ('{"token":7}', 4422), (b"{}", 4422), (" " * (limits.FRAME_BYTES + 1), 4413)],
    ids=["not JSON", "no token", "a number", "binary", "too large"],
)
async def test_a_bad_greeting_closes_the_socket(site, frame, code):
    socket = await site.socket(f"/api/tables/{(await site.start())[0]}/live")
    await socket.send(frame)
    assert await closed_with(socket) == code


async def test_a_socket_that_never_greets_is_closed(site, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.05)
    assert await closed_with(await site.socket("/seat/live")) == 4408


async def test_sockets_check_their_origin(site):
    code, _ = await site.start()
    assert (await heard(await site.live(code, origin=site.url)))["game"] == "basic"
    for path in (f"/api/tables/{code}/live", "/seat/live"):
        with pytest.raises(InvalidStatus, match="403"):
            await site.socket(path, origin="http://elsewhere.invalid")


async def test_one_address_has_only_so_many_sockets(site, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 2)
    code, _ = await site.start()
    first, _ = await site.live(code), await site.live(code)
    assert await closed_with(await site.socket(f"/api/tables/{code}/live")) == 4429
    await first.close()
    await eventually(lambda: site.app.state.quotas.sockets.total() == 1)
    assert (await heard(await site.live(code)))["game"] == "basic"


async def test_guessing_codes_is_limited_and_locks_out_nobody_who_belongs(site, monkeypatch):
    monkeypatch.setattr(guesses, "WRONG_CODES", Rate(5, 0.001))
    (watched, _), (code, tokens) = await site.start(), await site.start()
    await site.view(watched)
    replies = await asyncio.gather(*(site.view(f"NO{guess}") for guess in range(20)))
    assert sorted(reply.status_code for reply in replies) == [404] * 5 + [429] * 15
    for token in (None, "wrong"):
        reply = await site.view(code, token)
        refused(reply, 429)
        assert int(reply.headers["Retry-After"]) > 0
    assert (await site.http.get(f"/join/{code}")).status_code == 429
    assert await closed_with(await site.live(code)) == 4429
    for allowed in (site.view(watched), site.view(code, site.key), site.view(code, tokens["Ana"])):
        assert (await allowed).status_code == 200
    assert (await site.http.get(f"/seat/{tokens['Ana']}")).status_code == 200
    assert (await site.http.get(f"/join/{code}")).headers["Location"] == f"/seat/{tokens['Ana']}"


async def test_guessing_keys_and_tokens_is_limited(site, monkeypatch):
    monkeypatch.setattr(guesses, "WRONG_SECRETS", Rate(3, 0.001))
    code, tokens = await site.start()
    for status in (401, 429):
        assert (await site.view(code, "wrong")).status_code == status
        assert (await site.http.get("/seat/wrong")).status_code == status
        assert (await site.http.post("/api/tables", json={}, headers=bearer("wrong"))).status_code == status
    assert (await site.move(code, CHALLENGE, tokens["Ana"])).status_code == 200
    await site.start()


async def test_a_flood_from_one_caller_stops_nobody_else(site):
    code, tokens = await site.start()
    quotas = site.app.state.quotas
    spent = Allowance(Rate(0, 0.001), "Too many requests.")
    quotas.per_address = lambda _: spent
    quotas.per_seat = lambda token: (
        spent if token == tokens["Ana"] else Allowance(limits.PER_SEAT, "Too many requests.")
    )
    statuses = [(await site.view(code, token)).status_code for token in (None, tokens["Ana"], tokens["Ben"], site.key)]
    assert statuses == [429, 429, 200, 200]


def test_an_allowance_comes_back_but_does_not_pile_up():
    now = 0
    allowance = Allowance(Rate(2, 0.5), "Too many tries.", lambda: now)
    for now in (0, 1000):  # noqa: B007
        allowance.spend()
        allowance.spend()
        with pytest.raises(TooMany, match="Try again in 2 seconds"):
            allowance.spend()


def test_the_server_needs_no_compiled_extras_and_describes_itself_only_when_asked(tmp_path):
    program = f"""
import asyncio, json, pathlib, sys
sys.modules.update(dict.fromkeys(["flet_web", "uvloop", "httptools", "websockets"]))
import httpx
from companion.storage.database import Database
from companion.tables.room import Room
from companion.web import openapi, server
app = server.create_server(Room(Database(pathlib.Path({str(tmp_path / "games.db")!r}))))
built = openapi.description.cache_info().currsize
client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
paths = "/join", "/phone/art/coin.svg", "/openapi.json", "/docs"
print(json.dumps([built, *(asyncio.run(client.get(path)).status_code for path in paths)]))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert json.loads(run.stdout or "null") == [0, 200, 200, 200, 404], run.stderr
