from collections import Counter

import pytest

from companion.engine.chance import Contest, Seed, fair_index

# Taken before any test has fixed the seeds.
FRESH = Seed.fresh


def test_every_game_gets_a_long_seed_of_its_own():
    seeds = {FRESH().value for _ in range(100)}
    assert (len(seeds), set(map(len, seeds))) == (100, {32})


@pytest.mark.parametrize(("sides", "limit"), [(2, 10.83), (6, 20.52), (10, 27.88)])
def test_every_face_is_as_likely_as_any_other(sides, limit):
    """Chi-squared, at one in a thousand."""
    counts = Counter(fair_index(b"seed", f"coin/{round}/-/1", sides) for round in range(12_000))
    assert sum((counts[face] - 12_000 / sides) ** 2 / (12_000 / sides) for face in range(sides)) < limit


def test_there_is_no_modulo_bias():
    # A plain remainder would put half of these in the lowest third.
    low = sum(fair_index(b"seed", str(label), 3 * 2**62) < 2**62 for label in range(3000))
    assert 900 < low < 1100


def test_only_those_tied_for_highest_go_again():
    contest = Contest(players=["p1", "p2", "p3"])
    assert [contest.record(*spin) for spin in (("p3", 9), ("p2", 4), ("p1", 9))] == [None] * 3
    assert [request.label for request in contest.requests("off", 1, "")] == ["off/1/p1/2", "off/1/p3/2"]
    assert [contest.record(*spin) for spin in (("p1", 1), ("p3", 2))] == [None, "p3"]
