"""The score sheet: the referee's keypad, a player's phone and the TV."""

import pytest

from tests.browser.layout import SIZES
from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.tvs import Tv

LONG = [
    *(f"Maximiliane {surname}" for surname in ("Berg", "Brandt", "von Hohenlohe")),
    *("Wolfgang Amadeus", "Bartholomew", "Christopher Robin", "Evangelina", "Gwendolyn O'Neil"),
    *("Konstantinos", "Anastasia Petrova", "Jean-Baptiste", "Oluwadamilare"),
]


def set_up(server, players, **options):
    with server.client() as api:
        setup = {"game": "open-table", "players": players, "options": {"guided": True, "layout": "sheet", **options}}
        return api.post("/api/tables", json=setup).json()


def play(server, code, *moves):
    with server.client() as api:
        for move in moves:
            api.post(f"/api/tables/{code}/moves", json=move).raise_for_status()


def hammer(referee, *keys):
    """As fast as the pointer goes, without waiting for the screen. Every key is a tap."""
    referee._pause()
    places = {key: referee.reach(referee.button(key)) for key in set(keys)}
    for key in keys:
        referee.page.mouse.click(*places[key])
    referee.taps += len(keys)
    referee._acted()
    return referee


def test_a_lowest_wins_sheet_is_kept_to_its_end_on_the_keypad_and_a_phone(server, new_page):
    made = set_up(server, ["Ana", "Ben", "Cy", "Di"], name="Hearts", lowest_wins=True, ends_at=100)
    code, di = made["code"], Phone(new_page(360, 640)).open(f"{server.url}/seat/{made['seats']['Di']}")
    referee = Screen(new_page(360, 640), server, f"/table/{code}").sees("Writing round 1 for Ana", "ends at 100")

    hammer(referee.counting(), *"37", "Next", *"11", "Next", "Minus", "4", "Next").sees("Writing round 1 for Di")
    assert referee.taps == len("37" + "11" + "-4") + 3
    di.sees("−4")
    di.tap("2", "2", "Next")
    referee.sees("Writing round 2 for Ana", "Cy leads with −4")
    assert server.view(code)["sheet"] == [{"Ana": 37, "Ben": 11, "Cy": -4, "Di": 22}]

    referee.tap("6", "6").double_tap("Next").sees("Writing round 2 for Ben")
    # A score from a phone leaves the digits with the player for whom they were begun.
    referee.tap("1").sees("Writing round 2 for Ben: 1")
    di.tap("9", "9", "←", "Next")
    referee.sees("Round 2 for Di: 9").tap("4").sees("Writing round 2 for Ben: 14").shot("sheet").tap("Next")
    referee.sees("Writing round 2 for Cy").counting().tap("Round 1 for Ben: 11", "2", "Next").sees("Ben has 16")
    assert referee.taps == 3
    di.tap("22")
    di.sees("What is the right score for round 1?")
    di.type("7")
    referee.sees("Round 1 for Di: 7", "Writing round 2 for Cy")
    assert server.view(code)["sheet"] == [{"Ana": 37, "Ben": 2, "Cy": -4, "Di": 7}, {"Ana": 66, "Ben": 14, "Di": 9}]

    referee.tap("Finish").sees("Cy wins", "Place 2: Di, 16", "Round 2 is waiting for Cy").shot("sheet-finish")
    referee.tap("Close", "3", "0").double_tap("Next").sees("Ben and Di win", "Rematch").shot("sheet-end")
    view = server.view(code)
    assert [figures["rank"] for figures in view["players"].values()] == [4, 1, 3, 1]
    di.sees("Ben and Di win")


@pytest.mark.long
@pytest.mark.parametrize("names", [["Ana", "Ben", "Cy", "Di"], LONG], ids=["four", "twelve"])
def test_a_long_sheet_fits_every_screen_and_can_end_in_any_way(server, new_page, names):
    made = set_up(server, names, name="Rummy")
    code, count = made["code"], len(names)
    cells = [(name, (seat * 37 + round * 53) % 190 - 40) for round in range(11) for seat, name in enumerate(names)]
    play(server, code, *({"do": "score", "player": name, "value": value} for name, value in cells[: 2 - count]))
    phone = Phone(new_page(360, 640)).open(f"{server.url}/seat/{made['seats'][names[2]]}")
    tv = Tv(new_page(1280, 720), server, f"/tv/{code}").sees("leads", names[-1]).shot(f"sheet-tv-{count}")
    referee = Screen(new_page(), server, f"/table/{code}")
    phone.tap("4", "2")
    for width, height in reversed(SIZES):
        for page in (referee.page, phone.page):
            page.set_viewport_size({"width": width, "height": height})
        referee.sees(f"Writing round 11 for {names[2]}").page.wait_for_timeout(1000)
        assert referee.shot(f"sheet-{count}-{width}").in_view("Next")
        phone.sees("Your score in round 11")
        phone.shot(f"sheet-phone-{count}-{width}")
    phone.tap("Next")
    referee.sees(f"Round 11 for {names[2]}: 42").tap("Earlier rounds").sees("Later rounds").shot(f"sheet-back-{count}")
    referee._pause()
    referee.page.keyboard.type("15")
    referee.page.keyboard.press("Enter")
    referee.sees(f"Round 11 for {names[3]}: 15")

    play(server, code, {"do": "join", "player": "Late"}, {"do": "put-out", "player": names[0]})
    referee.sees("Writing round 1 for Late").shot(f"sheet-late-{count}").tap("Write 0 for the missed rounds")
    referee.sees_no("Writing round 1 for Late").tap("Tools").shot(f"sheet-tools-{count}").tap("Die").shows_out()
    tv.sees("Late", "The die shows").shot(f"sheet-tv-late-{count}")
    referee.tap("More", "End the game").sees("End with this result").shot(f"sheet-finish-{count}")
    referee.tap("A draw").sees("The game is a draw").tap("Undo the ending", "Finish", "Other winners", "Late", "Done")
    referee.sees("Late wins").shot(f"sheet-end-{count}").tap("Undo the ending", "Finish", "Everyone loses")
    referee.sees("Everyone loses together").tap("Undo the ending", "Finish", "End with this result").sees("Rematch")
    assert server.view(code)["result"] == "won"


@pytest.mark.long
def test_the_tv_and_a_phone_hold_a_crowd_with_large_scores(server, new_page):
    names = [f"Guest number {seat}" for seat in range(40)]
    made = set_up(server, names)
    scores = [{"do": "score", "player": name, "value": -49_000 + seat} for seat, name in enumerate(names)]
    play(server, made["code"], *scores, *scores[:5])
    Tv(new_page(1280, 720), server, f"/tv/{made['code']}").sees(names[-1], "−98000").shot("sheet-tv-crowd")
    phone = Phone(new_page(360, 640)).open(f"{server.url}/seat/{made['seats'][names[0]]}")
    phone.sees("Round 2 is waiting for")
    phone.shot("sheet-phone-crowd")
    phone.tap("More", "Correct a score", "Correct a score", "1")
    phone.type("5")
    phone.sees("−48995")
