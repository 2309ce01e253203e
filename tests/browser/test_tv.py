"""A night of twelve long names on a 720p TV that has no WebSockets. The API plays the games."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.crowds import LONG_NAMES
from tests.browser.test_munchkin import begin
from tests.browser.tvs import Tv

NO_WEBSOCKETS = "window.WebSocket = class { constructor() { throw new Error('Switched off.') } }"
COUNT_SOUNDS = """window.sounds = 0;
for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const start = kind.prototype.start;
    kind.prototype.start = function (...given) { sounds++; start.apply(this, given) };
}"""


@pytest.mark.long
def test_a_night_from_the_lobby_to_the_podium(server, new_page):
    page, (first, second, *_) = new_page(1280, 720), LONG_NAMES
    page.add_init_script(NO_WEBSOCKETS + ";" + COUNT_SOUNDS)
    tv = Tv(page, server).sees("No game night has begun")
    with server.client() as referee:
        night = referee.post("/api/nights").json()["code"]
    address = tv.sees("Who is first?").scanned()
    assert address == f"{server.url}/join/{night}"
    page.keyboard.press("Enter")
    expect(page.locator("#sound")).to_have_text("Sound is on")
    for name in LONG_NAMES:
        assert httpx.post(address, data={"name": name}, trust_env=False).status_code == 303
    tv.sees(*LONG_NAMES).shot("tv-lobby")
    assert page.evaluate("sounds") > 0

    _, _, do = begin(server, "sudden-death", LONG_NAMES)
    tv.sees("Sudden Death", f"Join: {night}", *LONG_NAMES).shot("tv-board")
    assert tv.scanned() == address
    do("challenge", target=second)
    tv.plays("challenges")
    page.keyboard.press("Escape")
    page.locator(".duel").wait_for()
    tv.sees(*LONG_NAMES).shot("tv-duel")
    do("flip")
    tv.plays("wins on Life", "wins on Death")
    assert page.locator("#scene .out").count() == 0 or page.locator("#show.landed").count()
    page.locator("#show.landed .on-landing").wait_for()
    tv.plays("is out").shot("tv-out")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Sound is on").click()
    page.get_by_role("button", name="Motion is on").click()
    heard = page.evaluate("sounds")
    _, _, do = begin(server, "suburban-assassin", LONG_NAMES, guided=True)
    tv.sees("Evening, round 1", *LONG_NAMES).shot("tv-street")
    do("stop", winners=[first])
    tv.plays(f"{first} wins")
    assert page.evaluate("document.querySelector('#show').getAnimations({subtree: true}).length") == 0
    page.keyboard.press("Escape")
    tv.sees("Tonight's points after 1 game", *LONG_NAMES).shot("tv-standings")
    with server.client() as referee:
        referee.post(f"/api/nights/{night}/end").raise_for_status()
    tv.sees(f"{first} takes the night", *LONG_NAMES).shot("tv-podium")
    assert page.evaluate("sounds") == heard

    page.reload()
    tv.sees("takes the night")
    expect(page.locator("#controls")).to_contain_text("Sound is off")
    server.kill()
    expect(page.locator("#trouble")).to_contain_text("lost the host")
