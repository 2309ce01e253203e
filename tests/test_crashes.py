from tests.crashes import WORKERS, survive


def test_every_acknowledged_move_survives_a_kill_and_no_game_is_half_written(tmp_path):
    """`python -m benchmarks.kills` does this 200 times."""
    assert survive(tmp_path / "games.db", kills=4) > 5 * WORKERS
