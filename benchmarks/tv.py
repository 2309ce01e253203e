"""How heavy the TV's page is, and how soon a slow TV shows it.

    python -m benchmarks.tv

It opens the heaviest usual page, a street of twelve long names with its QR code, at 1280 by 720 in Chromium with an
empty cache, at 20 Mbit/s with 20 ms of latency and the CPU slowed four times. "Usable" is from the start of navigation
until the street is drawn and fitted and the socket is connected. `page_bytes` is the page with its script and style,
before compression, and `sent_bytes` is what that took on the wire. Pictures, fonts and sounds are not counted.
It exits with 1 if the page or the time is over its budget.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.seat_page import NETWORK
from tests.browser.conftest import CHROMIUM
from tests.browser.crowds import LONG_NAMES
from tests.servers import Server

MOST_BYTES, MOST_MS, VISITS = 100_000, 1000, 9

# The frame after the one that is asked for has been painted.
WATCH = """window.usable = new Promise((done) => new MutationObserver(() => {
    if (document.body?.dataset.line === "connected" && document.querySelector(".house"))
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, {attributes: true, subtree: true}))"""


def visit(browser: Browser, url: str) -> float:
    """Milliseconds until usable."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        # A TV's browser is running before it is given the address.
        page.wait_for_timeout(1000)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        return float(page.evaluate("usable"))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        with server.client() as referee:
            referee.post("/api/nights").raise_for_status()
            server.table("suburban-assassin", LONG_NAMES, guided=True)
            page = referee.get("/tv").raise_for_status()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(**CHROMIUM)
            times = [visit(browser, f"{server.url}/tv") for _ in range(VISITS)]
    usable = {"first": times[0], "median": statistics.median(times), "slowest": max(times)}
    weight = {"page_bytes": len(page.content), "sent_bytes": page.num_bytes_downloaded}
    print(json.dumps({**weight, "usable_ms": {name: round(ms) for name, ms in usable.items()}}))
    return int(len(page.content) > MOST_BYTES or usable["median"] > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
