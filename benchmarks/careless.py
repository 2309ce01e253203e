"""A careless referee plays every game through the screens, and the stored game must be the one that a script gives.

    python -m benchmarks.careless [SEED] [MOST MOVES]

Every tap is a double tap. Each game also has two Backs, cuts and stalls of the Wi-Fi, reloads and restarts.
"""

import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.games import GAMES
from tests.browser.careless import MISHAPS, CarelessReferee
from tests.browser.conftest import CHROMIUM
from tests.browser.screens import Screen
from tests.relay import Relay
from tests.servers import SEEDED, Server


def main(seed: int = 0, most_moves: int = 30) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), SEEDED) as server,
        Relay(server) as wifi,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(**CHROMIUM).new_page(viewport={"width": 360, "height": 640})
        referee = CarelessReferee(Screen(page, wifi), server, wifi, random.Random(seed))
        for game_id in GAMES:
            moves = referee.play(game_id, most_moves, 2 * MISHAPS)
            print(f"{game_id}: {len(moves)} moves, stored as the script has them", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
