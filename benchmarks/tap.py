"""A tap until the referee's Flet screen has changed, at a table of twelve.

    python -m benchmarks.tap

It plays 60 taps of Basic in Chromium at 360x740 with real mouse clicks. "server" is from the tap leaving the page
until the change arrives on its socket. "screen" is from the click until Flutter has drawn a frame with the next
question, as its accessibility tree tells. It exits with 1 if the screen's p95 is 100 ms or more.
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.arena import mover, percentiles
from tests.browser.conftest import CHROMIUM
from tests.browser.screens import Screen
from tests.contract.bots import NAMES
from tests.servers import Server

ROUNDS, WARM_UP = 33, 6

WATCH_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", () => window.times && (times.heard = performance.now()));
    }
    send(data) { if (window.times) times.sent ??= performance.now(); super.send(data); }
}"""
AWAIT_WORDS = """(words) => {
    const host = document.querySelector("flt-semantics-host"), times = window.times = {};
    addEventListener("pointerup", () => times.clicked = performance.now(), {capture: true, once: true});
    window.drawn = new Promise((done) => new MutationObserver((_, observer) => {
        if (!host.innerHTML.includes(words)) return;
        observer.disconnect();
        done([times.heard - times.sent, performance.now() - times.clicked]);
    }).observe(host, {subtree: true, childList: true, characterData: true, attributes: true}));
}"""


def time_tap(screen: Screen, label: str, words: str) -> list[float]:
    screen.page.wait_for_timeout(700)
    box = screen.button(label).bounding_box()
    screen.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    screen.page.wait_for_timeout(300)
    screen.page.evaluate(AWAIT_WORDS, words)
    screen.page.mouse.down()
    screen.page.mouse.up()
    return [ms / 1000 for ms in screen.page.evaluate("drawn")]


def time_taps(screen: Screen) -> dict[str, dict[str, float]]:
    taps = []
    for number in range(ROUNDS):
        taps.append(time_tap(screen, mover(number + 1), "Who threw higher?"))
        taps.append(time_tap(screen, mover(number), "Tap their tile."))
    return dict(zip(("server", "screen"), map(percentiles, zip(*taps[WARM_UP:], strict=True)), strict=True))


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(**CHROMIUM).new_page(viewport={"width": 360, "height": 740})
        page.add_init_script(WATCH_SOCKET)
        table = f"/table/{server.table('basic', NAMES, guided=True)}"
        figures = time_taps(Screen(page, server, table, checked=False).sees("Who does"))
    print(json.dumps(figures))
    return int(figures["screen"]["p95"] >= 100)


if __name__ == "__main__":
    sys.exit(main())
