import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.phones import FAULTS, PATIENCE_MS, Phone
from tests.browser.webkit import webkit_phone
from tests.servers import SEEDED, Server
from tests.web.hosting import NAMES, order

SUBURBS = "suburban-assassin"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("seats") / "served.db", SEEDED) as running:
        yield running


class Table:
    def __init__(self, server, game, players=NAMES, **options):
        self.server = server
        started = self._call("POST", "", {"game": game, "players": players, "options": options})
        self.code, self.tokens = started["code"], started["seats"]

    def seat(self, name):
        return f"{self.server.url}/seat/{self.tokens[name]}"

    def play(self, *moves):
        return [self._call("POST", f"/{self.code}/moves", move) for move in moves][-1]

    def view(self):
        return self._call("GET", f"/{self.code}")

    def figures(self, name):
        return self.view()["players"][name]

    def _call(self, method, path, body=None):
        with self.server.client() as referee:
            reply = referee.request(method, f"/api/tables{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()


@pytest.fixture
def new_phone(new_page):
    phones = []

    def open_phone(**options):
        phones.append(Phone(new_page(**options)))
        return phones[-1]

    yield open_phone
    assert [error for phone in phones for error in phone.errors] == []


def test_from_a_typed_code_to_a_secret_order_and_its_spin(server, new_phone):
    table, ana = Table(server, SUBURBS, guided=True, order_seconds=600), new_phone()
    ana.page.goto(f"{server.url}/join")
    ana.page.get_by_label("Type the code").fill(table.code.lower())
    ana.tap("Find the table", "Ana")
    ana.wait_until("connected")

    ana.tap("Kill Ben")
    table.play(order("Ben"), order("Cy"))
    ana.sees("2 of 3 orders in")
    expect(ana.page.get_by_role("timer")).to_have_text(re.compile(r"^(9:\d\d|10:00) left$"))
    assert not table.figures("Ana")["handed_in"]
    ana.tap("Hand it in")
    ana.sees("Handed in")
    assert table.figures("Ana")["order"] == {"action": "kill", "target": "Ben"}
    assert "Kill Ben" not in ana.text

    # Read in the very moment that the show starts, however slow this machine is.
    ana.page.evaluate("""() => new MutationObserver((_, observer) => {
        window.inFlight = [document.querySelector("#show").innerText, document.querySelector("#scene").innerHTML];
        observer.disconnect();
    }).observe(document.querySelector("#show"), {childList: true})""")
    spin = table.play({"do": "lock"})["players"]["Ana"]["spin"]
    ana.sees("Night falls")
    ana.skip_show()
    ana.sees("Spin and move your pawn")
    shown, scene = ana.page.evaluate("inFlight")
    assert "Night falls" in shown and "Your last spin" not in scene and "move your pawn" not in scene
    assert "Your last spin" not in ana.text and f"Your last spin: {spin}," in ana.peek()
    assert "Your last spin" not in ana.text

    ana.page.goto(f"{server.url}/join/{table.code}")
    ana.wait_until("connected")
    assert ana.page.locator("#show").is_hidden()
    ana.tap("More", "Log")
    ana.sees("sit down")
    assert f"Ana spins {spin}" not in ana.text and f"Ana spins {spin}" in ana.peek()
    ana.tap("Close", "Spin")
    ana.sees("Ana spins")
    ana.tap("More", "Rules")
    expect(ana.page.locator("#reader details[open] summary")).to_have_text("Moving")


# All that a neighbour could feel, hear or see light up.
SIGNALS = """window.signals = [];
navigator.vibrate = (pattern) => signals.push(`buzz ${pattern}`);
OscillatorNode.prototype.start = function () { signals.push(`note ${this.frequency.value}`); };
OscillatorNode.prototype.stop = () => {};
Element.prototype.animate = () => signals.push("flash");
new MutationObserver((changes) => changes.forEach(({target, addedNodes}) => {
    if (target.id === "show" && addedNodes.length) signals.push(target.innerHTML);
})).observe(document, {childList: true, subtree: true});"""


def test_a_quiet_round_looks_sounds_and_vibrates_the_same_whatever_was_ordered(server, new_phone):
    orders = {"Ana": "Kill Ben", "Ben": "Defend", "Cy": "Do nothing", "Di": "Do nothing"}
    table, phones = Table(server, SUBURBS, [*orders], guided=True, managerless=True), {}
    for name, label in orders.items():
        phone = phones[name] = new_phone()
        phone.page.add_init_script(SIGNALS)
        phone.open(table.seat(name))
        if name == "Di":
            phone.tap("More", "Sound", "This phone", "Vibrate on my turn", "Close")
        phone.tap(label, "Hand it in")
    phone.sees("Night falls")
    phone.shot("seat-nightfall")
    phone.sees("Everyone wakes up")
    phone.shot("seat-dawn")
    for phone in phones.values():
        phone.sees("Spin and move your pawn")
    ana, ben, cy, di = [phone.run("signals") for phone in phones.values()]
    assert ana == ben == cy and ana[-4:] == ["buzz 120,80,120", "flash", "note 659", "note 988"]
    assert di == [*ana[:-4], "flash"]


def test_an_order_given_while_the_server_is_down_goes_in_when_it_is_back(server, new_phone):
    table = Table(server, SUBURBS)
    ana = new_phone().open(table.seat("Ana"))
    server.kill()
    try:
        ana.wait_until("offline")
        ana.tap("Defend", "Hand it in")
        ana.sees("not in yet")
        assert "Handed in" not in ana.text and "0 of 3 orders in" in ana.text
    finally:
        server.start()
    ana.sees("Handed in")
    assert table.figures("Ana")["order"]["action"] == "defend"


def test_a_late_phone_waits_for_the_referee_withdraws_and_sees_a_seat_go(server, new_phone):
    table, late = Table(server, SUBURBS), new_phone()
    table.play(order("Ben"))
    late.ask_for_seat(f"{server.url}/join/{table.code}", "Ana")
    late.sees("Waiting for the referee")
    late.tap("Pick another name")
    late.sees("Pick your seat")
    with server.client(table.tokens["Cy"]) as cy:
        cy.get(f"/api/tables/{table.code}")
    expect(late.button("Cy")).to_contain_text("taken", timeout=PATIENCE_MS)
    late.tap("Cy")
    late.sees("Another phone holds this seat")


def test_a_tap_whose_answer_is_lost_counts_once_even_after_a_reload(server, new_phone):
    table, ana, keys = Table(server, "open-table"), new_phone(), []

    def dead_after_the_first_tap(socket):
        real, first = socket.connect_to_server(), not keys
        socket.on_message(lambda frame: (keys.extend(re.findall(r'"key":"(.*?)"', frame)), real.send(frame)))
        real.on_message(lambda frame: (first and keys) or socket.send(frame))

    ana.page.route_web_socket("**/seat/live", dead_after_the_first_tap)
    ana.open(table.seat("Ana"))
    ana.tap("+5")
    while not table.figures("Ana")["counters"]["Score"]:
        ana.page.wait_for_timeout(20)
    ana.page.reload()
    ana.wait_until("connected")
    ana.tap("+1", "+1")
    expect(ana.page.locator(".own .figure b")).to_have_text("7")
    assert keys[0] == keys[1] and len(set(keys)) == 3


def test_a_socket_that_died_in_a_pocket_is_replaced_with_no_tap(server, new_phone):
    table, cy, sockets = Table(server, "basic"), new_phone(), []
    cy.page.route_web_socket("**/seat/live", lambda socket: sockets.append(socket.connect_to_server()))
    cy.page.clock.install()
    cy.open(table.seat("Cy"))
    sockets[0].on_message(lambda _: None)
    table.play({"do": "put-out", "player": "Ben"})
    cy.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    cy.page.clock.run_for(4500)
    cy.sees("The referee puts Ben out")
    assert len(sockets) == 2


def test_typing_outlives_a_redraw_and_a_refusal(server, new_phone):
    table = Table(server, SUBURBS, numbered_squares=True)
    ana = new_phone(reduced_motion="reduce").open(table.seat("Ana"))
    ana.tap("More", "Another number", "2", "More", "Place tiny assassins", "Place them")
    ana.page.keyboard.type("12, Day")
    table.play(order("Ben"))
    ana.sees("1 of 3 orders in")
    ana.page.keyboard.type(" care, 3\n")
    ana.sees("Give 1 to 2")
    for key in ("Backspace", "Backspace", "Backspace", "Enter"):
        ana.page.keyboard.press(key)
    ana.sees("2 children: 12")
    assert [square.lower() for square in table.figures("Ana")["placed"]] == ["12", "day care"]

    table.play({"do": "end"})
    ana.tap("Enter the sum")
    ana.type("12.5")
    ana.sees("is not a whole number")
    ana.page.locator("#sheet input").fill("$1,250,000")
    ana.tap("+/−", "Done")
    expect(ana.page.locator("#sheet")).to_be_hidden()
    assert table.figures("Ana")["money"] == -1_250_000
    table.play({"do": "stop", "winners": ["Ana"]})
    ana.sees("You win")


def middle(button):
    """Once a finger there would press it."""
    button.click(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def at_once(phone):
    """Time stands still for the page, so taps are as quick on any machine."""
    phone.page.clock.pause_at(phone.run("Date.now()") / 1000 + 1)
    yield
    phone.page.clock.resume()


def test_a_double_tap_is_one_tap_except_on_a_counter(server, new_phone):
    table, ana = Table(server, "open-table", NAMES[:2], turn_marker=True), new_phone()
    ana.page.clock.install()
    ana.open(table.seat("Ana"))
    plus = middle(ana.button("+1"))
    with at_once(ana):
        ana.page.mouse.click(*plus, click_count=3)
    expect(ana.page.locator(".own .figure b")).to_have_text("3")

    end = middle(ana.button("End turn"))
    with at_once(ana):
        ana.page.mouse.click(*end)
        ana.sees("Ben's turn")
        table.play({"do": "end-turn"})
        expect(ana.button("End turn")).to_be_enabled()
        ana.page.mouse.click(*end)
    table.play({"do": "end-turn"})
    ana.sees("Ben's turn")
    # With no tap before it: the question comes just as the finger does.
    middle(ana.button("More"))
    with at_once(ana):
        table.play({"do": "end-turn"})
        expect(ana.button("End turn")).to_be_enabled()
        ana.page.mouse.click(*end)
    ana.tap("More", "Log")
    expect(ana.page.locator(".log .headline")).to_have_text(["Ana's turn", "Ben's turn"] * 2)


def test_a_double_tap_that_opens_a_sheet_presses_nothing_in_it(server, new_phone):
    table, ana = Table(server, "munchkin"), new_phone()
    ana.page.clock.install()
    before = ana.open(table.seat("Ana")) and table.view()
    for label in ("Me: level 1, gear +0", "More"):
        place = middle(ana.button(label))
        with at_once(ana):
            ana.page.mouse.dblclick(*place)
        expect(ana.page.locator("dialog[open]:not(#sheet)")).to_have_count(1)
        assert ana.page.locator("#sheet").is_hidden()
        ana.tap("Close")
    ana.tap("Me: level 1, gear +0", "The character dies")
    ana.sees("Does your character die?")
    assert table.view() == before


@pytest.fixture(params=["chromium", "webkit"])
def any_phone(request, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("new_phone")(height=640)
    else:
        with webkit_phone(tmp_path) as phone:
            yield phone


def test_a_whole_game_from_the_wrong_seat_to_the_reveal(server, any_phone):
    ana, rival = any_phone, "Maximiliana Featherstonehaugh-Cholmondeley"
    table = Table(server, SUBURBS, ["Ana", rival], guided=True)
    ana.ask_for_seat(f"{server.url}/join/{table.code}", rival)
    ana.wait_until("connected")
    ana.tap("More", "This phone", "Leave this seat", "Leave")
    ana.sees("Pick your seat")
    ana.tap("Ana")
    ana.wait_until("connected")
    ana.tap("Defend", "Hand it in")
    ana.sees("Handed in")
    table.play({"do": "lock"})
    ana.tap("Retire")
    ana.sees("Do you retire?")
    assert not table.figures("Ana")["retired"]
    ana.tap("Retire")
    ana.sees("Ana retires")
    table.play({"do": "land", "player": rival}, {"do": "end"})
    ana.tap("Enter the sum")
    ana.type("0,500")
    ana.sees("is not a whole number")
    ana.type("1,500")
    ana.sees("1,500")
    assert table.figures("Ana")["money"] == 1500
    table.play({"do": "stop", "winners": ["Ana"]})
    ana.tap("The reveal", "Next")
    ana.sees("2 of")


@pytest.mark.parametrize(
    "socket", ["class { send() {} close() {} }", "undefined"], ids=["that never opens", "that is switched off"]
)
def test_a_phone_plays_without_a_websocket(server, new_phone, socket):
    table, ana = Table(server, SUBURBS), new_phone()
    ana.page.add_init_script(f"window.WebSocket = {socket}")
    ana.open(table.seat("Ana"))
    table.play(order("Ben"))
    ana.sees("1 of 3 orders in")
    ana.hand_in("Kill Ben")
    assert table.figures("Ana")["order"] == {"action": "kill", "target": "Ben"}


def test_the_screen_is_kept_awake_by_a_lock_or_a_video_until_that_is_switched_off(server, new_phone):
    table, ana = Table(server, "basic"), new_phone()
    # The first page has a lock, as on HTTPS. The later ones have none, as on plain HTTP.
    ana.page.add_init_script("""
        const lock = {request: async () => (window.held = true, {release: () => (window.held = false)})};
        Object.defineProperty(navigator, "wakeLock", {value: sessionStorage.plain ? undefined : lock});
        const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () { return play.call(window.video = this); };""")
    ana.open(table.seat("Ana"))
    ana.page.wait_for_function("() => window.held")
    assert ana.run("window.video") is None
    ana.tap("More", "This phone", "Keep the screen awake")
    assert ana.run("sessionStorage.plain = 'yes', held") is False

    ana.open(table.seat("Ana")).tap("More", "This phone")
    ana.page.wait_for_function("() => window.keepAwake")
    assert not ana.page.get_by_role("switch", name="awake").is_checked() and ana.run("window.video") is None
    ana.tap("Keep the screen awake")
    ana.page.wait_for_function("() => video.currentTime > 0.5")
    ana.page.wait_for_function("() => video.currentTime < 0.5 && !video.paused && !video.muted")
    ana.run("video.pause()")
    ana.tap("Close")
    assert not ana.run("video.paused")
    table.play({"do": "stop"})
    ana.page.wait_for_function("() => video.paused")


def test_an_old_browser_is_told_so_and_is_offered_nothing(server, new_phone):
    table, old = Table(server, "basic"), new_phone()
    old.page.add_init_script("delete window.structuredClone")
    for url in (f"{server.url}/join/{table.code}", table.seat("Ana")):
        old.page.goto(url)
        old.sees("This browser is too old")
        assert "Ana" not in old.text


def test_several_can_be_chosen(server, new_phone):
    ana = new_phone()
    table = Table(server, SUBURBS)
    table.play({"do": "lock"})
    ana.open(table.seat("Ana"))
    ana.tap("Pawns meet", "Ben", "Cy", "Ben", "Done")
    expect(ana.page.locator("#sheet")).to_be_hidden()
    assert table.view()["spin_off"] == ["Ana", "Cy"]


def test_the_debt_helper_answers_on_the_phone(server, new_phone):
    table = Table(server, "true-killer")
    wager = {"do": "wager", "level": 5}, {"do": "match", "cards": 1}
    table.play({"do": "challenge", "target": "Ben"}, *wager, {"do": "throw", "result": "challenger"})
    ben, before = new_phone().open(table.seat("Ben")), table.view()
    ben.tap("Debt helper", "3", "Next", "1", "5", "Rub out", "1", "2", "4", "Done")
    ben.sees("2 is owed. Pay the 2: 1 card.")
    assert table.view() == before
    ben.tap("Close", "1")
    ben.sees("Who do you challenge?")


def test_the_check_of_a_guests_page_finds_clipped_text_and_a_covered_control(server, new_phone):
    ana = new_phone().open(Table(server, "basic").seat("Ana"))
    ana.run("""() => {
        document.querySelector(".own .label").style.cssText = "flex: 0 0 9px; overflow: hidden; white-space: nowrap";
        document.querySelector(".more").style.cssText = "position: fixed; top: 200vh";
    }""")
    assert ana.run(FAULTS) == ["Clipped: You", "Out of reach: More"]
