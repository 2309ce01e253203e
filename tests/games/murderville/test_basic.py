import pytest

from companion.engine.errors import Refusal
from tests.scripts import THREE, Script

TWO = ("Ana", "Ben")


def duel(players=THREE, **options):
    return Script("basic", players, **options).do("challenge", target="Ben")


def last_card(**options):
    """Ben faces Ana's two cards with one."""
    return duel(deal=2, **options).do("adjust", player="Ben", figure="hand", by=-1)


def piles(script):
    return script.view()["armory"], script.view()["discard"]


def test_the_deck_must_exceed_the_deal_and_is_counted_only_if_given():
    with pytest.raises(Refusal, match="The deal takes 18 cards"):
        Script("basic", deck=18)
    assert piles(Script("basic", deck=19)) == (1, 0)
    assert piles(duel().do("throw", result="target")) == (None, None)
    assert Script("basic", deal=4).each("hand") == [4, 4, 4]


def test_the_turn_stays_with_the_challenger_until_the_round_is_settled():
    script = Script("basic").refuses("No round is open", "throw", result="tie")
    script.do("challenge", target="Cy", lead="challenger").do("throw", result="tie")
    assert script.view()["turn"] == "Ana"
    script.refuses("still being played", "challenge", target="Ben").refuses("Nothing hangs", "flip")
    assert script.do("throw", result="target").view()["turn"] == "Ben"
    assert script.news == ["Cy wins the round", "Cy, draw 1 from the Armory."]


def test_a_throw_gives_levels_from_the_box_or_a_result():
    script = duel(top_level=7)
    script.refuses("1 to 7", "throw", levels=[8, 1]).refuses("1 to 7", "throw", levels=[1, 0])
    script.refuses("either", "throw").refuses("either", "throw", levels=[1, 2], result="target")


def test_a_loser_with_no_cards_is_out_and_the_winner_draws_first():
    script = duel(deal=1).do("throw", result="challenger")
    assert (script.each("hand"), script.each("out"), script.each("kills")) == ([1, 0, 1], [0, 1, 0], [1, 0, 0])
    assert script.view()["turn"] == "Cy"
    script.refuses("Ben is out", "challenge", target="Ben")


def test_the_one_is_drawn_even_when_the_game_ends():
    script = duel(TWO, deal=1).do("throw", result="target")
    assert (script.view()["winners"], script.view()["turn"], script.each("hand")) == (["Ben"], None, [0, 1])
    script.refuses("The game is over", "challenge", target="Ana")


@pytest.mark.parametrize(("deal", "left"), [(1, 0), (6, 5)])
def test_the_two_and_the_three_are_drawn_only_if_the_game_goes_on(deal, left):
    script = duel(TWO, deal=deal).do("throw", levels=[6, 6]).refuses("flip the coin", "throw", result="tie")
    assert script.do("flip", value="life").each("hand") == [left, 0]


def test_a_tie_that_empties_one_hand_puts_that_player_out():
    script = last_card().do("throw", levels=[5, 5])
    assert (script.each("hand"), script.each("kills")) == ([2, 0, 2], [1, 0, 0])


def test_a_special_tie_goes_to_the_coin_even_if_it_empties_one_hand():
    script = last_card().do("throw", result="special-tie").do("flip", value="death")
    assert (script.each("hand"), script.each("out")) == ([0, 2, 2], [True, False, False])


def test_a_hand_that_goes_out_is_discarded_before_the_winner_draws():
    script = duel(deck=19).do("throw", levels=[9, 9]).do("flip", value="life")
    assert piles(script) == (6, 0)
    assert "The Armory runs out: shuffle the discards to make a new one." in script.news


def test_the_discards_are_not_shuffled_until_a_card_is_owed():
    assert piles(duel(deck=19).do("throw", result="target")) == (0, 2)


def test_bonus_cards_are_drawn_before_the_throw_is_read():
    script = duel(deal=1).do("throw", result="tie", bonus={"Ana": 2})
    assert (script.each("hand"), script.each("out")) == ([3, 0, 1], [False, True, False])
    duel().refuses("Only the two who throw", "throw", result="tie", bonus={"Cy": 1})


def test_the_challenger_draws_a_bonus_first():
    assert duel(deck=19).do("throw", result="tie", bonus={"Ben": 2, "Ana": 2}).each("hand") == [7, 6, 6]


def test_a_bonus_may_not_leave_the_winner_with_an_empty_hand():
    script = duel(deal=1, deck=4).refuses("nothing to draw", "throw", result="challenger", bonus={"Ben": 3})
    assert script.do("throw", result="challenger", bonus={"Ben": 2}).each("hand") == [1, 2, 1]
    assert duel(deck=19).do("throw", result="challenger", bonus={"Ben": 3}).each("hand") == [5, 8, 6]


def test_after_nobody_there_is_no_draw_and_empty_hands_are_judged():
    assert duel().do("throw", result="nobody").each("hand") == [5, 5, 6]
    script = last_card().do("throw", result="nobody")
    assert (script.each("hand"), script.each("kills")) == ([1, 0, 2], [1, 0, 0])
    assert duel(deal=1).do("throw", result="nobody").do("flip", value="death").each("hand") == [0, 3, 1]


def test_the_house_can_do_without_the_special_standoff():
    script = duel(no_special_standoff=True).do("throw", levels=[6, 6]).refuses("Nothing hangs", "flip")
    assert script.do("throw", result="target").each("hand") == [4, 5, 6]


def test_team_mates_fight_and_only_one_wins():
    script = duel(TWO, deal=1, teams={"Ana": "Red", "Ben": "Red"}).do("throw", result="target")
    assert (script.each("team"), script.view()["winners"]) == (["Red", "Red"], ["Ben"])
