"""A short run of the careless referee. `python -m benchmarks.careless` is the long one."""

import random

from companion.games import GAMES
from tests.browser.careless import MISHAPS, CarelessReferee
from tests.browser.screens import Screen
from tests.relay import Relay
from tests.servers import SEEDED, Server


def test_a_careless_referee_stores_the_game_that_a_script_of_the_same_moves_gives(tmp_path, new_page):
    rng = random.Random(0)
    with Server(tmp_path / "games.db", SEEDED) as server, Relay(server) as wifi:
        referee = CarelessReferee(Screen(new_page(360, 640, reduced_motion="reduce"), wifi), server, wifi, rng)
        mishaps = [[mishap] for mishap in MISHAPS] + [[]] * (len(GAMES) - len(MISHAPS))
        rng.shuffle(mishaps)
        for game_id, its_mishaps in zip(GAMES, mishaps, strict=True):
            assert len(referee.play(game_id, 2, its_mishaps)) == 2
