"""Werewolf on phones and a TV. The tests learn the roles as the players do, by holding their cards open."""

import time
from functools import partial

import pytest

from tests.browser.crowds import LONG_NAMES
from tests.browser.screens import PATIENCE, Screen
from tests.browser.test_layout import Tour
from tests.browser.test_munchkin import begin
from tests.browser.test_whole_night import Guest, budget
from tests.browser.tvs import SteppedTv
from tests.servers import SEEDED, Server

SEVEN = ["Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Zoë"]
CROWD = [*SEVEN[:6], "Gus", "Hana", "Ivo", "Jun", "Kasper", "Lena", "Marco", "Nia", "Omar", "Priya", "Quinn", "Rosa"]
CROWD += ["Sam", "Tomás", "Uma", "Vik", "Wendy", "Zoë"]
# All that a neighbour could notice of a phone, apart from the words and the player's own colour.
BOXES = """() => [...document.querySelectorAll("button, section, .secrets")]
    .map((each) => each.getBoundingClientRect()).filter(({ height }) => height)
    .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""
COUNT_BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"


@pytest.fixture
def new_page(new_page):
    return partial(new_page, reduced_motion="reduce")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "served.db", SEEDED) as running:
        yield running


class Villager(Guest):
    def skip_show(self):
        """A real Escape would also close a sheet that is open."""
        self.run("dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))")

    def card(self, picture=None):
        """Its lines, and its place on the screen."""
        self.skip_show()
        self.button("Hold to see your secrets").hover()
        self.page.mouse.down()
        lines, place = self.page.locator(".secret:visible").all_inner_texts(), self.page.locator(".held").bounding_box()
        assert self.run(
            "(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight)(document.querySelector('.held'))"
        )
        if picture:
            self.shot(picture)
        self.page.mouse.up()
        return [line for line in lines if line], place

    def choose(self, question, answer):
        """It is saved when this returns."""
        self.skips_until(self.page.locator(".asked .prompt", has_text=question).count)
        with budget(2, self):
            self.tap(answer, "Hand it in")
        self.skips_until(lambda: self.run("sessionStorage.getItem(location.pathname.split('/').pop()) === '[]'"))
        assert not self.page.locator(".said.harm").count(), self.text

    def skips_until(self, holds):
        deadline = time.monotonic() + PATIENCE / 1000
        while not holds():
            assert time.monotonic() < deadline, self.text
            self.skip_show()
            self.page.wait_for_timeout(30)

    def sees(self, text):
        self.skips_until(lambda: text in self.text)
        self.check()


def seated(server, new_page, token):
    page = new_page(360, 640)
    page.add_init_script(COUNT_BUZZES)
    return Villager(page).open(f"{server.url}/seat/{token}")


def test_seven_phones_and_a_tv_play_to_the_end(server, new_page):
    roles = {"werewolf": 2, "seer": 1, "doctor": 1, "hunter": 1}
    code, seats, _ = begin(server, "werewolf", SEVEN, guided=True, managerless=True, roles=roles, day_seconds=300)
    phones = {name: seated(server, new_page, seats[name]) for name in SEVEN}
    tv = SteppedTv(new_page(1280, 720), server, f"/tv/{code}").sees("Night 1", "Waiting for 7 picks")

    cards = {name: phone.card() for name, phone in phones.items()}
    wolf, mate, seer, doctor, hunter, first, second = (
        name
        for role in ("Werewolf", "Seer", "Doctor", "Hunter", "Villager")
        for name, (lines, _) in cards.items()
        if lines[0] == role
    )
    assert all(place == cards[wolf][1] for _, place in cards.values())
    assert all(phone.run(BOXES) == phones[wolf].run(BOXES) for phone in phones.values())
    assert not any(lines[1] in phones[name].text for name, (lines, _) in cards.items())
    phones[wolf].shot("werewolf-phone-night")

    def everyone(question, answers):
        for name, answer in answers.items():
            phones[name].choose(question, answer)

    everyone("Pick a player", {wolf: first, seer: wolf, doctor: doctor})
    assert f"{first} is picked by {wolf}." in phones[mate].card("werewolf-phone-card")[0]
    tv.sees("Waiting for 4 picks").shot("werewolf-tv-night")
    everyone("Pick a player", {mate: first, hunter: mate, first: seer, second: wolf})
    tv.plays(f"A scream from {first}'s house").shot("werewolf-tv-scream")
    assert "Villager" not in tv.page.locator("#show").inner_text()
    tv.plays(f"{first} did not wake up", "was a villager").shot("werewolf-tv-dawn")
    tv.sees("Day 1", "Waiting for 6 votes", "4:").shot("werewolf-tv-day")
    phones[first].sees("You were killed in the night")
    phones[first].shot("werewolf-phone-killed")
    assert f"{wolf} is a werewolf." in phones[seer].card()[0]
    phones[seer].shot("werewolf-phone-day")
    for phone in phones.values():
        phone.sees("Talk it over")
    buzzes = [phone.run("buzzes") for phone in phones.values()]
    assert buzzes[0] and buzzes == [buzzes[0]] * 7

    everyone("Who should be", {seer: wolf, wolf: seer, mate: seer, doctor: wolf, hunter: wolf})
    phones[seer].shot("werewolf-phone-voted")
    everyone("Who should be", {second: "Abstain"})
    tv.plays("The votes are in", f"{wolf} ", "Abstained").shot("werewolf-tv-vote")
    assert tv.page.locator(".carried .voters bdi").all_inner_texts() == [
        n for n in SEVEN if n in (seer, doctor, hunter)
    ]
    assert "erewolf" not in tv.plays(f"{wolf} is voted out").page.locator("#show").inner_text()
    tv.plays(f"{wolf} was a werewolf").shot("werewolf-tv-unmasked")

    everyone("Pick a player", {mate: hunter, seer: second, doctor: seer, second: mate})
    tv.sees("Night 2").shot("werewolf-tv-second-night")
    everyone("Pick a player", {hunter: mate})
    phones[hunter].sees("Who do you shoot?")
    phones[hunter].shot("werewolf-phone-shot")
    tv.sees(f"Waiting for {hunter} to shoot").shot("werewolf-tv-shot")
    assert not any(word in frame for frame in tv.frames for word in (f"picks {first}", "is a werewolf", "Seer"))
    phones[hunter].tap(mate, mate)
    tv.plays("The village wins").shot("werewolf-tv-won")
    assert set(server.view(code)["winners"]) == set(SEVEN) - {wolf, mate}
    tv.sees("reveal").shot("werewolf-tv-end")
    phones[wolf].sees("The reveal")
    phones[wolf].shot("werewolf-phone-end")
    phones[wolf].tap("The reveal", "Next")
    phones[wolf].sees(f"{second} rightly suspected {wolf}")
    phones[wolf].shot("werewolf-phone-reveal")
    assert phones[wolf].run("getComputedStyle(document.querySelector('.chapter')).display") == "grid"


@pytest.mark.long
@pytest.mark.parametrize("suffixes", [[" Jr", ""], None], ids=["long names", "short names"])
def test_twenty_four_fit_a_phone_and_the_tv(server, new_page, suffixes):
    names = [name + suffix for suffix in suffixes for name in LONG_NAMES] if suffixes else CROWD
    kind, pack = "long" if suffixes else "short", names[:6]
    code, seats, do = begin(
        server, "werewolf", names, guided=True, deal=dict.fromkeys(pack, "werewolf"), day_seconds=300
    )
    phone, tv = seated(server, new_page, seats[pack[0]]), SteppedTv(new_page(1280, 720), server, f"/tv/{code}")
    for seat, name in enumerate(names[1:]):
        do("pick", player=name, target=names[-1 - seat % 5])
    tv.sees("Night 1", *names).shot(f"werewolf-24-{kind}-tv-night")
    for size in ((740, 360), (360, 640)):
        phone.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        phone.sees("Pick a player")
        phone.shot(f"werewolf-24-{kind}-phone-{size[0]}")
        assert len(phone.card(f"werewolf-24-{kind}-card-{size[0]}")[0]) == 8
    assert suffixes or not phone.page.locator(".prompt [data-goes-on]").count()
    phone.choose("Pick a player", names[-1])
    tv.plays("did not wake up").shot(f"werewolf-24-{kind}-tv-dawn")
    tv.sees("Day 1", *names).shot(f"werewolf-24-{kind}-tv-day")
    phone.choose("Who should be", "Abstain")
    for seat, name in enumerate(names[1:-1]):
        do("vote", player=name, target=names[7 if seat % 3 else seat])
    phone.page.locator(".moment.vote").wait_for()
    phone.check()
    phone.shot(f"werewolf-24-{kind}-phone-vote")
    tv.plays("The votes are in", *names[:-1]).shot(f"werewolf-24-{kind}-tv-vote")
    tv.sees("Night 2").shot(f"werewolf-24-{kind}-tv-second-night")
    do("stop", winners=names[6:])
    tv.sees("reveal", *names).shot(f"werewolf-24-{kind}-tv-end")


@pytest.mark.long
def test_a_host_starts_it_in_two_taps_plays_and_shows_the_reveal(server, new_page):
    host = Screen(new_page(360, 640), server).tap("Start a game night").sees("Nobody is here yet")
    tv = SteppedTv(new_page(1280, 720), server)
    address = tv.scanned()
    phones = {name: Villager(new_page(360, 640)).join_night(address, name) for name in SEVEN[1:5]}
    host.tap("I am playing too").type("Your name", "Ana").sees("Ana, you")
    with budget(2, host):
        host.tap("Werewolf").sees("Suggested for 5 players", "1 werewolf, 1 seer").shot("werewolf-set-up").tap("Start")
    code = host.code
    host.sees("Waiting for 5 picks").shot("werewolf-host-night").tap("Your seat").shot("werewolf-host-seat")
    with host.holding("Hold to see your secrets"):
        host.sees("pick").shot("werewolf-host-card")
        own = host.text
    host.tap("Close")
    wolves = [name for name, phone in phones.items() if phone.card()[0][0] == "Werewolf"]
    (wolf,) = wolves or ["Ana"]
    assert ("pass for a villager" in own) == (wolf == "Ana") and "pass for a villager" not in host.text
    victim = next(name for name in phones if name != wolf)
    for question, target in (("Pick a player", victim), ("Who should be", wolf)):
        for name, phone in phones.items():
            if target == victim or name != victim:
                phone.choose(question, target)
        with budget(2, host):
            host.tap("Make your secret choice", target)
        if target == victim:
            host.skips_to("Waiting for 4 votes").shot("werewolf-host-day")
    host.sees("Skip. The votes are in").shot("werewolf-host-vote").skips_to("Rematch").shot("werewolf-host-end")
    assert wolf not in server.view(code)["winners"]
    host.tap("The reveal")
    tv.sees(f"The werewolf was {wolf}").shot("werewolf-tv-who-was-who")
    host.tap("Next").sees(f"{wolf} went for {victim}").shot("werewolf-host-reveal")
    tv.sees(f"{wolf} went for {victim}").shot("werewolf-tv-reveal-night")
    host.tap("Next")
    tv.sees(f"voted for {wolf}").shot("werewolf-tv-reveal-day")


@pytest.mark.long
def test_a_crowd_passes_one_device_carelessly(server, new_page):
    deal = {"Ana": "werewolf", "Zoë": "hunter"}
    code, _, do = begin(server, "werewolf", CROWD, guided=True, managerless=True, deal=deal, mafia=True)
    device = Tour(new_page(360, 640), server).sees("Companion is unofficial")
    device.go(f"/table/{code}", "Waiting for 24 picks").shot("werewolf-crowd-night")
    device.tap("Pass the device").sees("Pass to Ana").shot("werewolf-crowd-cover").double_tap("I am Ana")
    assert "chosen" not in device.sees("Pick a player").text
    assert all(device.in_view(name) for name in (*CROWD, "Hand it in"))
    device.tap("Zoë").sees("Zoë, chosen").shot("werewolf-crowd-pick").resize(740, 360).shot("werewolf-crowd-pick-side")
    with device.holding("Hold to see your secrets"):
        device.sees("You are the only mobster.").shot("werewolf-crowd-card-side")
    device.sees_no("mobster").resize(360, 640).double_tap("Hand it in").sees("Pass to Ben")
    with device.holding("I am Ben"):
        device.sees("Citizen")
    device.sees("For Ben's eyes only").sees_no("Citizen").tap("Cover it").sees("Pass to Cy")
    device.tap("Back to the table").sees("Waiting for 23 picks")
    do("lock")
    device.skips_to("Who does Zoë shoot?").shot("werewolf-crowd-shot").tap("Ana").sees("Shoot Ana?").tap("Ana")
    device.sees("Skip. Ana was in the mafia").shot("werewolf-crowd-unmasked").skips_to("Rematch").sees("The town wins")
