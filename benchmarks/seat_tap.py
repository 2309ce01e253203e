"""A tap on one seat page until all 12 seat pages have changed.

    python -m benchmarks.seat_tap

Twelve seats play Basic. The first challenges with a real click, 40 times after 6 to warm up, and the referee undoes
each. The time is from the click until the last page has painted the news. It runs in two ways:

- "twelve pages": every seat is a page in one Chromium, so twelve phones' drawing shares this computer's cores.
- "two pages": the first and last seats are pages, and the ten between are plain sockets, for which the server does the
  same work. This is nearer to a table, where each phone draws for itself.

It exits with 1 if the second way's p95 is 100 ms or more.
"""

import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import connect

from benchmarks.arena import percentiles
from tests.browser.conftest import CHROMIUM
from tests.contract.bots import NAMES
from tests.servers import Server

TAPS, WARM_UP, MOST_MS = 46, 6, 100
NEWS = f"{NAMES[0]} challenges"
CHALLENGE = "[data-tap*='\"challenge\"']"
# Longer than the page's guard against double taps.
PAUSE_MS = 500

# Times are since the epoch, so that those of different pages can be compared.
AWAIT_NEWS = """(news) => {
    const now = () => performance.timeOrigin + performance.now();
    addEventListener("pointerup", () => window.clicked = now(), {capture: true, once: true});
    window.painted = new Promise((done) => new MutationObserver((_, observer) => {
        if (!document.body.textContent.includes(news)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(now())));
    }).observe(document.body, {subtree: true, childList: true, characterData: true}));
}"""


def time_tap(pages: list[Page]) -> float:
    """In seconds."""
    for page in pages:
        page.wait_for_function("(news) => !document.body.textContent.includes(news)", arg=NEWS)
        page.evaluate(AWAIT_NEWS, NEWS)
    tapper = pages[0]
    tapper.wait_for_timeout(PAUSE_MS)
    tapper.locator(CHALLENGE).first.click()
    return (max(page.evaluate("painted") for page in pages) - tapper.evaluate("clicked")) / 1000


def measure(server: Server, browser: Browser, with_pages: list[str]) -> dict[str, float]:
    with ExitStack() as opened:
        referee = opened.enter_context(server.client())
        table = referee.post("/api/tables", json={"game": "basic", "players": NAMES}).json()
        pages, sockets, seconds = [], [], []
        for name, token in table["seats"].items():
            if name in with_pages:
                pages.append(page := opened.enter_context(browser.new_page(viewport={"width": 360, "height": 740})))
                page.goto(f"{server.url}/seat/{token}")
                page.wait_for_function("() => document.body.dataset.line === 'connected'")
            else:
                address = f"ws://127.0.0.1:{server.port}/seat/live"
                sockets.append(opened.enter_context(connect(address, proxy=None, max_queue=None)))
                sockets[-1].send(json.dumps({"token": token}))
        for _ in range(TAPS):
            seconds.append(time_tap(pages))
            referee.post(f"/api/tables/{table['code']}/moves", json={"do": "undo"}).raise_for_status()
            # The server drops a socket that stays silent.
            for socket in sockets:
                socket.send("{}")
    return percentiles(seconds[WARM_UP:])


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(**CHROMIUM)
        figures = {
            "twelve pages": measure(server, browser, NAMES),
            "two pages": measure(server, browser, [NAMES[0], NAMES[-1]]),
        }
    print(json.dumps(figures))
    return int(figures["two pages"]["p95"] >= MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
