import random
import sys
from collections import Counter
from itertools import combinations, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.play import read_move
from companion.games.murderville.debt import cheapest_payment
from tests.scripts import Script


@settings(deadline=None)
@given(st.integers(1, 25), st.lists(st.integers(1, 10), max_size=9))
def test_no_other_payment_is_cheaper(debt, hand):
    covering = [cards for size in range(len(hand) + 1) for cards in combinations(hand, size) if sum(cards) >= debt]
    paid = cheapest_payment(debt, hand)
    assert Counter(paid) <= Counter(hand)
    assert (sum(paid), len(paid)) == min((sum(cards), len(cards)) for cards in covering or [hand])


@pytest.mark.parametrize(
    ("stake", "hand", "reply"),
    [
        ([3], [1, 1, 2, 4], "2 is owed. Pay the 2: 1 card."),
        ([3], [3, 4], "2 is owed. Pay the 3: 1 card."),
        ([1], [1, 3, 5], "4 is owed. Pay the 1 and 3: 2 cards."),
        ([1], [1, 1], "4 is owed, and nothing covers it. Pay the whole hand: 2 cards."),
        ([2, 3], [1], "The stake covers the claim. Nothing is owed."),
    ],
)
def test_the_reply_to_a_claim_of_five(stake, hand, reply):
    game = Script("true-killer").game
    assert str(read_move(game, {"do": "debt", "claim": 5, "stake": stake, "hand": hand}).reply(game)) == reply


def test_it_is_on_the_losers_phone_and_is_never_a_move():
    script = Script("true-killer").do("challenge", target="Ben").do("wager", level=5).do("match", cards=2)
    helper = script.do("throw", result="target").frame("Ana").prompts[0].answers[-1]
    assert (helper.sends["claim"], [blank.most for blank in helper.blanks]) == (5, [2, 3])
    assert not script.frame("Ben").prompts
    script.refuses("not a move", "debt", claim=5, stake=[3], hand=[1])


def test_the_largest_debt_takes_a_few_thousand_steps_and_not_one_for_every_total():
    hand, steps = random.Random(0).sample(range(1, 400), 60), count()

    def trace(*_):
        next(steps)
        return trace

    tracing = sys.gettrace()
    sys.settrace(trace)
    try:
        paid = cheapest_payment(9999, hand)
    finally:
        sys.settrace(tracing)
    assert sum(paid) == 9999 and set(paid) <= set(hand)
    assert next(steps) < 50_000
