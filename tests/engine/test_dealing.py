from itertools import permutations, product

import pytest

from companion.engine.dealing import Deal

PLAYERS = ["p1", "p2", "p3"]


@pytest.mark.parametrize("cards", [3, 5])
def test_every_deal_comes_from_exactly_one_run_of_draws(cards):
    def dealt(values):
        deal = Deal(players=PLAYERS, cards=cards)
        *before, last = map(deal.record, values)
        assert before == [None, None] and not deal.requests("roles", 1)
        return tuple(last[player] for player in PLAYERS)

    faces = [request.faces for request in Deal(players=PLAYERS, cards=cards).requests("roles", 1)]
    assert sorted(map(dealt, product(*faces))) == list(permutations(range(cards), 3))


def test_no_player_is_told_a_draw_and_no_draw_shapes_the_next():
    one, other = Deal(players=PLAYERS, cards=4), Deal(players=PLAYERS, cards=4)
    assert [request.audience for request in one.requests("roles", 2)] == [[], [], []]
    one.record(1)
    other.record(4)
    assert one.requests("roles", 2) == other.requests("roles", 2)
    assert [request.label for request in one.requests("roles", 2)] == ["roles/2/-/2", "roles/2/-/3"]
