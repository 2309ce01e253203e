"""The referee never loses the table, whatever becomes of the Wi-Fi or the server."""

from tests.browser.screens import PATIENCE, Screen
from tests.browser.test_home import corner
from tests.relay import Relay
from tests.servers import KEY

WATCH = """window.loads = Number(sessionStorage.loads = Number(sessionStorage.loads || 0) + 1);
delete Navigator.prototype.wakeLock;  // as on plain HTTP
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () { window.video = this; return play.call(this); };"""
SLEEP = """(value) => { Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange")) }"""
SECRET = "Ana: kill Ben"


def test_one_page_outlives_a_cut_a_sleep_and_a_restart_with_its_key_its_settings_and_no_secret(server, new_page):
    code, page = server.table("suburban-assassin", ["Ana", "Ben", "Cy", "Di"], guided=True), new_page()
    page.add_init_script(WATCH)

    def hand_in(player, action="nothing", **more):
        with server.client() as client:
            move = {"do": "order", "player": player, "action": action, **more}
            assert client.post(f"/api/tables/{code}/moves", json=move).status_code == 200

    def is_told(words):
        page.locator("#trouble").filter(has_text=words).wait_for()

    with Relay(server) as wifi:
        phone = Screen(page, wifi).tap("Settings").tap("Light").tap("Back")
        phone.tap(phone.starting("Resume")).sees("0 of 4 orders in")
        hand_in("Ana", "kill", target="Ben")
        phone.sees("1 of 4 orders in")._pause()
        with phone.holding("Hold to peek"):
            phone.sees(SECRET)
            wifi.cut()
            is_told("Reconnecting… Your game is saved.")
        page.wait_for_function("() => document.body.style.filter.includes('blur')")
        phone.shot("reconnecting-with-a-secret")
        hand_in("Ben")
        wifi.mend()
        phone.sees("2 of 4 orders in").sees_no(SECRET)
        page.wait_for_function("() => !document.body.style.filter")

        # A tap that goes into a dead socket is made once, on the next one, and the sheet that it opens is kept.
        wifi.stall()
        phone.tap("More").sees("Correct a player")
        page.evaluate(SLEEP, True)
        wifi.cut()
        hand_in("Cy")
        wifi.mend()
        page.evaluate(SLEEP, False)
        page.locator("#trouble").wait_for(state="detached")
        phone.sees("Correct a player")
        page.go_back()
        phone.sees_no("Correct a player").sees("3 of 4 orders in")
        page.wait_for_function("() => window.video && !video.paused")

        server.kill()
        is_told("Your game is saved.")
        page.mouse.click(*phone.sees("3 of 4 orders in").shot("reconnecting").reach(phone.button("Stop waiting")))
        server.start()
        hand_in("Di")
        phone.sees("All orders are in").tap("Undo Di's order").sees("3 of 4 orders in")
        assert corner(phone) == (0xF5, 0xF0, 0xE6)
        assert page.evaluate("loads") == 1 and phone.code == code and KEY not in page.url


def test_a_picture_that_the_wifi_cuts_off_is_fetched_again(server, new_page):
    page = new_page()
    page.route("**/art/games/killers.svg", lambda route: route.abort("connectionreset"), times=2)
    with page.expect_response("**/art/games/killers.svg", timeout=4 * PATIENCE) as picture:
        phone = Screen(page, server).sees("Killers")
    assert picture.value.ok and phone.layout.errors == []


def test_a_browser_that_is_too_old_or_opens_no_socket_is_told_what_to_do(server, new_page):
    old = new_page()
    old.add_init_script("delete window.WebAssembly")
    old.goto(server.url)
    old.get_by_role("alert").filter(has_text="It may be too old").wait_for()
    old.close()

    safari = new_page()
    safari.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) { super(window.isMended ? url : url.replace("/ws", "/api/no-socket")); } }""")
    safari.goto(server.url)
    safari.get_by_role("alert").filter(has_text="cannot keep a connection").wait_for()
    safari.evaluate("window.isMended = true")
    safari.locator("#opening").wait_for(state="detached")
    assert safari.locator("#trouble").count() == 0
