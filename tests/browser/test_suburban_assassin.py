"""Whole games, with a fixed seed: in round 1 Cy spins odd and Ana even, and in round 2 Ben's revival is a 10."""

import io
from functools import partial

import pytest
import zxingcpp
from PIL import Image

from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.servers import SEEDED, Server

FOUR = ["Ana", "Ben", "Cy", "Di"]


@pytest.fixture
def new_page(new_page):
    """With no graphics card, dozens of turning spinners would take minutes."""
    return partial(new_page, reduced_motion="reduce")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "served.db", SEEDED) as running:
        yield running


def scanned(screen):
    screen.page.wait_for_timeout(500)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.page.screenshot())))
    return code.text


def count_money(referee, **sums):
    for name, amount in sums.items():
        referee.sees(f"How much money does {name} have?").tap("Enter the sum").type("Amount", amount)


def fight_to_the_end(referee):
    """Follow the screen, and give the most taps that one strike took."""
    most, view = 0, referee.server.view(referee.code)
    while not view["over"]:
        referee.counting().tap(referee.starting("Spin for")).skip()
        view = referee.server.view(referee.code)
        if view["turn"]:
            standing = [name for name, player in view["players"].items() if not player["out"]]
            rival = next(name for name in standing if name not in (view["turn"], view["boss"]))
            referee.sees(f"Who does {view['turn']} strike?").tap(rival).skip()
            view = referee.server.view(referee.code)
        most = max(most, referee.taps)
    referee.sees(f"{view['winners'][0]} wins")
    return most


def test_a_manager_four_phones_and_a_tv(server, new_page):
    code = server.table("suburban-assassin", FOUR, guided=True)
    manager = Screen(new_page(), server, f"/table/{code}").tap("Let phones join").sees("No phone has arrived?")
    tv = Screen(new_page(1280, 720), server, f"/tv/{code}", key=None).sees("0 of 4 in")
    address = scanned(tv)
    assert scanned(manager) == address
    phones = {name: Phone(new_page()).join(address, name) for name in FOUR[:3]}
    manager.sees("● Connected").shot("phones").tap("Close")

    phones["Ana"].hand_in("Kill Di")
    phones["Cy"].hand_in("Kill Ben")
    # Di arrives once play has begun, and Ben's phone drops.
    phones["Di"] = Phone(new_page())
    phones["Di"].ask_for_seat(address, "Di")
    manager.sees("A phone asks for Di's seat.").tap("Let it in")
    phones["Di"].wait_until("connected").hand_in("Defend")
    bens_seat = phones["Ben"].page.url
    phones["Ben"].page.goto("about:blank")
    manager.sees("Ben, offline, no order", "3 of 4 orders in").shot("orders")
    manager.counting().tap("Ben").sees("Ben's slip").tap("Nothing").sees("All orders are in")
    assert manager.taps == 2
    phones["Ben"].open(bens_seat)

    assert not any(b"kill Ben" in frame for frame in manager.frames)
    with manager.holding("Hold to peek"):
        manager.sees("Cy: kill Ben.").shot("peek")
    manager.sees_no("kill Ben").counting().tap("Let night fall").sees("Ben is dead")
    tv.sees("Ben is dead").shot("tv-morning")
    phones["Cy"].sees("Ben is dead")
    assert "Your last spin: 5" in phones["Cy"].peek()
    manager.tap("Spin").skip().sees("Ana spins").tap("Landed").sees("Cy, spin and move")
    assert manager.taps == 1 + 2
    for name in ("Cy", "Di"):
        phones[name].tap("Landed")

    manager.sees("Round 2").tap("Stop waiting").skip().sees("Ben was only lying low")
    for screen in (manager, tv):
        screen.sees("Waiting for Ben to decide on revenge")
    phones["Ben"].hand_in("Take revenge")
    manager.sees("Ana, spin and move").tap("Start the finale").sees("End the track here").tap("Start the finale")
    phones["Di"].tap("Enter the sum")
    phones["Di"].type("900000")
    count_money(manager, Ana="$120,000", Ben="-5000", Cy="0")
    tv.sees("boss").shot("tv-brawl")
    assert not any(word in frame for frame in tv.frames for word in (b"kill Ben", b"killed by", b"s revenge"))
    assert fight_to_the_end(manager) == 2

    manager.tap("Rematch").sees("Waiting for 4 orders")
    tv.page.wait_for_url(f"**/tv/{manager.code}")
    phones["Ana"].hand_in("Defend")
    manager.sees("Ana, order in")
    assert [error for phone in phones.values() for error in phone.errors] == []


def test_no_manager_and_the_host_plays_too(server, new_page):
    host = Screen(new_page(), server).tap("Suburban Assassin").seat(*FOUR[:3]).switch("No manager")
    host.tap("Party: back after two misses").sees("misses, chosen").tap("Start").tap("Let phones join").sees("Seats")
    cy = Phone(new_page()).join(scanned(host), "Cy")
    cy.hand_in("Kill Ben")
    host.tap("Close").sees("Undo Cy's order").tap("Ana").sees("Pass to Ana").tap("I am Ana")
    cy.sees("Ana's seat has been opened on the referee's device.")
    # Ben is away from the table, so the host locks the round.
    host.tap("Defend").tap("Hand it in").sees("Waiting for Ben").tap("Stop waiting").sees("Ben is dead")
    host.tap("Log").sees("The orders are locked.").tap("Close")
    assert "Hold to peek" not in host.text
    assert not any(word in frame for frame in host.frames for word in (b"kill Ben", b"killed by", b"1 kill"))

    host.tap("Start the finale").sees("End the track here").tap("Start the finale")
    count_money(host, Ana="3", Ben="2", Cy="1")
    fight_to_the_end(host)
    host.tap("Log").sees("Cy's order: kill Ben.")


def test_one_device_and_a_real_spinner(server, new_page):
    code = server.table("suburban-assassin", FOUR[:3], guided=True, managerless=True, real_chance=True)
    device = Screen(new_page(), server, f"/table/{code}")

    def hand_in(**orders):
        device.tap("Pass the device").counting()
        for name, choice in orders.items():
            device.sees(f"Pass to {name}").tap(f"I am {name}").tap(choice).sees(f"{choice}, chosen").tap("Hand it in")
        assert device.taps == 3 * len(orders)

    hand_in(Ana="Nothing", Ben="Kill Ana", Cy="Kill Ben")
    device.sees("Ben is dead").tap("Landed").sees("Cy, spin").tap("Pawns meet").tap("Ana").tap("Done")
    device.sees("Who spun highest?").tap("Cy").sees("Ana, sit out the next round.")
    # Ben is dead and Ana stunned, so only Cy has an order to give.
    hand_in(Cy="Nothing")
    device.sees("Who got 9 or 10?").tap("Ben").sees("Ben was only lying low")
    device.tap("Pass the device").tap("I am Ben").sees("Cy killed you. Take revenge?").shot("passing")
    device.tap("Let it go").tap("Hand it in").sees("Cy, spin").tap("Retires").sees("Cy retires")
    device.tap("Start the finale").sees("End the track here").tap("Start the finale")
    count_money(device, Ana="3", Ben="2", Cy="1")
    for victim in ("Ben", "Ana"):
        if victim == "Ana":
            device.sees("Who got 7 to 10?").tap("Nobody")
        for _ in range(3):
            device.sees("Who spun highest?").counting().tap("Cy").sees("Who got 8 to 10?").tap("Nobody")
            assert device.taps == 2
    device.sees("Cy wins")
