"""How heavy the seat page is, and how soon a slow phone can use it.

    python -m benchmarks.seat_page

It plays the largest usual page, an order at a table of twelve, in Chromium with an empty cache, at 20 Mbit/s with
20 ms of latency and the CPU slowed four times. "Usable" is from the start of navigation until the order's buttons are
drawn and the socket is connected. The weight is that of the page's script and style, uncompressed. What comes over HTTP
is given too: before the page is usable, and afterwards, which is the fonts and the pictures of the coin, spinner and
die. It exits with 1 if the weight or the time is over its budget.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.contract.bots import NAMES
from tests.servers import Server

MOST_BYTES, MOST_MS, VISITS = 50_000, 1000, 9
NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}

# The frame after the one that is asked for has been painted.
WATCH = """window.usable = new Promise((done) => new MutationObserver(() => {
    if (document.body?.dataset.line === "connected" && document.querySelector("[data-tap]:enabled"))
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, {attributes: true, subtree: true}))"""
WEIGH = """(usable) => {
    const fetched = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    const sum = (entries) => entries.reduce((bytes, each) => bytes + each.transferSize, 0);
    const code = new Blob([...document.querySelectorAll("script, style")].map((each) => each.textContent)).size;
    const before = sum(fetched.filter((each) => each.responseEnd <= usable));
    return [code, before, sum(fetched) - before];
}"""


def visit(browser: Browser, url: str) -> tuple[float, int, int, int]:
    """Milliseconds until usable, the bytes of script and style, and the bytes fetched before and after."""
    with browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True) as context:
        page = context.new_page()
        # A phone's browser is running before it is given the address.
        page.wait_for_timeout(1000)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        usable = page.evaluate("usable")
        page.wait_for_function(
            "() => document.fonts.size && document.querySelector('#show').art?.every((i) => i.complete)"
        )
        return usable, *page.evaluate(WEIGH, usable)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        with server.client() as referee:
            setup = {"game": "suburban-assassin", "players": NAMES, "options": {"guided": True}}
            token = referee.post("/api/tables", json=setup).json()["seats"][NAMES[0]]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(**CHROMIUM)
            visits = [visit(browser, f"{server.url}/seat/{token}") for _ in range(VISITS)]
    times, code, before, after = zip(*visits, strict=True)
    sizes = {"script_and_style": max(code), "fetched_before": min(before), "fetched_after": max(after)}
    usable = {"first": times[0], "median": statistics.median(times), "slowest": max(times)}
    print(json.dumps({"bytes": sizes, "usable_ms": {name: round(ms) for name, ms in usable.items()}}))
    return int(max(code) > MOST_BYTES or usable["median"] > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
