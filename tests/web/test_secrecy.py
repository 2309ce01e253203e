"""Two games that differ only in one player's secret, and come out the same in public, look the same to the rest."""

import asyncio
import json
import random
import re

import pytest

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.script import Run
from companion.games import GAMES
from tests.contract.bots import random_move
from tests.storage.nights import room_at
from tests.web.hosting import bearer, hosting, order
from tests.web.nights import begin, join

pytestmark = pytest.mark.anyio

SEED = b"the same for both"
NAMES = ["Ana", "Ben", "Cy", "Di"]
KEEPER = "Ben"


async def overheard(site, setup, moves):
    """All that each viewer is sent or can fetch: (frames of the API, frames of the seat page and the TV, pages)."""
    code, tokens = await site.start(setup["game"], setup["players"], **setup["options"])
    viewers = {**tokens, "table": None, "referee": site.key}
    sockets, first = {}, {}
    for viewer, token in viewers.items():
        sockets[viewer, "api"] = await site.live(code, token)
        await sockets[viewer, "api"].recv()
    for name, token in tokens.items():
        page = await site.seat(token)
        sockets[name, "seat"], first[name, "seat"] = page.socket, [*map(json.dumps, page.frames)]
    sockets["table", "tv"] = (await site.tv(f"/tv/{code}")).socket

    async def gathered(socket):
        return [frame async for frame in socket]

    listening = {place: asyncio.create_task(gathered(socket)) for place, socket in sockets.items()}
    for move in moves:
        # Without a manager, revenge is taken from the player's own seat alone.
        made = await site.move(code, move, tokens[move["player"]] if move["do"] == "return" else site.key)
        assert made.status_code == 200, (move, made.text)
    sent = {}
    for viewer, token in viewers.items():
        paths = [
            f"/api/tables/{code}",
            *(f"/seat/{token}{to}" for to in ("", "/log", "/players", "/rules") if viewer in tokens),
        ]
        sent[viewer, "pages"] = [(await site.http.get(path, headers=bearer(token))).text for path in paths]
    sent["table", "tv page"] = [(await site.http.get(f"/tv/{code}")).text]
    for place, socket in sockets.items():
        await (await socket.ping())
        await socket.close()
        sent[place] = [*first.get(place, ()), *await listening[place]]
    assert all(sent.values())
    clocks = r'<time>\d\d:\d\d</time>|(?<=data-deadline=)[\\"\d.]+|(?<="now": )[\d.]+'
    plain = lambda text: re.sub(clocks, "", text.replace(code, "CODE"))  # noqa: E731
    return {place: [*map(plain, texts)] for place, texts in sent.items()}


def signals(frames):
    """What a phone gives away across the table: its shows, and the calls and alerts that make it sound and vibrate."""
    lines, found, before = [], [], []
    for frame in (json.loads(text.replace(', "now": }', "}")) for text in frames):
        for start, count, added in frame["edits"]:
            lines[start : start + count] = added
        now = re.findall(r'data-key="([^"#]*)[^>]* data-calls|class="(alert)"', "\n".join(lines))
        found += [*frame.get("show", []), *(each for each in now if each not in before)]
        before = now
    return found


@pytest.fixture
def look_alike(site, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(SEED))

    async def compare(setup, one, other):
        first, second = await overheard(site, setup, one), await overheard(site, setup, other)
        knowing = {KEEPER} if setup["options"].get("managerless") else {KEEPER, "referee"}
        for place in first:
            if place[0] not in knowing:
                assert first[place] == second[place], place
        if setup["game"] == "suburban-assassin":
            assert signals(first[KEEPER, "seat"]) == signals(second[KEEPER, "seat"]) != []
        # Or the comparison above could not have failed.
        assert any(first[KEEPER, way] != second[KEEPER, way] for way in ("api", "seat", "pages"))

    return compare


def outcome(game):
    """What the rules let others learn: who lies dead and by whose hand, and where the game stands."""
    return game.over, game.round, game.phase, [(seated.dead, seated.killer) for seated in game.players.values()]


def suburban_twins(setup, rng):
    """Random play in which the keeper's orders differ, for as long as that comes to the same."""
    runs, scripts = [Run(GAMES, setup, SEED) for _ in range(2)], ([], [])
    while len(scripts[0]) < 30:
        move = twin = random_move(runs[0].game, rng)[3]
        # A pawn's spin comes from no seed.
        if move["do"] == "free-spin":
            continue
        if move["do"] == "order" and move["player"] == KEEPER:
            twin = rng.choice([order(KEEPER), order(KEEPER, "defend"), order(KEEPER, "kill", rng.choice(NAMES))])
        try:
            runs[0].make(move)
            runs[1].make(twin)
        except Refusal:
            break
        if outcome(runs[0].game) != outcome(runs[1].game) or runs[0].game.in_finale:
            break
        scripts[0].append(move)
        scripts[1].append(twin)
    return scripts


@pytest.mark.parametrize("seed", range(4))
async def test_suburban_orders(look_alike, seed):
    rng = random.Random(seed)
    options = {"guided": True, "managerless": bool(seed % 2)}
    setup = {"game": "suburban-assassin", "players": NAMES, "options": options}
    for _ in range(500):
        one, other = suburban_twins(setup, rng)
        if len(one) >= 20 and one != other and any(move["do"] == "moved" for move in one):
            return await look_alike(setup, one, other)
    pytest.fail("No two such games were found.")


async def test_how_many_secret_moves_were_made_does_not_show(look_alike):
    setup = {"game": "suburban-assassin", "players": NAMES, "options": {}}
    rest = [order("Ana", "kill", "Cy"), {"do": "lock"}]
    last = [{"do": "spin", "by": "Ana", "value": 3}, {"do": "land", "player": "Ana"}]
    failed = [order(KEEPER, "defend"), order(KEEPER, "kill", "Di"), *rest, {"do": "spin", "by": KEEPER, "value": 2}]
    await look_alike(setup, [order(KEEPER), *rest, *last], [*failed, *last])


async def test_a_guest_who_sits_the_game_out_learns_no_order(tmp_path, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(SEED))
    heard = []
    for action in ("nothing", "defend"):
        async with room_at(tmp_path / f"{action}.db") as room, hosting(room) as site:
            token = await join(site, night := await begin(site), "Eve")
            code, _ = await site.start("suburban-assassin", NAMES, guided=True)
            eve = await site.seat(token)
            await site.play(code, order(KEEPER, action), {"do": "lock"})
            await eve.until("A quiet night")
            pages = [(await site.http.get(f"/seat/{token}/{to}")).text for to in ("log", "players")]
            heard.append(re.sub(rf"{code}|{night}|<time>.*?</time>", "", json.dumps([eve.frames, pages])))
    assert heard[0] == heard[1] and "Night falls" in heard[0]


@pytest.mark.parametrize("seed", range(3))
async def test_sealed_answers(look_alike, seed):
    rng = random.Random(seed)
    takes, values = [("text", ["red", "a longer answer"]), ("number", [3, 1000]), ("player", ["Ana", "Di"])][seed]
    opens = "referee" if seed == 0 else rng.choice(["together", "tally"])
    setup = {"game": "open-table", "players": NAMES, "options": {"managerless": opens != "referee"}}
    # A box that would open to all is left one answer short.
    answering = rng.sample(NAMES, 4) if opens == "referee" else rng.sample(["Ana", KEEPER, "Cy"], 3)
    scripts = [[{"do": "ask", "takes": takes, "opens": opens}] for _ in values]
    for name in answering:
        between = rng.choice([{"do": "roll", "by": name}, {"do": "count", "player": name, "by": 5}])
        for script, secret in zip(scripts, values, strict=True):
            script += [between, {"do": "hand-in", "by": name, takes: secret if name == KEEPER else values[0]}]
    await look_alike(setup, *scripts)
