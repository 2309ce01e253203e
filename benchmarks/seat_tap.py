"""A tap on one seat page until all 12 seat pages have changed.

    python -m benchmarks.seat_tap

Twelve pages in one Chromium sit at a game of Basic. The first seat challenges with a real click, 60 times after 6 to
warm up, and the referee undoes each. The time is from the click until the last page has painted the news. It exits
with 1 if p95 is 100 ms or more.
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.arena import percentiles
from tests.browser.conftest import CHROMIUM
from tests.contract.bots import NAMES
from tests.servers import Server

TAPS, WARM_UP, MOST_MS = 66, 6, 100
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


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        server.client() as referee,
        sync_playwright() as playwright,
    ):
        table = referee.post("/api/tables", json={"game": "basic", "players": NAMES}).json()
        browser, pages, seconds = playwright.chromium.launch(**CHROMIUM), [], []
        for name in NAMES:
            pages.append(page := browser.new_page(viewport={"width": 360, "height": 740}))
            page.goto(f"{server.url}/seat/{table['seats'][name]}")
            page.wait_for_function("() => document.body.dataset.line === 'connected'")
        for _ in range(TAPS):
            seconds.append(time_tap(pages))
            referee.post(f"/api/tables/{table['code']}/moves", json={"do": "undo"}).raise_for_status()
    print(json.dumps(figures := percentiles(seconds[WARM_UP:])))
    return int(figures["p95"] >= MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
