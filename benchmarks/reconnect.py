"""How soon the referee's page shows the current table again, against loading it.

    python -m benchmarks.reconnect

Each time, the page misses a move. The clock runs from the moment that the phone wakes, the Wi-Fi is back or the
restarted server answers, until the accessibility tree has the next question. The load is a second visit, with the
client in the browser's cache. It exits with 1 if any median is over a quarter of the load's.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.browser.screens import Screen
from tests.browser.test_reconnecting import SLEEP
from tests.contract.bots import NAMES
from tests.relay import Relay
from tests.servers import Server

ROUNDS = 5
SHOWS = "(words) => document.querySelector('flt-semantics-host')?.innerHTML.includes(words)"


class Trial:
    def __init__(self, screen: Screen, server: Server, wifi: Relay, code: str) -> None:
        self.page, self.screen, self.server, self.wifi, self.code = screen.page, screen, server, wifi, code
        self.is_duel = False

    def _miss_a_move(self) -> None:
        move = {"do": "undo"} if self.is_duel else {"do": "challenge", "target": "Ben"}
        with self.server.client() as client:
            client.post(f"/api/tables/{self.code}/moves", json=move).raise_for_status()
        self.is_duel = not self.is_duel

    def _since(self, began: float) -> float:
        self.page.wait_for_function(SHOWS, arg="Who threw higher?" if self.is_duel else "Tap their tile.", polling=10)
        took = time.monotonic() - began
        self.page.wait_for_timeout(500)
        return took

    def load(self) -> float:
        began = time.monotonic()
        self.screen.reload()
        return self._since(began)

    def wake(self) -> float:
        self.page.evaluate(SLEEP, True)
        self.wifi.stall()
        self._miss_a_move()
        self.page.wait_for_timeout(4500)
        began = time.monotonic()
        self.page.evaluate(SLEEP, False)
        return self._since(began)

    def wifi_back(self) -> float:
        self.wifi.cut()
        self._miss_a_move()
        self.page.wait_for_timeout(12_000)
        self.wifi.mend()
        return self._since(time.monotonic())

    def restart(self) -> float:
        self.wifi.cut()
        self._miss_a_move()
        self.server.kill()
        self.wifi.mend()
        self.server.start()
        return self._since(time.monotonic())


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db")) as server,
        Relay(server) as wifi,
        sync_playwright() as playwright,
    ):
        code = server.table("basic", NAMES, guided=True)
        page = playwright.chromium.launch(**CHROMIUM).new_page(viewport={"width": 360, "height": 740})
        trial = Trial(Screen(page, wifi, f"/table/{code}").sees("Who does"), server, wifi, code)
        ways = trial.load, trial.wake, trial.wifi_back, trial.restart
        seconds = {way.__name__: statistics.median(way() for _ in range(ROUNDS)) for way in ways}
    load = seconds.pop("load")
    ratios = {way: round(took / load, 2) for way, took in seconds.items()}
    print(
        json.dumps(
            {"load": round(load, 2), **{way: round(took, 2) for way, took in seconds.items()}, "of a load": ratios}
        )
    )
    return int(max(ratios.values()) > 0.25)


if __name__ == "__main__":
    sys.exit(main())
