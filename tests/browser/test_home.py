import re

import pytest

from tests.browser.crowds import LONG_NAMES
from tests.browser.screens import Screen
from tests.servers import KEY


def corner(screen):
    return screen.pixels().getpixel((2, 2))


@pytest.mark.long
def test_the_key_the_tools_and_the_settings(server, new_page):
    phone = Screen(new_page(), server, key=None).sees("need the key").shot("locked")
    phone.type("Key", "a guess").sees("That is not the referee's key.").type("Key", f"{server.url}/?key={KEY}")
    for device, verb, faces in (
        ("Coin", "Flip", "Life|Death"),
        ("Spinner", "Spin", r"10|\d"),
        ("Die", "Roll", "[1-6]"),
    ):
        phone.sees("Sudden Death").counting().tap(device).sees(verb)
        assert phone.taps == 1
        shown = re.search(f"Latest first: ({faces})", phone.tap(verb).sees("Latest first").text)[1]
        phone.sees(f"{shown} came up 1").shot(device.lower()).tap("Back")

    assert corner(phone) == (0x14, 0x12, 0x1A)
    phone.tap("Settings").tap("Light").switch("Family-friendly titles").tap("Back").sees("Blind Bluff")
    phone.reload()
    phone.sees("Blind Bluff").shot("home-light")
    assert corner(phone) == (0xF5, 0xF0, 0xE6)
    assert "Bitch" not in phone.text and KEY not in phone.page.url


@pytest.mark.long
def test_set_up_orders_the_seats_and_players_join_and_leave(server, new_page):
    laptop = Screen(new_page(1280, 800), server).sees("Sudden Death").shot("home-desktop")
    laptop.tap("Sudden Death").seat("Ana", "Ben", "Cy").tap("Move Cy up").tap("Cy starts").sees("Ana starts")
    laptop.switch("Teams").switch("Always challenge the next seat").sees("Red").shot("setup-desktop")
    laptop.tap("Start").sees("Cy against Ben", "Cy, 0 kills, challenger, Red")
    laptop.tap("More").tap("Someone joins").type("Type it here", "Di").tap("Seat them last")
    laptop.sees("Di joins the table.", "Di, 0 kills")
    laptop.tap("Ben").tap("Leaves the table").sees("Ben, left", "Cy against Ana")
    laptop.tap("More").tap("End the game").sees("Who won?").tap("Di").sees("Di, chosen").tap("Done").sees("Di wins")
    laptop.tap("Undo the ending").sees("Cy against Ana")


def test_one_tap_opens_the_night_and_two_start_a_game_for_twelve(server, new_page):
    phone = Screen(new_page(360, 640, reduced_motion="reduce"), server).sees("Murderville").shot("home-first")
    phone.counting().tap("Start a game night").page.wait_for_url(re.compile("/night$"))
    assert phone.taps == 1
    # Whoever is seated during a night is its guest.
    earlier = server.table("sudden-death", LONG_NAMES)
    with server.client() as api:
        api.post(f"/api/tables/{earlier}/moves", json={"do": "stop", "winners": LONG_NAMES[:1]}).raise_for_status()
    phone.page.go_back()
    phone.sees("8 others are here.", "Play Sudden Death again").shot("home-tonight")

    phone.counting().tap("Suburban Assassin").sees("12 players").shot("setup-twelve")
    in_view = "\n".join(phone.readable())
    matters = "No manager", "Players report", "As written", "Party: ", "Start"
    assert [said for said in matters if said not in in_view] == []
    phone.tap("Start")
    assert (phone.taps, list(server.view(phone.code)["players"])) == (2, LONG_NAMES)

    phone.tap("Back").sees("12 people are here").tap("Back").tap("Murderville").sees("Sudden Death", "12 players").shot(
        "setup-style"
    )
    phone.tap("Change who plays").tap(f"Remove {LONG_NAMES[0]}").sees(f"Add {LONG_NAMES[0]}").shot("setup-who")
    phone.tap("Done").sees("11 players", "sits this one out").tap("Styles").sees("Which style?").shot("setup-styles")
    phone.tap("True Killer").sees("with wagers and bluffs", "11 players")
