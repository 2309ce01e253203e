"""Whole games, with a fixed seed: in round 1 Cy spins odd and Ana even, and in round 2 Ben's revival is a 10."""

from functools import partial

import pytest
import zxingcpp

from tests.browser.phones import Phone
from tests.browser.screens import Screen
from tests.browser.tvs import Tv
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
    (code,) = zxingcpp.read_barcodes(screen.pixels())
    return code.text


def play(server, code, *moves):
    """The steps that another test takes on the screen."""
    with server.client() as client:
        for move in moves:
            assert client.post(f"/api/tables/{code}/moves", json=move).status_code == 200


def money(**sums):
    return [{"do": "money", "player": name, "amount": amount} for name, amount in sums.items()]


@pytest.mark.long
def test_a_manager_four_phones_and_a_tv(server, new_page):
    code = server.table("suburban-assassin", FOUR, guided=True)
    manager = Screen(new_page(), server, f"/table/{code}").tap("Let phones join").sees("No phone has arrived?")
    tv, address = Tv(new_page(1280, 720), server, f"/tv/{code}"), scanned(manager)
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
    manager.sees("Ben, offline, no order", "3 of 4 orders in").shot("suburbia-orders")
    manager.counting().tap("Ben").sees("Ben's slip").tap("Do nothing").sees("All orders are in")
    assert manager.taps == 2
    phones["Ben"].open(bens_seat)

    assert not any(b"kill Ben" in frame for frame in manager.frames)
    with manager.holding("Hold to peek"):
        manager.sees("Cy: kill Ben.").shot("peek")
    manager.sees_no("kill Ben").tap("Let night fall")
    tv.plays("Ben did not wake up")
    manager.sees("Ben is dead").shot("suburbia-morning")
    assert manager.when_sent("Night falls") < manager.when_sent("A scream from") < manager.when_sent("Ben is dead")
    tv.sees("murdered").shot("tv-morning")
    phones["Ben"].sees("You were murdered")
    phones["Ben"].shot("phone-murdered")
    phones["Ben"].hand_in("Cy")
    phones["Cy"].sees("Ben is dead")
    phones["Cy"].shot("phone-moving")
    assert "You killed Ben." in phones["Cy"].peek() and "You killed" not in phones["Cy"].text
    phones["Di"].tap("Everyone has moved")

    manager.sees("Round 2").tap("Stop waiting").skip()
    phones["Ben"].skip_show()
    phones["Ben"].tap("Spin")
    tv.plays("Ben was only lying low").shot("tv-revival")
    phones["Ben"].hand_in("Take revenge")
    manager.sees("Spin and move your pawn").tap("Start the finale").sees("End the track").tap("Start the finale")
    phones["Di"].tap("Enter the sum")
    phones["Di"].type("900000")
    manager.sees("$900,000")
    play(server, code, *money(Ben=-5000, Cy=0))
    amount = "$120 000" if server.language else "$120,000"
    manager.sees("How much money does Ana have?").tap("Enter the sum").type("Amount", amount).skip()
    assert not any(word in frame for frame in tv.frames for word in ("kill Ben", "killed by", "s revenge", "suspect"))
    for page in (tv.page, *(phone.page for phone in phones.values())):
        page.close()

    manager.counting()
    choices = 0
    while not (view := server.view(code))["over"]:
        standing = [name for name, player in view["players"].items() if not player["out"]]
        rival = next(name for name in standing if name not in (view["turn"], view["boss"]))
        manager.sees(f"Who does {view['turn']} strike?").tap(rival).skip()
        choices += 1
    assert manager.sees(f"{view['winners'][0]} wins").taps == choices > 0
    assert [error for phone in phones.values() for error in phone.errors] == []


def test_one_device_no_manager_and_a_real_spinner(server, new_page):
    code = server.table("suburban-assassin", FOUR[:3], guided=True, managerless=True, real_chance=True)
    device = Screen(new_page(), server, f"/table/{code}")

    def hand_in(**orders):
        device.tap("Pass the device").counting()
        for name, choice in orders.items():
            device.sees(f"Pass to {name}").tap(f"I am {name}").tap(choice).sees(f"{choice}, chosen").tap("Hand it in")
        assert device.taps == 3 * len(orders)

    hand_in(Ana="Do nothing", Ben="Kill Ana", Cy="Kill Ben")
    device.sees("Night falls").tap("Skip").sees("Ben is dead").tap("Pawns meet", "Cy", "Ana", "Done").skip()
    device.sees("Who spun highest?").tap("Cy").sees("Ana, sit out the next round.")
    assert device.counting().tap("Everyone has moved").sees("Round 2").taps == 1
    assert "Hold to peek" not in device.text
    assert not any(word in frame for frame in device.frames for word in (b"Cy: kill Ben", b"killed by", b"1 kill"))
    # Ben is dead and Ana sits out, so only Cy has an order to give.
    play(server, code, {"do": "order", "player": "Cy", "action": "nothing"})
    device.skip().sees("Who got 9 or 10?").tap("Ben").sees("Ben was only lying low").skip()
    device.tap("Pass the device").tap("I am Ben").sees("killed by Cy", "Take revenge on").shot("passing")
    device.tap("Let it go").tap("Hand it in").sees("Cy, spin").tap("Someone retires").sees("Cy retires")
    play(server, code, {"do": "stop", "winners": ["Cy"]})
    device.sees("Cy wins").tap("Log").sees("Cy's order: kill Ben.")
