"""The TV: who is let in, what it follows, and what it is sent. Its secrecy is in test_secrecy.py."""

import random
import re
from contextlib import suppress

import pytest

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.games import GAMES
from companion.paths import ASSETS
from companion.storage.records.history import delete_game, undelete_game
from companion.tables import guests
from companion.tables.tvs import MOST_FROM_ONE_ADDRESS
from tests.browser.crowds import LONG_NAMES
from tests.contract import bots
from tests.web import nights, test_languages
from tests.web.hosting import closed_with, eventually, order

pytestmark = pytest.mark.anyio

# A test's caller is always on this machine, so it says that it speaks for another.
ELSEWHERE = {"X-Forwarded-For": "another device"}
TOKEN = "t" * 32


def token_in(page):
    return re.search(r'data-token="([^"]*)"', page.text)[1]


def number_on(tv):
    return re.search(r'class="number">(\d{4})<', tv.html)[1]


def played(tv):
    return [step for frame in tv.frames for step in frame.get("show", ())]


async def test_another_device_learns_nothing_until_the_referee_lets_it_in_once(site, room):
    night, device = await nights.begin(site), site.browser()
    await nights.join(site, night, "Ana")
    page = await device.get("/tv", headers=ELSEWHERE)
    tv = await site.tv(token=token_in(page), additional_headers=ELSEWHERE)
    other = await site.tv(token=TOKEN, additional_headers=ELSEWHERE)
    await nights.join(site, night, "Ben")
    await tv.caught_up()
    assert not re.search(rf"{night}|\bAna\b|\bBen\b", page.text + tv.html)
    assert room.tvs.waiting == [number_on(tv), number_on(other)]

    await room.tvs.admit(number_on(tv))
    await tv.until(night)
    room.tvs.turn_away(number_on(other))
    await other.until("has not let this screen in")
    assert night not in str(other.frames)

    again = await device.get("/tv", headers=ELSEWHERE)
    assert night in again.text and token_in(again) == token_in(page)
    assert night in (await site.tv(token=token_in(page), additional_headers=ELSEWHERE)).text
    assert night not in (await site.browser().get("/tv", headers=ELSEWHERE)).text


async def test_the_host_is_let_in_unasked_but_not_under_a_borrowed_name(site, room):
    night = await nights.begin(site)
    for name, welcome in (("127.0.0.1", True), ("localhost:8550", True), ("[::1]:8550", True), ("a.test:8550", False)):
        assert (night in (await site.http.get("/tv", headers={"Host": name})).text) == welcome
    assert night in (await site.tv(token=TOKEN)).text and room.tvs.waiting == []


async def test_waiting_screens_are_few_and_leave_when_their_pages_close(site, room):
    asking = [await site.tv(token=f"{TOKEN}{n}", additional_headers=ELSEWHERE) for n in range(MOST_FROM_ONE_ADDRESS)]
    for greeting, status in ((f'"{TOKEN}"', 4409), ("null", 4401), ('"short"', 4401)):
        socket = await site.socket("/tv/live", additional_headers=ELSEWHERE)
        await socket.send(f'{{"token": {greeting}}}')
        assert await closed_with(socket) == status
    await asking[0].socket.send('{"move": {"do": "stop"}}')
    assert await closed_with(asking[0].socket) == 4422
    await asking[1].socket.close()
    await eventually(lambda: room.tvs.waiting == [number_on(asking[2])])


async def test_it_follows_a_night_from_its_lobby_to_its_podium_and_on_to_the_next(site, room):
    site.app.state.origins = lambda: [site.url]
    tv = await site.tv(token=TOKEN)
    assert "No game night has begun" in tv.text
    night = await nights.begin(site)
    await tv.until("Who is first?")
    by_code = await site.tv(f"/tv/{night.lower()}", additional_headers=ELSEWHERE)
    for name in ("Ana", "Ben"):
        await nights.join(site, night, name)
    code, _ = await site.start("basic", ["Ana", "Ben", "Cy"])
    await tv.until("2 of 3 in")
    await nights.join(site, night, "Cy")
    await tv.until(f"Join: {night}")
    assert "Scan to take your seat" not in tv.text
    await guests.set_door(room, await room.night(night), False)
    await site.play(code, {"do": "stop", "winners": ["Ben"]})
    await tv.until("Tonight's points after 1 game")
    assert "Ben wins" in played(tv)[-1]["html"] and "Join:" not in tv.text
    await nights.end(site, night)
    await tv.until("Ben takes the night")
    assert "Ben takes the night" in (await site.http.get("/tv")).text

    following = await nights.begin(site)
    await tv.until("The reigning champion is Ben.")
    await by_code.caught_up()
    assert following in tv.text and "Ben takes the night" in by_code.text and following not in str(by_code.frames)


async def test_a_table_s_code_follows_the_group_and_does_not_give_the_night_s_away(site, room):
    night = await nights.begin(site)
    code, _ = await site.start()
    tv = await site.tv(f"/tv/{code}", additional_headers=ELSEWHERE)
    for change, shown in ((delete_game, "no longer here"), (undelete_game, "Ana"), (delete_game, "no longer here")):
        await room.refresh(await room.database.write(change, code))
        await tv.until(shown)
    for newcomer in ("Newcomer", "Latecomer"):
        following, _ = await site.start("basic", ["Ana", newcomer])
        await tv.until(newcomer)
    assert f'data-path="/tv/{following}"' in tv.html and night not in str(tv.frames)
    missing = await site.http.get("/tv/0")
    assert missing.status_code == 404 and "No table has the code" in missing.text


async def test_no_moment_of_a_night_tells_what_a_later_one_will(site):
    code, _ = await site.start("suburban-assassin", ["Ana", "Ben", "Cy", "Di"])
    tv = await site.tv(f"/tv/{code}")
    await site.play(code, order("Ana", "kill", "Ben"), order("Cy", "kill", "Di"), {"do": "lock"})
    await site.play(code, *({"do": "spin", "by": killer, "value": 7} for killer in ("Ana", "Cy")))
    await tv.until("murdered")
    steps = played(tv)
    taped = [(step["sound"], step["html"].count('class="house taped')) for step in steps]
    assert taped == [("nightfall", 0), ("murder", 1), ("murder", 2), ("dawn", 2)]
    assert ["Ana" in step["waiting"] for step in steps] == [False, False, False, True]


async def test_markup_in_names_questions_and_answers_stays_text(site):
    names, night = ["<script>alert(1)</script>", '"><img src=x>', "{code} & {{ 7*7 }}"], await nights.begin(site)
    tv = await site.tv(token=TOKEN)
    for name in names:
        await nights.join(site, night, name)
        await tv.until(name)
    code, _ = await site.start("open-table", names)
    answers = [{"do": "hand-in", "by": name, "text": "<marquee>"} for name in names]
    await site.play(code, {"do": "roll", "by": names[0]}, {"do": "ask", "question": "<marquee>?"}, *answers)
    await tv.until(f"{names[1]} <marquee>")
    await site.play(code, {"do": "stop", "winners": names[:2]})
    await nights.end(site, night)
    await tv.until("share the night")
    sent = [line for frame in tv.frames for _, _, added in frame["edits"] for line in added]
    assert not re.search("<script|<img src=x|<marquee", "".join([*sent, *(step["html"] for step in played(tv))]))
    assert "<script>alert" not in (await site.http.get("/tv")).text


@pytest.mark.parametrize("game_id", GAMES)
async def test_every_game_is_drawn_and_all_that_it_says_is_a_message(site, room, game_id, monkeypatch):
    monkeypatch.setattr(bots, "NAMES", test_languages.NAMES)
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"always the same"))
    site.app.state.origins = lambda: ["http://127.0.0.1"]
    rng, players = random.Random(0), test_languages.NAMES[: max(GAMES[game_id].about.fewest, 3)]
    options = bots.terms(game_id).options(rng, players)
    options = {key: value for key, value in options.items() if key not in test_languages.TYPED}
    options |= {"guided": True, "real_chance": False} | ({"counters": []} if game_id == "open-table" else {})
    night = await nights.begin(site)
    tv = await site.tv(token=TOKEN, additional_headers=test_languages.PSEUDO)
    pages = [tv.html]
    table = await room.start({"game": game_id, "players": players, "options": options})
    for _ in range(25):
        await tv.caught_up()
        pages.append(tv.html)
        if not table.game.over:
            viewer, _, _, move = bots.random_move(table.game, rng)
            with suppress(Refusal):
                await table.play(viewer, move)
    if not table.game.over:
        await site.play(table.code, {"do": "stop", "winners": [table.game.name(table.game.still_in[0])]})
    pages.append((await site.http.get("/tv", headers=test_languages.PSEUDO)).text)
    await nights.end(site, night)
    pages += [(await site.http.get("/tv", headers=test_languages.PSEUDO)).text, *(step["html"] for step in played(tv))]
    assert len(set(pages)) > 4
    pack = (ASSETS / "packs" / "starter.json").read_text(encoding="utf-8") if game_id == "killers" else ""
    typed = [night, "127.0.0.1/join", "…", *re.findall(r'"([^"\n]+)"[,\n]', pack)]
    left = test_languages.untranslated(pages, typed)
    assert [text for text in left if not test_languages.is_card_notation(text)] == []


async def test_the_page_is_light_and_asks_nothing_that_an_old_browser_lacks(site):
    site.app.state.origins = lambda: [site.url]
    code, _ = await site.start("suburban-assassin", LONG_NAMES)
    page = (await site.http.get(f"/tv/{code}")).text
    assert len(page.encode()) <= 100_000 and "WebAssembly" not in page
    script, style = (re.search(rf"<{tag}[^>]*>(.*?)</{tag}>", page, re.DOTALL)[1] for tag in ("script", "style"))
    # What has come since Chromium 69, and is easily written by habit.
    assert not re.findall(r"\?\.\D|\?\?|\|\|=|this\.#|\.at\(|replaceChildren|replaceAll|allSettled|fromEntries", script)
    assert not re.findall(r"[ {;](?:inset|gap|aspect-ratio):|:is\(|:has\(|\b(?:min|max|clamp)\(|\ddvh", style)
