import pytest

from companion.engine.corrections import correction_prompts
from companion.engine.errors import Refusal
from companion.engine.frames import offered
from tests.scripts import THREE, Script

TWO = ("Ana", "Ben")


def duel(players=THREE, deck=54, **options):
    return Script("blind-bastard", players, deck=deck, **options).do("challenge", target="Ben")


def called(amount=100, **options):
    return duel(limit=500, **options).do("bet", amount=amount).do("call")


def asked(script):
    return [name for name in THREE if script.frame(name).prompts]


@pytest.mark.parametrize("options", [{}, {"deck": 36}, {"deck": 54, "refill": 0}, {"deck": 54, "limit": -1}])
def test_a_set_up_that_cannot_be_played_is_refused(options):
    with pytest.raises(Refusal):
        Script("blind-bastard", **options)


def test_without_a_limit_there_is_no_money_and_the_wager_comes_first():
    script = duel().refuses("without money", "bet", amount=0).refuses("Ben must say", "throw", result="tie")
    assert script.each("hand") == [11, 11, 12]
    script.refuses("without money", "adjust", player="Ana", figure="money", by=1)
    script.do("wager", cards=0).refuses("time to throw", "match", cards=1).refuses("time to throw", "concede")
    assert script.do("throw", result="target").each("pile") == [0, 2, 0]


def test_even_a_bet_of_nothing_is_answered_and_there_is_one_raise():
    script = duel(limit=500).refuses("Ben bets first", "wager", cards=0).refuses("from 0", "bet", amount=-1)
    assert asked(script) == ["Ben"]
    script.do("bet", amount=0).refuses("Ana must call", "wager", cards=0)
    assert asked(script) == ["Ana"]
    script.refuses("more than 0.00", "raise", amount=0).refuses("limit is 5.00", "raise", amount=501)
    script.do("raise", amount=1).refuses("Ben must call or walk", "raise", amount=2)
    assert asked(script) == ["Ben"]


def test_the_challenger_may_walk_too():
    script = duel(limit=500).do("bet", amount=500).do("walk")
    assert (script.each("pile"), script.each("money")) == ([0, 2, 0], [0, 0, 0])


def test_a_wager_is_up_to_three_cards_and_no_more_than_either_holds():
    duel().refuses("0 to 3", "wager", cards=4).refuses("0 to 3", "wager", cards=-1)
    duel().do("adjust", player="Ana", figure="hand", by=-9).refuses("Ana has 2 cards", "wager", cards=3)
    duel().do("adjust", player="Ben", figure="hand", by=-9).refuses("Ben has 2 cards", "wager", cards=3)


def test_a_script_wagers_nothing_itself_and_a_guided_table_is_not_asked():
    duel(deal=1).refuses("Ben must say", "throw", result="target").do("wager", cards=0)
    duel(deal=1, guided=True).do("throw", result="target")


def test_a_match_is_any_part_of_the_hand_unless_the_house_says_three():
    script = duel().do("wager", cards=1).refuses("one card or more", "match", cards=0)
    assert script.refuses("Ana has 11", "match", cards=12).do("match", cards=11).each("hand") == [0, 10, 12]
    duel(three_to_match=True).do("wager", cards=1).refuses("at most 3", "match", cards=4).do("match", cards=3)


def test_conceding_loses_the_round_and_the_money():
    script = called().do("wager", cards=2).do("concede")
    assert (script.each("pile"), script.each("money")) == ([0, 4, 0], [-100, 100, 0])


def test_only_further_throws_cost_a_card_and_there_is_no_special_standoff():
    script = duel().do("wager", cards=0).do("throw", levels=[7, 7]).refuses("Nothing hangs", "flip")
    assert script.each("hand") == [11, 11, 12]
    script.do("throw", result="challenger")
    assert (script.each("hand"), script.each("pile")) == ([10, 10, 12], [4, 0, 0])


def test_a_tie_that_leaves_one_hand_empty_loses_that_player_the_round():
    script = called().do("wager", cards=1).do("match", cards=11).do("throw", result="tie")
    assert (script.each("pile"), script.each("hand"), script.each("money")) == ([0, 14, 0], [6, 10, 12], [-100, 100, 0])


def test_a_tie_that_leaves_both_empty_flips_for_the_round_only():
    script = duel(deal=1).do("wager", cards=0).do("throw", result="tie").refuses("flip", "throw", result="tie")
    script.do("flip", value="life")
    assert (script.each("pile"), script.each("hand"), script.each("out")) == ([2, 0, 0], [6, 6, 1], [0, 0, 0])


def test_the_winner_draws_first_and_a_player_left_with_nothing_is_out():
    script = duel(deck=7, deal=1).do("wager", cards=0).do("throw", result="target")
    assert (script.each("hand"), script.each("out"), script.each("kills")) == ([0, 4, 1], [1, 0, 0], [0, 0, 0])


def test_the_last_hand_can_make_the_piles_equal():
    script = duel(TWO, 6, deal=2, refill=2).do("wager", cards=0).do("throw", result="target")
    script.do("adjust", player="Ben", figure="hand", by=-1).do("adjust", player="Ben", figure="pile", by=-2)
    script.do("adjust", player="Ana", figure="hand", by=1)
    script.do("challenge", target="Ana").do("wager", cards=0).do("throw", result="challenger")
    assert (script.each("pile"), script.view()["tied"], script.view()["turn"]) == ([2, 2], ["Ana", "Ben"], None)


def test_the_house_can_have_the_target_challenge_next():
    script = Script("blind-bastard", deck=54, target_challenges_next=True).do("challenge", target="Cy")
    assert script.do("wager", cards=0).do("throw", result="challenger").view()["turn"] == "Cy"


def test_the_end_says_who_pays_whom():
    script = called(101, players=TWO, deck=3, deal=1).do("wager", cards=0).do("throw", result="target")
    assert script.view()["payments"] == [{"from": "Ana", "to": "Ben", "amount": 101}]
    assert [tile.detail for tile in script.frame("Ana").board.tiles] == ["pays Ben 1.01", ""]


def test_stopping_says_so_too_with_leavers_counted_and_an_open_bet_void():
    script = called().do("wager", cards=0).do("throw", result="target").do("leave", player="Ana")
    assert script.view()["payments"] == []
    script.do("challenge", target="Cy").do("bet", amount=500).do("call").do("stop")
    assert script.view()["payments"] == [{"from": "Ana", "to": "Ben", "amount": 100}]
    assert called().do("stop").news[-1] == "Nobody owes anything."


def test_money_is_adjusted_against_the_last_opponent_or_a_named_one():
    script = called().do("adjust", player="Ben", figure="money", by=-250_000)
    assert script.each("money") == [250_000, -250_000, 0]
    assert script.do("adjust", player="Ben", figure="money", by=5, against="Cy").each("money")[2] == -5
    script.refuses("themselves", "adjust", player="Ben", figure="money", by=5, against="Ben")


def test_the_screen_asks_who_is_on_the_other_side_of_adjusted_money():
    script = called()
    prompts = offered(script.game, correction_prompts(script.game))
    [adjust] = [
        a for prompt in prompts if prompt.owner == "p2" for a in prompt.answers if str(a.label) == "Adjust money"
    ]
    assert ([choice.value for choice in adjust.blanks[1].choices], adjust.blanks[1].skip) == (["Ana", "Cy"], "")
    assert adjust.filled([5, "Cy"]) == {"do": "adjust", "player": "Ben", "figure": "money", "by": 5, "with": "Cy"}
    script.make(adjust.filled([5, "Cy"]))
    assert script.each("money") == [0, 5, -5]


def test_conceding_is_confirmed_on_a_phone_but_not_by_the_referee():
    script = called().do("wager", cards=1)
    confirms = [script.frame(viewer).prompts[0].answers[-1].confirm for viewer in ("Ana", "referee")]
    assert confirms == ["Do you concede? You lose this round and 1.00.", ""]


def test_a_round_that_is_called_off_returns_the_cards_and_voids_the_bet():
    script = called().do("wager", cards=3).do("match", cards=2).do("give-turn", player="Cy")
    assert (script.each("hand"), script.each("money")) == ([12, 12, 12], [0, 0, 0])


def test_a_game_for_money_has_twelve_players_in_all():
    script = Script("blind-bastard", deck=54, limit=1)
    for guest in "ABCDEFGHI":
        script.do("join", player=guest).do("leave", player=guest)
    script.refuses("12 players in all", "join", player="J").do("join", player="A")
