"""The pocket edition beside the served app, in one run.

    python -m benchmarks.pocket

Both run in Chromium at 360x740, with a profile on the disk and nothing slowed, since Chromium cannot slow a worker.
A second visit is a newly started browser with the first one's storage, timed until Home's buttons are there. The two
take turns. The taps are those of benchmarks/tap.py. The download is what the web host sent for a first visit, without
the fonts for other scripts. It exits with 1 if a target is missed.
"""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.first_visit import WATCH
from benchmarks.tap import time_taps
from tests.browser.screens import Screen
from tests.contract.bots import NAMES
from tests.pocket.phones import Phone
from tests.pocket.sites import WebHost, build, hosted
from tests.servers import KEY, Server

VISITS = 7
DEVICE = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "no-preference"}


def visit(phone: Phone, url: str, linger_ms: int = 0) -> float:
    page = phone.open(url, WATCH).page
    usable = page.evaluate("usable")
    page.wait_for_timeout(linger_ms)
    phone.close()
    return usable


def font_bytes(host: WebHost) -> int:
    site = json.loads(re.search("SITE = (.*);", (host.folder / "service-worker.js").read_text())[1])
    return sum(size for digest, size in site["groups"]["fonts"].values() if any(digest in name for name in host.asked))


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        hosted(build(Path(folder, "site"))) as host,
        Server(Path(folder, "games.db")) as server,
        sync_playwright() as playwright,
    ):
        pocket, served = (
            Phone(playwright, Path(folder, name), checked=False, **DEVICE) for name in ("pocket", "served")
        )
        first = visit(pocket, host.url, 8000)
        download = host.sent_bytes - font_bytes(host)
        visit(served, f"{server.url}/?key={KEY}", 8000)
        visits = [(visit(pocket, host.url), visit(served, server.url)) for _ in range(VISITS)]

        screen = pocket.open(host.url).opened().tap("Basic Bitch").seat(*NAMES).tap("Start").sees("Who does")
        pocket_taps = time_taps(screen)["screen"]
        pocket.close()
        table = f"/table/{server.table('basic', NAMES, guided=True)}"
        served_taps = time_taps(Screen(served.open("about:blank").page, server, table, checked=False).sees("Who does"))[
            "screen"
        ]
        served.close()
    second = [round(statistics.median(times)) for times in zip(*visits, strict=True)]
    ratios = {"second_visit": second[0] / second[1], "tap_p50": pocket_taps["p50"] / served_taps["p50"]}
    figures = {
        "first_visit_ms": round(first),
        "second_visit_ms": {"pocket": second[0], "served": second[1]},
        "tap_ms": {"pocket": pocket_taps, "served": served_taps},
        "ratios": {name: round(ratio, 2) for name, ratio in ratios.items()},
        "download_mb": round(download / 1e6, 1),
    }
    print(json.dumps(figures))
    return int(max(ratios.values()) > 2 or download > 20e6)


if __name__ == "__main__":
    sys.exit(main())
