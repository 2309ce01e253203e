"""A night on a guest's phone, from its door to its picture. The API plays the games."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone

MARKUP = "<b>Bo</b>"
# Keeps each text that is drawn on a canvas.
DRAWN = """window.drawn = [];
const fill = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (...given) { drawn.push(given[0]); fill.apply(this, given); };"""


@pytest.mark.long
def test_a_guest_joins_watches_a_game_and_saves_the_picture(server, new_page, tmp_path):
    ana, bo, fetched = Phone(new_page(height=640)), Phone(new_page(height=640)), []
    ana.page.add_init_script(DRAWN)
    ana.page.on("request", lambda request: fetched.append(request.url))
    with server.client() as referee:
        code = referee.post("/api/nights").json()["code"]
        ana.join_night(f"{server.url}/join/{code}", "Ana", "Teal")
        bo.join_night(f"{server.url}/join/{code}", MARKUP)
        ana.sees("The referee is choosing a game.")
        expect(ana.page.locator(".guests bdi")).to_have_text(["Ana", MARKUP])
        expect(ana.page.locator(".seat > header")).to_have_css("border-top-color", "rgb(53, 198, 192)")
        ana.shot("guest-lobby")

        table = server.table("basic", [MARKUP, "Cy", "Di"])
        ana.sees("You are sitting this game out")
        bo.sees("Your turn")
        bo.tap("Cy")
        expect(ana.page.locator(".side bdi")).to_have_text([MARKUP, "Cy"])
        referee.post(f"/api/tables/{table}/moves", json={"do": "stop", "winners": [MARKUP]}).raise_for_status()
        bo.sees("You win")
        expect(bo.page.locator(".standings .yours")).to_contain_text("2 points")
        assert not any("poster" in url for url in fetched)

        referee.post(f"/api/nights/{code}/end").raise_for_status()
        ana.sees(f"{MARKUP} takes the night")
        picture = ana.save_picture(tmp_path).read_bytes()
        ana.shot("guest-podium")
        assert picture.startswith(b"\x89PNG") and struct.unpack(">I", picture[16:20]) == (1080,)
        assert {MARKUP, "Cy", "Di", "2 points"} <= set(ana.run("drawn"))

        # Next week the phone knows its guest, and a regular is one tap away.
        ana.page.goto(f"{server.url}/join/{referee.post('/api/nights').json()['code']}")
        expect(ana.page.get_by_role("textbox")).to_have_value("Ana")
        ana.page.get_by_role("textbox").fill("")
        ana.tap("Cy", "Join the night")
        ana.sees(f"{MARKUP} won the last night.")
        expect(ana.page.locator(".me")).to_have_text("Cy")
