import pytest

from companion.engine.errors import Refusal
from tests.scripts import THREE, Script

TWO = ("Ana", "Ben")


def greed(players=THREE, deck=54, **options):
    return Script("assassins-greed", players, deck=deck, **options)


def fight(script, target, attack, defence, result="challenger"):
    return script.do("challenge", target=target).do("fight", cards=[attack, defence], result=result)


def test_it_needs_a_deck_and_seats_four():
    with pytest.raises(Refusal, match='needs "deck"'):
        Script("assassins-greed")
    with pytest.raises(Refusal, match="The deal takes 30"):
        greed(deck=30)
    with pytest.raises(Refusal, match="at most 4"):
        greed("ABCDE", 99)


def test_the_totals_decide_whatever_the_first_card():
    script = greed().do("challenge", target="Ben").do("fight", attack=[1, 2, 8], defence=[4, 6])
    assert (script.each("pile"), script.each("hand"), script.view()["discard"]) == ([5, 0, 0], [9, 10, 10], 0)
    assert script.news[:3] == [
        "Ana attacks with 1 + 2 + 8 = 11, against Ben's 4 + 6 = 10.",
        "Ana wins the round",
        "Ana, put the 5 cards on your pile.",
    ]


def test_each_side_plays_one_to_three_cards_from_its_hand():
    script = greed().do("challenge", target="Ben").do("adjust", player="Ben", figure="hand", by=-8)
    script.refuses("1 to 3", "fight", cards=[4, 1], result="tie").refuses("1 to 3", "fight", attack=[1], defence=[])
    script.refuses("Ben has 2 cards", "fight", cards=[1, 3], result="tie").refuses("still being played", "pass")
    script.refuses("1 to 10", "fight", attack=[11], defence=[1]).refuses("either", "fight", attack=[1], result="tie")


def test_equal_totals_go_to_the_coin_with_the_cards_out_of_both_hands():
    script = fight(greed(), "Cy", 1, 2, "tie").refuses("flip the coin", "fight", cards=[1, 1], result="target")
    assert (script.each("hand"), script.view()["turn"]) == ([9, 10, 8], "Ana")
    assert script.do("flip", value="death").each("pile") == [0, 0, 3]


@pytest.mark.parametrize(("cards", "hands"), [((3, 2), [9, 9]), ((2, 3), [9, 9]), ((3, 3), [8, 9]), ((1, 1), [10, 10])])
def test_the_smaller_hand_draws_its_share_first_and_the_target_if_equal(cards, hands):
    assert fight(greed(TWO, 23), "Ben", *cards).each("hand") == hands


def test_the_totals_are_built_card_by_card_and_the_side_behind_is_asked():
    def asked():
        prompt = script.frame().prompts[0]
        return prompt.question, prompt.hint

    script = greed().do("challenge", target="Ben").do("lay", side="defence", level=4)
    assert asked() == ("What does Ana play next?", "The first attack card should beat the 4.")
    script.do("lay", side="attack", level=5)
    assert asked() == ("What does Ben play next?", "")
    assert script.frame("Cy").board.facts == ["Armory 24", "Attack 5", "Defence 4"]
    script.refuses("being added up", "play", side="attack", cards=2)
    script.do("lay", side="defence", level=6).do("lay", side="defence", level=6)
    script.refuses("1 to 3", "lay", side="defence", level=1)
    assert (script.view()["defence"], script.each("hand")) == ([4, 6, 6], [10, 10, 10])
    verdict = next(answer for answer in script.frame().prompts[0].answers if answer.style == "main")
    script.make(verdict.sends)
    assert (verdict.label, script.each("pile")) == ("Ben wins", [0, 4, 0])


def test_each_side_is_counted_in_turn_unless_it_holds_one_card():
    script = greed().do("challenge", target="Ben").do("play", side="attack", cards=3)
    script.refuses("1 to 3", "play", side="defence", cards=4)
    assert (script.view()["duel"]["cards"], script.each("hand")) == ([3, 0], [10, 10, 10])
    assert script.frame().prompts[0].question == "How many did Ben defend with?"
    script.do("adjust", player="Ben", figure="hand", by=-9).do("adjust", player="Ana", figure="hand", by=-8)
    script.make(next(answer.sends for answer in script.frame().prompts[0].answers if answer.label == "Ben"))
    assert script.each("pile") == [0, 3, 0]


def test_the_last_round_and_its_order_of_drawing_stay_until_the_next_turn_is_taken():
    script = fight(greed(TWO, 23), "Ben", 2, 3)
    assert script.view()["duel"]["drawn"] == [{"player": "Ben", "cards": 2}, {"player": "Ana", "cards": 1}]
    assert "That empties the Armory: nobody draws again." in script.news
    assert fight(script, "Ana", 1, 1).view()["duel"]["drawn"] == []
    assert "Armory" not in " ".join(script.news)
    assert script.do("pass").view()["duel"] is None


def test_a_player_with_no_cards_is_skipped_and_can_still_win():
    script = greed(deck=31).do("adjust", player="Cy", figure="pile", by=1)
    fight(script.do("adjust", player="Ben", figure="hand", by=-7), "Ben", 1, 3, "target")
    assert (script.each("out"), script.each("kills"), script.view()["turn"]) == ([0, 1, 0], [0, 0, 0], "Cy")
    script.refuses("Ben is out", "challenge", target="Ben").do("pass").do("pass")
    assert (script.view()["winners"], script.each("hand"), script.view()["armory"]) == (["Ben"], [9, 0, 10], 0)


def test_the_game_ends_when_one_player_holds_cards():
    script = greed(TWO, 21).do("adjust", player="Ana", figure="pile", by=1)
    fight(script.do("adjust", player="Ana", figure="hand", by=-9), "Ben", 1, 1)
    assert (script.view()["winners"], script.each("pile"), script.each("hand")) == (["Ana"], [3, 0], [0, 9])


def test_only_passes_in_a_row_end_the_game():
    script = fight(greed().do("pass").do("pass"), "Ana", 1, 1).do("pass").do("pass")
    assert script.frame().prompts[0].answers[-1].label == "Pass, and end the game"
    assert script.do("pass").view()["winners"] == ["Cy"]


def test_the_house_can_score_unplayed_cards():
    script = fight(greed(unplayed_cards_score=True), "Ben", 3, 1).do("pass").do("pass").do("pass")
    assert (script.each("pile"), script.view()["winners"]) == ([13, 10, 10], ["Ana"])
