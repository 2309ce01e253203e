"""Six guests, a TV and a referee who only starts the games."""

from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect

from tests.browser.phones import Phone
from tests.browser.screens import PATIENCE, Screen
from tests.browser.tvs import Tv
from tests.servers import SEEDED, Server

SIX = ["Ana", "Ben", "Cy", "Di", "Eli", "Zoë"]


class Guest(Phone):
    """They count their taps, and do not wait for a show."""

    taps = 0

    def tap(self, *labels):
        for label in labels:
            if self.page.locator("#show").is_visible():
                self.skip_show()
            expect(self.button(label), f"{label!r} is not in: {self.text}").to_be_visible(timeout=PATIENCE)
            super().tap(label)
            self.taps += 1


@contextmanager
def budget(taps, *devices):
    before = sum(device.taps for device in devices)
    yield
    assert sum(device.taps for device in devices) - before <= taps


def start(referee, title, *choices):
    referee.sees("6 people are here")
    with budget(2 + len(choices), referee):
        referee.tap(title).sees("6 players")
        for choice in choices:
            referee.switch(choice)
        referee.tap("Start")
    return referee.code


def all_cards(guest, question):
    guest.sees(question)
    labels = guest.page.locator(".asked .answers bdi").all_inner_texts()
    return str(max(int(label) for label in labels if label.isdigit()))


def true_killer(guests, tv):
    """Three bluffs that cost a whole hand, an ordinary round, and two who stake all that they have against Ana."""
    for challenger, target in (("Ana", "Ben"), ("Cy", "Di"), ("Eli", "Zoë")):
        with budget(2 + 3, *guests.values()):
            guests[challenger].tap(target)
            guests[target].tap("10")
            guests[challenger].tap("1", "I threw higher")
            guests[target].tap(hand := all_cards(guests[target], "How many cards do you owe?"))
        guests[target].sees("That puts you out.")
        guests[target].tap(hand)
    with budget(2, *guests.values()):
        guests["Ana"].tap("Cy")
        tv.sees("unless Cy wagers")
        guests["Ana"].tap("I threw higher")
    for challenger in (guests["Cy"], guests["Eli"]):
        with budget(2 + 2, *guests.values()):
            challenger.tap("Ana")
            guests["Ana"].tap("1")
            challenger.tap(all_cards(challenger, "How many cards do you stake?"))
            guests["Ana"].tap("I threw higher")
    tv.sees("Ana wins")


def suburban_assassin(guests, tv):
    """With this seed Cy's spin is odd."""
    for name, guest in guests.items():
        with budget(2, guest):
            guest.hand_in("Kill Ben" if name == "Cy" else "Do nothing")
    guests["Ben"].sees("You were murdered")
    tv.sees("Ben", "murdered")
    assert "Cy" not in guests["Ben"].page.locator(".alert").inner_text()
    with budget(1, *guests.values()):
        guests["Di"].tap("Everyone has moved")
    tv.sees("round 2")


def finale(guests, server, code):
    """The first choice of target is a tap. The twenty after it would show nothing new, so the API makes them."""
    for amount, guest in enumerate(guests.values()):
        guest.tap("Enter the sum")
        guest.type(str(amount))
    guests["Ana"].page.locator("#show").wait_for()
    now = server.view(code)
    striker = guests[now["turn"]]
    with budget(1, *guests.values()):
        striker.tap(rival(now))
    striker.page.locator("#show").wait_for()
    with server.client() as api:
        while not (now := server.view(code))["over"]:
            api.post(f"/api/tables/{code}/moves", json={"do": "strike", "target": rival(now)}).raise_for_status()
    return now["winners"][0]


def rival(view):
    standing = [name for name, player in view["players"].items() if not player["out"]]
    return next(name for name in standing if name not in (view["turn"], view["boss"]))


def munchkin(guests, tv):
    guests["Ben"].tap("+1")
    guests["Ben"].sees("Me: level 2")
    with budget(1, *guests.values()):
        guests["Ana"].tap("End turn")
    with budget(4, *guests.values()):
        guests["Ben"].tap("Fight", "1", "1")
        tv.sees("Ben", "winning")
        guests["Ben"].tap("Kill")
    guests["Ben"].tap("End turn")
    tv.sees("Cy kicks open the door")


def test_six_guests_play_three_games_and_take_the_picture_home(new_page, tmp_path):
    with Server(tmp_path / "served.db", SEEDED) as server:
        referee = Screen(new_page(360, 640, reduced_motion="reduce"), server)
        with budget(1, referee):
            referee.tap("Start a game night").sees("Nobody is here yet")
        tv = Tv(new_page(1280, 720, reduced_motion="reduce"), server)
        address = tv.scanned()
        guests = {name: Guest(new_page(360, 640, reduced_motion="reduce")).join_night(address, name) for name in SIX}
        assert [guest.taps for guest in guests.values()] == [1] * 6
        tv.sees(*SIX).shot("whole-night-lobby")

        start(referee, "True Killer")
        with budget(0, referee):
            true_killer(guests, tv)
        referee.sees("Ana wins").tap("Next game")

        code = start(referee, "Suburban Assassin", "No manager")
        with budget(0, referee):
            suburban_assassin(guests, tv)
        referee.tap("Start the finale").sees("End the track").tap("Start the finale")
        with budget(0, referee):
            survivor = finale(guests, server, code)
        referee.skips_to(f"{survivor} wins").tap("Next game")

        start(referee, "Munchkin")
        with budget(0, referee):
            munchkin(guests, tv)
        referee.tap("More", "End the game").sees("Who won?").tap("Ben").sees("Ben, chosen").tap("Done")
        referee.sees("Ben wins").tap("Next game")

        referee.sees("6 people are here").tap("More", "End the night").sees("takes the night")
        with server.client(token=None) as anyone:
            night = anyone.get(f"/api/nights/{address.rpartition('/')[2]}").json()
        (champion,) = night["champions"]
        assert (night["over"], night["guests"], {row["games"] for row in night["standings"]}) == (True, SIX, {3})
        tv.sees(f"{champion} takes the night").shot("whole-night-podium")
        for guest in guests.values():
            guest.sees(f"{champion} takes the night")
        picture = Image.open(guests["Zoë"].save_picture(tmp_path))
        assert picture.format == "PNG" and len(picture.getcolors(10**6)) > 100
