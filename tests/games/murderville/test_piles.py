"""The count, its tie-breaks and the corrections, which Assassin's Greed and Blind Bastard share."""

import pytest

from tests.scripts import Script

STYLES = ["assassins-greed", "blind-bastard"]


def counted(*piles):
    script = Script("assassins-greed", deck=54)
    for player, pile in zip(("Ana", "Ben", "Cy"), piles, strict=True):
        script.do("adjust", player=player, figure="pile", by=pile)
    return script.do("pass").do("pass").do("pass")


@pytest.mark.parametrize(("face", "winner"), [("life", "Ben"), ("death", "Cy")])
def test_two_equal_piles_flip_and_life_is_the_earlier_seat(face, winner):
    script = counted(1, 2, 2).refuses("Play is over", "challenge", target="Ben").refuses("Play is over", "pass")
    assert (script.view()["turn"], script.view()["over"], script.view()["tied"]) == (None, False, ["Ben", "Cy"])
    assert script.do("flip", value=face).view()["winners"] == [winner]


def test_a_spin_off_goes_on_when_only_two_are_still_tied():
    script = counted(2, 2, 2).do("spin", by="Cy", value=9).do("spin", by="Ana", value=9).do("spin", by="Ben", value=8)
    script.refuses("Nothing hangs", "flip").refuses("Ben has nothing", "spin", by="Ben")
    assert script.do("spin", by="Ana", value=1).do("spin", by="Cy", value=2).view()["winners"] == ["Cy"]


def test_a_correction_recounts_and_leaves_a_broken_tie_broken():
    script = counted(2, 2, 0).do("flip", value="death").do("adjust", player="Cy", figure="pile", by=1)
    assert script.view()["winners"] == ["Ben"]
    assert script.do("adjust", player="Cy", figure="pile", by=1).view()["tied"] == ["Ana", "Ben", "Cy"]
    assert script.do("adjust", player="Ana", figure="pile", by=1).view()["winners"] == ["Ana"]


def test_whoever_leaves_cannot_win_and_whoever_is_put_out_can():
    assert counted(2, 2, 0).do("leave", player="Ana").view()["winners"] == ["Ben"]
    assert counted(2, 2, 0).do("put-out", player="Ana").do("flip", value="life").view()["winners"] == ["Ana"]


def test_giving_the_turn_or_a_newcomer_restarts_play_during_a_tie():
    assert counted(0, 0, 0).do("give-turn", player="Ben").view()["turn"] == "Ben"
    assert counted(0, 0, 0).do("join", player="Di").view()["turn"] == "Di"


@pytest.mark.parametrize("style", STYLES)
def test_a_card_is_moved_by_taking_it_away_first(style):
    script = Script(style, deck=37).refuses("spare", "adjust", player="Ben", figure="pile", by=8)
    armory = script.view()["armory"]
    script.do("adjust", player="Ana", figure="hand", by=-8).do("adjust", player="Ben", figure="pile", by=8)
    assert (script.each("pile"), script.view()["armory"], script.view()["discard"]) == ([0, 8, 0], armory, 0)


@pytest.mark.parametrize("style", STYLES)
def test_a_player_is_out_exactly_while_a_correction_leaves_them_no_cards(style):
    script = Script(style, deck=54)
    deal = script.each("hand")[0]
    script.do("adjust", player="Ana", figure="hand", by=-deal)
    assert (script.each("out"), script.view()["turn"]) == ([True, False, False], "Ben")
    assert script.do("adjust", player="Ana", figure="hand", by=2).each("out") == [False, False, False]
    assert script.do("put-out", player="Cy").do("bring-back", player="Cy").each("hand") == [2, deal, deal]


def test_a_round_that_is_called_off_gives_the_cards_back():
    script = Script("assassins-greed", deck=54).do("challenge", target="Ben").do("fight", cards=[3, 2], result="tie")
    assert script.do("give-turn", player="Cy").each("hand") == [10, 10, 10]


def test_the_last_hand_comes_back_off_the_pile_if_play_goes_on():
    script = Script("blind-bastard", ("Ana", "Ben"), deck=54).do("put-out", player="Ben")
    assert (script.view()["winners"], script.each("pile"), script.each("hand")) == (["Ana"], [12, 0], [0, 0])
    script.do("bring-back", player="Ben")
    assert (script.view()["over"], script.each("pile"), script.each("hand")) == (False, [0, 0], [12, 12])
