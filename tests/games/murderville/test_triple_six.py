import pytest

from companion.engine.errors import Refusal
from tests.scripts import THREE, Script


def duel(players=THREE, **options):
    return Script("triple-6", players, **options).do("challenge", target="Ben")


def took(script):
    return script.view()["taker"], script.view()["takes"]


def three_ties(script):
    return script.do("throw", levels=[6, 6]).do("throw", result="special-tie").do("throw", result="tie")


def test_no_cards_are_counted_but_a_deck_must_cover_the_deal():
    view = Script("triple-6", deck=10).view()
    assert (view["armory"], view["discard"]) == (None, None)
    with pytest.raises(Refusal, match="The deal takes 9"):
        Script("triple-6", deck=9)


def test_the_result_names_the_higher_card_and_the_other_player_takes_it():
    script = duel().refuses("result", "throw", result="nobody").do("throw", result="challenger")
    assert took(script) == ("Ben", None)
    assert script.news == ["Ben takes the higher card", "Ana, draw 1 from the Armory."]
    assert took(script.do("challenge", target="Cy")) == (None, None)


def test_the_screen_asks_who_threw_lower():
    script = duel()
    script.make(next(answer.sends for answer in script.frame().prompts[0].answers if answer.label == "Ana"))
    assert took(script) == ("Ana", None)


def test_after_three_throws_the_lower_takes_the_three_highest():
    script = duel().do("throw", levels=[2, 2]).do("throw", levels=[4, 4])
    assert (took(script), script.view()["turn"]) == ((None, None), "Ana")
    assert took(script.do("throw", levels=[1, 6])) == ("Ana", [6, 4, 4])
    assert script.news == ["Ana takes the 6, 4 and 4", "Ben, draw 3 from the Armory."]


def test_the_cards_are_named_only_if_every_throw_gave_levels():
    assert took(duel().do("throw", result="tie").do("throw", levels=[1, 6])) == ("Ana", None)


def test_three_ties_are_a_fatal_standoff_and_a_sole_survivor_wins():
    script = three_ties(duel()).refuses("flip the coin", "throw", result="target").do("flip", value="life")
    assert (took(script), script.each("kills"), script.view()["turn"]) == ((None, None), [1, 0, 0], "Cy")
    script.refuses("Ben is out", "claim", player="Ben").refuses("Ben is out", "showdown", target="Ben", result="tie")
    assert three_ties(duel(("Ana", "Ben"))).do("flip", value="death").view()["winners"] == ["Ben"]


def test_a_showdown_takes_a_six_without_levels_and_offers_the_claim():
    script = Script("triple-6").do("showdown", target="Cy", result="challenger")
    assert (took(script), script.view()["turn"], script.view()["over"]) == (("Ana", [6]), "Ben", False)
    assert script.news[-2:] == ["Ana takes a 6 from Cy", "Cy, draw back up to 3 cards."]
    assert "Ana shows three sixes" in [answer.label for answer in script.frame().prompts[0].answers]


def test_a_tied_showdown_goes_to_the_coin_and_nobody_is_out():
    script = duel().do("throw", levels=[1, 2]).do("showdown", target="Cy", levels=[3, 3])
    assert (took(script), script.view()["turn"]) == ((None, None), "Ben")
    script.refuses("flip the coin", "throw", result="target").do("flip", value="death")
    assert (took(script), script.each("out")) == (("Cy", [6]), [False, False, False])


def test_showdowns_and_claims_come_between_rounds():
    duel().refuses("still being", "claim", player="Cy").refuses("still being", "showdown", target="Cy", result="tie")
    Script("triple-6").refuses("themselves", "showdown", target="Ana", result="tie")
    Script("triple-6").refuses("1 to 10", "showdown", target="Ben", levels=[11, 1])


def test_a_claim_stands_through_a_correction():
    script = Script("triple-6").do("put-out", player="Ana").do("claim", player="Cy").do("bring-back", player="Ana")
    assert script.view()["winners"] == ["Cy"]


def test_a_round_that_is_called_off_forgets_its_ties():
    script = three_ties(duel()).do("give-turn", player="Cy").do("challenge", target="Ana").do("throw", levels=[2, 1])
    assert took(script) == ("Ana", [2])


def test_the_house_can_count_higher_levels_as_sixes():
    assert took(duel().do("throw", levels=[8, 6])) == ("Ben", [8])
    script = duel(high_cards_are_sixes=True).do("throw", levels=[8, 6])
    assert took(script) == (None, None)
    assert took(script.do("throw", levels=[1, 2])) == ("Ana", [8, 6])
