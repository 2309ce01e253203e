"""The referee's side of a night, on a small phone with twelve long names."""

import httpx
import pytest
from PIL import Image

from tests.browser.crowds import LONG_NAMES
from tests.browser.layout import SIZES
from tests.browser.test_layout import Tour
from tests.browser.test_suburban_assassin import scanned
from tests.servers import SEEDED, Server


def knock(address, name):
    """As a phone that has scanned the code."""
    with httpx.Client(trust_env=False) as phone:
        phone.get(address)
        assert phone.post(address, data={"name": name}).is_redirect


@pytest.mark.long
def test_a_night_from_its_qr_code_to_its_picture(tmp_path, new_page):
    *early, typed, late = LONG_NAMES
    me = early[2]
    with Server(tmp_path / "served.db", SEEDED) as server:
        host = Tour(new_page(*SIZES[0], reduced_motion="reduce"), server)
        host.tap("Start a game night").sees("Nobody is here yet").shot("night-empty")
        address = scanned(host)
        for name in early:
            knock(address, name)
        host.sees("10 people are here").tap("I am playing too").sees("Which one is you?").shot("night-who")
        host.tap(f"I am {me}").sees(f"{me}, you")
        host.tap("Add someone").type("Add a player", typed).sees(f"{typed} is here.").shot("night-add").tap("Done")
        knock(address, early[0])
        host.sees(f"A phone asks to be {early[0]}.").shot("night-door").tap("Turn it away").sees_no("A phone asks")
        host.shot("night-lobby").resize(*SIZES[1]).shot("night-lobby-side").resize(*SIZES[2]).shot("night-lobby-wide")

        code = server.table("sudden-death", [*early, typed], guided=True, real_chance=True)
        host.resize(*SIZES[0]).tap("Back to Sudden Death").sees("Your seat")
        knock(address, late)
        host.sees(f"{late} has arrived").shot("night-latecomer").tap("Deal them in").sees_no("has arrived")
        assert list(server.view(code)["players"]) == LONG_NAMES
        moves = {"do": "challenge", "target": early[1]}, {"do": "flip", "value": "death"}
        host.play(code, *moves, {"do": "stop", "winners": [me]})
        host.sees("Tonight, after 1 game", f"Place 1: {me}, 11 points").shot("night-game-over")
        host.tap("Next game").sees("12 people are here").shot("night-between")

        host.tap("More").shot("night-more").tap("End the night").sees(f"{me} takes the night", "Deadliest")
        with host.shot("night-podium").page.expect_download() as saved:
            host.tap("Save the picture")
        picture = Image.open(saved.value.path())
        assert picture.format == "PNG" and picture.width == 1080 and len(picture.getcolors(10**6)) > 100
        host.resize(*SIZES[1]).shot("night-podium-side").resize(*SIZES[2]).shot("night-podium-wide")
        # The browser's Back begins no other night.
        host.page.go_back()
        host.sees("Start a game night", "Reigning champion")
