"""Kills the browser 20 times in the middle of play: every move that the pocket edition showed must still be there.

    python -m benchmarks.pocket_kills

A counter's + is tapped several times a second, so that commits follow each other closely. At a seeded random
moment every process of the browser gets SIGKILL. The page reports each figure that it draws, and after the restart
the counter must stand at the last of those or above, and no higher than the taps made. This is a crash of the
browser, not a power cut: the operating system lives on.
"""

import json
import random
import re
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.screens import READ_SCREEN
from tests.pocket.phones import Phone
from tests.pocket.sites import build, hosted

KILLS = 20
FIGURE = re.compile(r"Ana, (\d+) Life")
REPORT = f"""() => new MutationObserver(() => console.log(({READ_SCREEN})())).observe(
    document.querySelector("flt-semantics-host"),
    {{subtree: true, childList: true, characterData: true, attributes: true}},
)"""


def main() -> None:
    rng, shown, most, unshown = random.Random(0), [0], 0, 0
    with (
        tempfile.TemporaryDirectory() as folder,
        hosted(build(Path(folder, "site"))) as host,
        sync_playwright() as play,
    ):
        phone = Phone(play, Path(folder, "profile"))
        screen = phone.open(host.url).opened().tap("Any other game").seat("Ana", "Ben").tap("Change the details")
        screen.type("Counter 1", "Life", enter=False).type("Starts at", "0", enter=False)
        screen.tap("Start").sees("Ana, 0 Life")
        table = screen.page.url
        for _ in range(KILLS):
            screen.page.on("console", lambda said: shown.extend(map(int, FIGURE.findall(said.text)[:1])))
            screen.page.evaluate(REPORT)
            plus, processes = screen.reach(screen.button("Ana's Life +1")), phone.processes()
            until = time.monotonic() + rng.uniform(1, 3)
            while time.monotonic() < until:
                screen.page.mouse.click(*plus)
                most += 1
                screen.page.wait_for_timeout(rng.uniform(0, 300))
            phone.kill(processes)
            screen = phone.open(table).opened().sees("Life")
            kept = int(FIGURE.search(screen.text)[1])
            assert max(shown) <= kept <= most, f"{max(shown)} was shown, and {kept} kept"
            unshown, most = unshown + kept - max(shown), kept
            shown.append(kept)
        (game,) = screen.archive()["games"]
        assert game["head"] == kept and phone.errors == []
        assert unshown < kept / 2, "Too few moves were seen on the screen for this run to prove anything."
        phone.close()
    print(json.dumps({"kills": KILLS, "moves_kept": kept, "of_those_not_yet_shown": unshown}))


if __name__ == "__main__":
    main()
