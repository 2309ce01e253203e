from tests.scripts import Script


def duel(**options):
    return Script("true-killer", **options).do("challenge", target="Ben")


def staked(cards=1, **options):
    return duel(**options).do("wager", level=5).do("match", cards=cards)


def test_a_round_without_a_wager_is_basic():
    script = duel().refuses("no wager", "match", cards=1).refuses("no wager", "walk").do("throw", result="target")
    assert (script.each("hand"), script.view()["turn"]) == ([5, 6, 6], "Ben")
    script.refuses("no wager to settle", "settle", cards=0)


def test_a_wager_is_made_once_before_any_throw_at_a_level_from_the_box():
    duel().refuses("1 to 10", "wager", level=11).refuses("1 to 10", "wager", level=0)
    duel().do("wager", level=1).refuses("already a wager", "wager", level=2).refuses("already a wager", "lead")
    duel().do("throw", result="tie").refuses("too late", "wager", level=2)
    duel().do("lead").refuses("Ana throws first", "wager", level=2)


def test_stakes_leave_the_hand_and_nothing_is_thrown_until_the_wager_is_answered():
    script = duel().do("wager", level=5).refuses("must match the wager or walk", "throw", result="tie")
    script.do("match", cards=2).refuses("no wager", "walk").refuses("no wager", "match", cards=1)
    assert (script.each("hand"), script.each("staked")) == ([4, 5, 6], [2, 1, 0])


def test_each_side_keeps_a_card_to_throw():
    duel(deal=1).refuses("Ben must keep a card", "wager", level=5)
    script = duel().do("wager", level=5).refuses("Ana must keep a card", "match", cards=6)
    script.refuses("one card or more", "match", cards=0).do("adjust", player="Ana", figure="hand", by=-5)
    assert [answer.label for answer in script.frame().prompts[0].answers] == ["Walk away"]


def test_the_winner_takes_the_stakes_at_once_and_draws_after_the_settling():
    script = staked(2).do("throw", result="target")
    assert (script.each("hand"), script.each("staked"), script.view()["turn"]) == ([3, 7, 6], [0, 0, 0], "Ana")
    script.refuses("Ana settles", "throw", result="tie").refuses("0 to 3", "settle", cards=4)
    assert script.refuses("0 to 3", "settle", cards=-1).do("settle", cards=0).each("hand") == [3, 8, 6]


def test_a_loser_with_no_cards_settles_nothing():
    script = staked(5).do("throw", result="target")
    assert (script.each("hand"), script.each("out"), script.view()["turn"]) == ([0, 11, 6], [1, 0, 0], "Ben")


def test_the_loser_of_a_special_standoff_settles_before_discarding():
    script = staked(deck=54).do("throw", levels=[7, 7]).do("flip", value="life")
    assert script.refuses("Nothing hangs", "flip").each("out") == [False, False, False]
    script.do("settle", cards=1)
    assert (script.each("hand"), script.each("out"), script.view()["discard"]) == ([9, 0, 6], [0, 1, 0], 5)


def test_empty_in_a_standoff_means_nothing_left_to_throw():
    assert staked(5).do("throw", result="tie").each("out") == [True, False, False]
    assert staked(deal=2).do("throw", result="tie").do("flip", value="life").each("hand") == [5, 0, 2]


def test_after_nobody_the_stakes_go_home_before_hands_are_judged():
    script = staked(deal=2).do("throw", result="nobody")
    assert (script.each("hand"), script.each("out"), script.view()["turn"]) == ([1, 1, 2], [0, 0, 0], "Ben")


def test_the_house_can_forbid_walking_twice_running():
    def again(script):
        return script.do("give-turn", player="Ana").do("challenge", target="Ben").do("wager", level=5)

    again(duel().do("wager", level=5).do("walk")).do("walk")
    script = again(duel(no_walking_twice=True).do("wager", level=5).do("walk")).refuses("must match", "walk")
    script = again(again(script.do("match", cards=1)).do("walk")).refuses("must match", "walk")
    script.do("adjust", player="Ana", figure="hand", by=-5).do("walk")


def test_each_player_is_asked_their_own_part_and_throws_are_the_referees():
    script = duel()
    assert [[prompt.key for prompt in script.frame(name).prompts] for name in ("Ana", "Ben", "Cy")] == [
        ["lead"],
        ["wager"],
        [],
    ]
