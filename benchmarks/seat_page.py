"""How heavy the seat page is, and how soon a slow phone can use it.

    python -m benchmarks.seat_page

It plays the largest usual page, an order at a table of twelve, in Chromium with an empty cache, at 20 Mbit/s with
20 ms of latency and the CPU slowed four times. "Usable" is from the start of navigation until the order's buttons are
drawn and the socket is connected. The weight is all that came over HTTP, headers and every picture included, and
the socket's first frame, which is not compressed. It exits with 1 if either is over its budget.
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


def visit(browser: Browser, url: str) -> tuple[float, int]:
    """Milliseconds until usable, and bytes."""
    with browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True) as context:
        page, sizes = context.new_page(), []
        # A phone's browser is running before it is given the address.
        page.wait_for_timeout(1000)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        tools.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
        tools.on(
            "Network.webSocketFrameReceived",
            lambda frame: sizes.append(len(frame["response"]["payloadData"].encode())),
        )
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        usable = page.evaluate("usable")
        # A headless browser fetches no icon, and the trophy comes only at the end.
        page.evaluate("""Promise.all(["logo", "winner"].map((name) =>
            Object.assign(new Image(), {src: `/phone/art/${name}.svg`}).decode()))""")
        page.wait_for_function("() => document.querySelector('#show').art?.every((picture) => picture.complete)")
        page.wait_for_timeout(200)
        return usable, sum(sizes)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        with server.client() as referee:
            setup = {"game": "suburban-assassin", "players": NAMES, "options": {"guided": True}}
            token = referee.post("/api/tables", json=setup).json()["seats"][NAMES[0]]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(**CHROMIUM)
            times, sizes = zip(*(visit(browser, f"{server.url}/seat/{token}") for _ in range(VISITS)), strict=True)
    usable = {"first": times[0], "median": statistics.median(times), "slowest": max(times)}
    print(json.dumps({"bytes": max(sizes), "usable_ms": {name: round(ms) for name, ms in usable.items()}}))
    return int(max(sizes) > MOST_BYTES or usable["median"] > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
