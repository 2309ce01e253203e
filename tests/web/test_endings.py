"""What the phones and the TV say when a game with a name and scores ends."""

import pytest

from tests.web import nights

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("ending", "verdict", "picture", "first"),
    [
        ({}, "Ben wins", "winner", "1 B Ben −3"),
        ({"result": "draw"}, "The game is a draw", "draw", "1 A Ana 1,040"),
        ({"result": "lost"}, "Everyone loses together", "lost", "A Ana 1,040"),
    ],
)
async def test_a_phone_and_the_tv_show_the_verdict_the_scores_and_the_night(site, ending, verdict, picture, first):
    await nights.begin(site)
    code, seats = await site.start("open-table", ["Ana", "Ben"], name="<i>Hearts</i>", lowest_wins=True)
    screens = await site.seat(seats["Ana"]), await site.tv(token="t" * 32)
    scores = [{"do": "score", "player": name, "value": value} for name, value in (("Ana", 1040), ("Ben", -3))]
    await site.play(code, *scores, {"do": "finish", **ending})
    for screen in screens:
        await screen.until("after 1 game")
        assert all(words in screen.text for words in (verdict, first, "<i>Hearts</i>"))
        assert f"/{picture}.svg" in screen.html and "<i>Hearts" not in screen.html
