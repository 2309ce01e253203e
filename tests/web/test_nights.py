"""A night from its door to its champion, through the API and the guests' pages."""

import asyncio
import re

import pytest

from companion.engine.game import MOST_PLAYERS
from companion.storage.records import history
from companion.tables import guests
from tests.storage.nights import id_of, names, room_at
from tests.web.hosting import NAMES, bearer, closed_with, hosting, order
from tests.web.nights import begin, end, fault, join, knock, shown, won_by

pytestmark = pytest.mark.anyio


async def until_at(phone, code):
    while phone.code != code:
        await phone.next()


async def test_a_night_counts_its_games_and_ends_with_a_champion(site):
    code = await begin(site)
    assert await shown(site, code) == {"guests": [], "table": None, "standings": [], "over": False, "champions": []}
    await join(site, code, " Cy ")
    first, _ = await site.start("basic", ["Ana", "Ben", "cy", "Di"])
    await site.play(first, *({"do": "put-out", "player": name} for name in ("Di", "Ana", "cy")))
    abandoned, _ = await site.start("basic", ["Ana", "Di"])
    await site.play(abandoned, {"do": "stop"})
    last = await won_by(site, "Cy", ["Cy", "Di"])
    night = await shown(site, code.lower())
    assert (night["guests"], night["table"], night["champions"]) == (["Cy", "Ana", "Ben", "Di"], last, [])
    assert [tuple(each.values()) for each in night["standings"]] == [
        ("Ben", 3, 1, 1),
        ("Cy", 3, 1, 2),
        ("Ana", 1, 0, 1),
        ("Di", 0, 0, 2),
    ]
    await site.play(last, {"do": "undo"})
    assert (await shown(site, code))["standings"][1] == {"name": "Cy", "points": 2, "wins": 0, "games": 1}
    await site.play(last, {"do": "redo"})
    ended = await end(site, code)
    assert ended == night | {"over": True, "table": None, "champions": ["Ben", "Cy"]} == await end(site, code)
    await won_by(site, "Di", ["Cy", "Di"])
    assert await shown(site, code) == ended


async def test_only_the_referee_begins_and_ends_a_night_and_a_new_one_ends_the_last(site):
    code = await begin(site)
    token = await join(site, code, "Ana")
    for path in ("/api/nights", f"/api/nights/{code}/end", "/api/tables"):
        replies = [await site.http.post(path, headers=bearer(given)) for given in (None, "wrong", code, token)]
        assert [reply.status_code for reply in replies] == [401, 401, 401, 403]
    table, _ = await site.start()
    for path in ("/api/nights/NONE", f"/api/nights/{table}", f"/api/tables/{code}"):
        assert (await site.http.get(path)).status_code == 404
    later = await begin(site)
    assert [(await shown(site, each))["over"] for each in (code, later)] == [True, False]
    assert "That game night is over" in fault(await site.browser().get(f"/join/{code}"))


async def test_a_phone_scans_once_and_follows_the_whole_night(site, room):
    code, browser = await begin(site), site.browser()
    page = (await browser.get(f"/join?code={code.lower()}", follow_redirects=True)).text
    assert len(re.findall(r'<input type="text"', page)) == 1
    ana = await site.seat(token := await join(site, code, "Ana", browser))
    await join(site, code, "Ben")
    await ana.until("Ben")
    assert (await browser.get(f"/join/{code}")).headers["location"] == f"/seat/{token}"

    first, _ = await site.start("suburban-assassin")
    await until_at(ana, first)
    assert await ana.tap(order("Ana", "kill", "Ben"), ana.question("order")) == {}
    assert "refusal" in await ana.tap(order("Ben"))

    second, _ = await site.start("suburban-assassin", ["Ben", "Cy"])
    await until_at(ana, second)
    assert "data-tap" not in ana.html and "refusal" in await ana.tap(order("Ben"))
    assert (await site.move(second, order("Ben"), token)).status_code == 401
    await site.play(second, {"do": "join", "player": "Ana"})
    while "data-tap" not in ana.html:
        await ana.next()
    await site.play(second, {"do": "stop", "winners": ["Ana"]})
    await ana.until("2 points")

    await room.refresh(await room.database.write(history.delete_game, second))
    await until_at(ana, first)
    await room.refresh(await room.database.write(history.undelete_game, second))
    await end(site, code)
    await ana.until("Ana takes the night")
    await room.reopen_night(await room.night(code))
    await until_at(ana, second)


async def test_two_tables_of_one_night_each_keep_their_own_phones(site):
    code = await begin(site)
    ana, di = [await site.seat(await join(site, code, name)) for name in ("Ana", "Di")]
    first, _ = await site.start("basic", ["Ana", "Ben"])
    second, _ = await site.start("basic", ["Cy", "Di"])
    await until_at(di, second)
    await until_at(ana, first)
    await ana.caught_up()
    assert ana.code == first


async def test_a_night_and_its_phones_survive_a_restart(tmp_path):
    async with room_at(tmp_path / "games.db") as room, hosting(room) as site:
        code = await begin(site)
        token = await join(site, code, "Ana")
        await won_by(site, "Ana", NAMES)
        before = await shown(site, code)
    async with room_at(tmp_path / "games.db") as room, hosting(room) as site:
        assert await shown(site, code) == before
        ana = await site.seat(token)
        await until_at(ana, (await site.start())[0])


async def test_nobody_becomes_another_guest_without_the_referee(site, room):
    code = await begin(site)
    night, ana = await room.night(code), await site.seat(await join(site, code, "Ana"))
    for name in ("Ben", "Cy", "Di"):
        await guests.add(room, night, name)
    await guests.set_host(room, night, id_of(room, "Ben"))
    table, _ = await site.start("suburban-assassin", ["Ana", "Ben", "Cy", "Di"])
    await join(site, code, "Di")
    await site.play(table, order("Cy", "kill", "Ana"))

    phones = {name: site.browser() for name in ("ANA\u200b", "Ben", "Cy")}
    waits = [(await knock(site, code, name, phone)).headers["location"] for name, phone in phones.items()]
    assert [request.doubt for request in night.requests.values()] == ["taken", "host", "playing"]
    assert [(await site.http.get(wait)).status_code for wait in waits] == [202] * 3
    for_ana, for_ben, _ = night.requests
    guests.turn_away(night, for_ben)
    assert "has not let this phone in" in fault(await site.http.get(waits[1]))
    await guests.admit(room, night, for_ana)
    assert await closed_with(ana.socket) == 4401
    token = (await site.http.get(waits[0])).headers["location"].removeprefix("/seat/")
    assert "Ana has joined by phone" in (await site.seat(token)).text


async def test_the_hosts_seat_is_not_handed_out_at_the_tables_own_page(site, room):
    night = await room.night(await begin(site))
    await guests.add(room, night, "Ana")
    await guests.set_host(room, night, id_of(room, "Ana"))
    table, _ = await site.start("suburban-assassin")
    assert (await site.browser().post(f"/join/{table}", data={"player": "p1"})).headers["location"].startswith("/join/")


async def test_a_seat_taken_by_the_tables_code_makes_its_phone_a_guests(site):
    code = await begin(site)
    table, _ = await site.start()
    reply = await site.browser().post(f"/join/{table}", data={"player": "p2"})
    ben = await site.seat(reply.headers["location"].removeprefix("/seat/"))
    assert (await knock(site, code, "Ben")).headers["location"].startswith("/join/")
    await until_at(ben, (await site.start("basic", ["Ana", "Cy"]))[0])


async def test_a_double_tap_is_one_guest_and_two_phones_with_one_name_are_not(site, room):
    code, phone = await begin(site), site.browser()
    await phone.get(f"/join/{code}")
    twice = await asyncio.gather(*(phone.post(f"/join/{code}", data={"name": name}) for name in ("Ana", "Ana", "Bo")))
    assert len({reply.headers["location"] for reply in twice}) == 1 and len(names(room)) == 1
    both = await asyncio.gather(knock(site, code, "Sam"), knock(site, code, "sam"))
    assert sorted(reply.headers["location"].split("/")[1] for reply in both) == ["join", "seat"]


async def test_a_prank_cannot_flood_the_roster(site, room):
    code = await begin(site)
    for number in range(60):
        await site.http.post(f"/join/{code}", data={"name": f"Prank {number}"}, headers={"Cookie": ""})
        site.http.cookies.clear()
    assert len(names(room)) == guests.MOST_FROM_ONE_ADDRESS
    night = await room.night(code)
    for guest in night.summary.guests:
        await guests.remove(room, night, guest.person.person_id)
    assert names(room) == []


async def test_a_full_night_and_a_closed_door_refuse_newcomers_but_not_those_expected(site, room):
    code = await begin(site)
    night = await room.night(code)
    await guests.add(room, night, "Ana")
    await guests.set_door(room, night, False)
    assert "closed the door" in fault(await knock(site, code, "Ben"))
    await join(site, code, "Ana")
    await guests.set_door(room, night, True)
    await site.start("open-table", [f"Guest {number}" for number in range(MOST_PLAYERS - 1)])
    assert "at most 50 guests" in fault(await knock(site, code, "Ben")) and "Ben" not in names(room)


@pytest.mark.parametrize(("name", "why"), [(" ", "cannot be empty"), ("x" * 61, "at most 60"), ("a\x00", "cannot be")])
async def test_a_name_that_cannot_be_used_is_refused_with_the_reason(site, room, name, why):
    assert why in fault(await knock(site, await begin(site), name)) and names(room) == []


async def test_a_name_stays_text_on_every_page_and_a_foreign_form_is_refused(site):
    code, markup = await begin(site), "\"'><img src=x onerror=alert(1)>"
    token = await join(site, code, markup)
    lobby = await site.http.get(f"/seat/{token}")
    await won_by(site, markup, [markup, "Ben"])
    await end(site, code)
    door = await site.browser().get(f"/join/{(code := await begin(site))}")
    for page in (lobby, door, await site.http.get(f"/seat/{token}")):
        assert "onerror" in page.text and "<img src=x" not in page.text
    foreign = await site.browser().post(f"/join/{code}", data={"name": "Eve"}, headers={"Origin": "http://other.test"})
    assert foreign.status_code == 403


async def test_each_guest_has_a_colour_of_their_own(site, room):
    code = await begin(site)
    for name, colour in (("Ana", "4"), ("Ben", "4"), ("Cy", "nonsense"), ("Di", "0")):
        await join(site, code, name, colour=colour)
    colours = [guest.person.colour % 12 for guest in (await room.night(code)).summary.guests]
    assert (colours[0], colours[3], len(set(colours))) == (4, 0, 4)


async def test_a_guest_who_leaves_or_is_removed_loses_the_page(site, room):
    code = await begin(site)
    night, typo, ben = await room.night(code), await join(site, code, "Anna"), await join(site, code, "Ben")
    assert (await site.http.post(f"/seat/{typo}/leave")).status_code == 204
    await won_by(site, "Ben", ["Ben", "Cy"])
    phone = await site.seat(ben)
    await guests.remove(room, night, id_of(room, "Ben"))
    assert await closed_with(phone.socket) == 4401
    after = await shown(site, code)
    assert (after["guests"], after["standings"][0]["name"], names(room)) == (["Cy"], "Ben", ["Ben", "Cy"])


async def test_a_phone_that_leaves_takes_away_neither_an_expected_guest_nor_one_of_a_past_night(site, room):
    code = await begin(site)
    await guests.add(room, await room.night(code), "Ana")
    mistaken, ben = await join(site, code, "Ana"), await join(site, code, "Ben")
    assert (await site.http.post(f"/seat/{mistaken}/leave")).status_code == 204
    await end(site, code)
    assert (await site.http.post(f"/seat/{ben}/leave")).status_code == 204
    assert [(await site.http.get(f"/seat/{token}")).status_code for token in (mistaken, ben)] == [401, 401]
    assert (await shown(site, code))["guests"] == ["Ana", "Ben"]


async def test_a_latecomers_phone_loses_its_seat_with_an_undo_and_has_it_again_with_the_redo(site):
    code = await begin(site)
    table, _ = await site.start("suburban-assassin")
    eve = await site.seat(await join(site, code, "Eve"))
    for move, is_seated in (({"do": "join", "player": "Eve"}, True), ({"do": "undo"}, False), ({"do": "redo"}, True)):
        await site.play(table, move)
        while ("data-tap" in eve.html) != is_seated:
            await eve.next()
