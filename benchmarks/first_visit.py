"""How soon a slow phone can use the referee's app, on its first visit and its second.

    python -m benchmarks.first_visit

Chromium at 360x740, at 20 Mbit/s with 20 ms of latency and the CPU slowed four times. "Logo" is the first paint of
the loading screen, and "usable" is when home's buttons are there. The second visit is a new tab with the first one's
cache. The server has compressed the client already, as one that phones can reach does when it starts.
"""

import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.seat_page import NETWORK
from companion.web.flet_host.serving import HEAVY
from tests.browser.conftest import CHROMIUM
from tests.servers import KEY, Server

PHONES = 3
# Flutter draws on a canvas, so its buttons are found in the tree that it keeps for screen readers.
WATCH = """window.usable = new Promise((done) => {
    const look = setInterval(() => {
        document.querySelector("flt-semantics-placeholder")?.click();
        const buttons = [...document.querySelectorAll("flt-semantics[role=button]")];
        if (buttons.some((button) => button.textContent == "Coin")) clearInterval(look), done(performance.now());
    }, 25);
})"""


def visit(phone: BrowserContext, url: str) -> dict[str, float]:
    with phone.new_page() as page:
        sizes, tools = [], phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        tools.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        usable = page.evaluate("usable")
        logo = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        page.wait_for_timeout(1000)
        return {"logo_ms": logo, "usable_ms": usable, "bytes": sum(sizes), "requests": sum(map(bool, sizes))}


def main() -> None:
    device = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    visits = []
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server, sync_playwright() as play:
        with server.client() as client:
            for name in HEAVY:
                client.get(f"/{name}").raise_for_status()
        for number in range(PHONES):
            # A profile on disk, since a private window keeps no large file and no compiled code.
            profile = Path(folder, str(number))
            with play.chromium.launch_persistent_context(profile, **CHROMIUM, **device) as phone:
                visits.append([visit(phone, f"{server.url}/?key={KEY}"), visit(phone, server.url)])
    for name, figures in zip(("first", "second"), zip(*visits, strict=True), strict=True):
        print(name, json.dumps({key: round(statistics.median(one[key] for one in figures)) for key in figures[0]}))


if __name__ == "__main__":
    main()
