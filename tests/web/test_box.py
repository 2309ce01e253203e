"""The sealed box through the API, on the phones' pages and on the TV."""

import json
import re

import pytest

from tests.web.hosting import NAMES, heard

pytestmark = pytest.mark.anyio

WIDEST = "🎲" * 2000


def hand_in(name, text):
    return {"do": "hand-in", "by": name, "text": text}


async def test_the_longest_answer_passes_every_way_in_however_its_json_spells_it(site):
    code, tokens = await site.start("open-table")
    await site.play(code, {"do": "ask"})
    ana, ben, watcher = await site.seat(tokens["Ana"]), await site.seat(tokens["Ben"]), await site.live(code)
    # Escaped, as Python spells it: twelve bytes a character.
    assert await ana.tap(hand_in("Ana", WIDEST), ana.question("answer")) == {}
    assert "2,000 characters" in (await ben.tap(hand_in("Ben", WIDEST + "!"), ben.question("answer")))["refusal"]
    # Raw, as a browser spells it.
    tap = {"key": "k", "code": code, "question": ben.question("answer"), "move": hand_in("Ben", WIDEST)}
    await ben.socket.send(json.dumps(tap, ensure_ascii=False))
    await ben.until("Change your answer")
    assert "🎲" not in ben.html
    assert (await site.move(code, hand_in("Cy", WIDEST), tokens["Cy"])).status_code == 200
    while (box := (await heard(watcher))["box"])["sealed"]:
        pass
    assert box["answers"] == dict.fromkeys(NAMES, WIDEST)
    await ana.until(WIDEST)


async def test_a_question_keeps_its_id_and_its_draft_while_others_move_and_the_next_has_its_own(site):
    code, tokens = await site.start("open-table", turn_marker=True)
    await site.play(code, {"do": "ask", "seconds": 600})
    ana = await site.seat(tokens["Ana"])

    def asked():
        return ana.question("answer"), re.search(r'"draft":"([^"]+)"', ana.html)[1]

    before = asked()
    await site.play(code, hand_in("Ben", "b"), {"do": "undo"}, {"do": "end-turn"}, {"do": "join", "player": "Di"})
    await ana.until("Di joins")
    assert asked() == before and "data-deadline" in ana.html
    assert await ana.tap(hand_in("Ana", "a"), before[0]) == {}
    await ana.until("Change your answer")
    assert asked()[1] == before[1]
    await site.play(code, {"do": "cancel-box"}, {"do": "ask", "question": "And now?"})
    await ana.until("And now?")
    assert asked()[1] != before[1]


async def test_written_answers_keep_their_lines_stay_text_and_are_paged_on_the_tv(site):
    code, tokens = await site.start("open-table")
    ana, tv = await site.seat(tokens["Ana"]), await site.tv(f"/tv/{code}")
    moves = [
        hand_in("Ana", "<b>one</b>\ntwo & <br>"),
        hand_in("Ben", "{name}"),
        {"do": "hand-in", "by": "Cy", "pass": True},
    ]
    await site.play(code, {"do": "ask"}, *moves)
    for page in (ana, tv):
        await page.until("Cy abstained.")
        assert "&lt;b&gt;one&lt;/b&gt;<br>two &amp; &lt;br&gt;" in page.html and "{name}" in page.text
    assert 'class="pages"' in tv.html
    assert "one&lt;/b&gt;\ntwo" in (await site.http.get(f"/seat/{tokens['Ana']}/log")).text


async def test_a_tally_has_bars_and_totals_on_one_screen(site):
    code, tokens = await site.start("open-table")
    ana, tv = await site.seat(tokens["Ana"]), await site.tv(f"/tv/{code}")
    bids = [{"do": "hand-in", "by": name, "number": bid} for name, bid in zip(NAMES, (1500, -3, 1500), strict=True)]
    await site.play(code, {"do": "ask", "takes": "number", "opens": "tally"}, *bids)
    for page in (ana, tv):
        await page.until("The sum is 2,997, the lowest −3 and the highest 1,500.")
        assert re.findall(r'<progress value="(\d)" max="2"', page.html) == ["2", "1"]
    assert 'class="pages"' not in tv.html
