"""Names, scores, draws and shared losses on the end screens, in history and in the statistics."""

import re
import shutil

import pytest

from tests.browser.crowds import LONG_NAMES
from tests.browser.phones import Phone
from tests.browser.screens import SCREENSHOTS, TAKES_SCREENSHOTS, Screen
from tests.browser.test_munchkin import begin
from tests.browser.tvs import Tv

PLAYERS = ["Ana", "Ben", "Cy", "Di"]


def played(server, name, scores, players=PLAYERS, **options):
    """All but its ending."""
    code, seats, do = begin(server, "open-table", players, name=name, **options)
    for player, score in zip(players, scores, strict=True):
        do("score", player=player, value=score)
    return code, seats, do


@pytest.mark.long
def test_a_named_game_is_ranked_at_its_end_and_found_in_history_and_the_statistics(server, new_page):
    for name, result in (("Hearts", "draw"), ("Flood", "lost")):
        played(server, name, [26, 26, 26, 26], lowest_wins=name == "Hearts")[2]("finish", result=result)
    played(server, "Dominoes", [5, 0, 0, 0])
    code, _, do = played(server, "HEARTS", [104, 41, -3, 41], lowest_wins=True)
    do("finish")

    app = Screen(new_page(360, 640), server, f"/table/{code}").sees(
        "Cy wins", "Place 1: Cy, −3", "Place 2: Di, 41", "Place 4: Ana, 104"
    )
    app.shot("results-end").tap("Back").sees("Resume Dominoes").tap("History")
    app.sees("Cy wins · Cy\xa0−3, Ben\xa041, Di\xa041 and Ana\xa0104", "The game is a draw", "Everyone loses together")
    app.shot("results-history").tap("Game: Any game").sees("Dominoes", "Flood").shot("results-which")
    app.type("Find a game", " heA").sees("Game: Hearts", "The game is a draw").sees_no("Flood")
    app.tap(re.compile("Cy wins")).sees("Place 2: Ben, 41").shot("results-game")
    app.tap("Step through").sees("The set-up").tap("To the end").sees("Place 4: Ana, 104").shot("results-step")

    app.tap("Back").sees("Game: Hearts").tap("Back").tap("Statistics").sees("Hearts: 1 win, 2 games")
    app.tap(app.starting("Hearts")).sees("The lowest score wins", "Cy, Won 1 of 2 games · 1 draw", "best score: −3")
    app.shot("results-form").tap("Close").tap("All games").tap("Flood").sees("Cy, 0 wins, 0% of 1 game")
    app.shot("results-statistics")


@pytest.mark.long
@pytest.mark.parametrize("players", [PLAYERS, LONG_NAMES], ids=["four", "crowd"])
def test_every_ending_fits_the_referee_a_phone_and_the_tv(server, new_page, players, tmp_path):
    with server.client() as referee:
        night = referee.post("/api/nights").json()["code"]
    name = "Hearts" if players == PLAYERS else "The Very Long Voyage of the Paper Boats: Second Edition"
    scores = [12_345 - 1_500 * seat for seat in range(len(players))]
    code, seats, do = played(server, name, scores, players, lowest_wins=True)
    guest = Phone(new_page(360, 640)).open(f"{server.url}/seat/{seats[players[1]]}")
    tv, app = Tv(new_page(1280, 720), server), Screen(new_page(360, 640), server, f"/table/{code}")
    endings = {None: f"{players[-1]} wins", "draw": "The game is a draw", "lost": "Everyone loses together"}
    for result, verdict in endings.items():
        do("finish", **({"result": result} if result else {}))
        picture = f"{len(players)}-{result or 'won'}"
        guest.sees(verdict)
        guest.sees("12,345")
        guest.shot(f"results-seat-{picture}")
        tv.sees(verdict, "12,345", "Tonight's points after 1 game", *players).shot(f"results-tv-{picture}")
        app.sees(verdict, "12,345").shot(f"results-end-{picture}")
        if result != "lost":
            do("undo")
    app.page.close()
    app = Screen(new_page(640, 360), server, f"/table/{code}").sees("12,345").shot(f"results-end-{len(players)}-side")
    for other, result in (("Dominoes", {}), ("Go", {"result": "draw"})):
        played(server, other, scores, players)[2]("finish", **result)
    with server.client() as referee:
        referee.post(f"/api/nights/{night}/end").raise_for_status()
    guest.sees("takes the night")
    picture = guest.save_picture(tmp_path)
    if TAKES_SCREENSHOTS:
        shutil.copy(picture, SCREENSHOTS / f"results-picture-{len(players)}.png")
    app.page.close()
    app = Screen(new_page(360, 640), server, f"/night/{night}").sees("Go. The game is a draw")
    app.shot(f"results-night-{len(players)}").tap("Back").tap("History").sees("Dominoes")
    app.shot(f"results-history-{len(players)}").tap("Game: Any game").tap(name).sees_no("Dominoes")
    app.shot(f"results-narrowed-{len(players)}").tap(re.compile("Everyone loses")).sees("Step through")
    assert app.shot(f"results-game-{len(players)}").in_view("Step through")
    app.tap("Close").tap("Back").tap("Statistics").tap("All games").tap(name)
    app.sees("0% of 1 game").shot(f"results-statistics-{len(players)}").tap(app.starting(f"{name}:"))
    app.sees("1 shared loss").shot(f"results-form-{len(players)}")
