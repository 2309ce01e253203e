import pytest

from tests.scripts import Script

DECK = 54


def challenged(style, **options):
    return Script(style, deck=DECK, **options).do("challenge", target="Ben")


def panel(script):
    return script.frame("Cy").board.panel


def sides(script):
    duel = panel(script)
    return [(side.figure, [str(share.label) for share in side.shares]) for side in (duel.left, duel.right)]


@pytest.mark.parametrize(
    "style", ["basic", "true-killer", "assassins-greed", "triple-6", "blind-bastard", "sudden-death"]
)
def test_the_panel_sets_the_two_face_to_face_only_while_a_duel_is_on(style):
    assert panel(Script(style, deck=DECK)) is None
    script = challenged(style)
    assert [list(side.players) for side in (panel(script).left, panel(script).right)] == [["p1"], ["p2"]]
    assert panel(script.do("stop")) is None


def test_a_wager_shows_its_cards_and_the_level_claimed():
    script = challenged("true-killer").do("wager", level=7).do("match", cards=2)
    assert sides(script) == [(2, ["cards staked"]), (1, ["card staked"])]
    assert str(panel(script).stakes) == "Level 7 is at stake."


def test_a_fight_shows_the_levels_that_have_fallen():
    script = challenged("assassins-greed").do("lay", side="defence", level=4)
    script.do("lay", side="attack", level=3).do("lay", side="attack", level=2)
    assert sides(script) == [(5, ["level 3", "level 2"]), (4, ["level 4"])]


def test_a_bet_is_shown_but_not_the_cards_face_down():
    script = challenged("blind-bastard", limit=500).do("bet", amount=250)
    assert sides(script) == [(1, ["card staked"])] * 2
    assert str(panel(script).stakes) == "Bet 2.50"


def test_a_standoff_says_whom_the_coin_favours():
    duel = panel(challenged("basic").do("throw", result="special-tie"))
    assert str(duel.verdict) == "Special Standoff"
    assert str(duel.stakes) == "Life favours Ana, Death Ben. The loser is out."
