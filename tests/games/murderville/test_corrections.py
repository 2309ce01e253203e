"""The referee's corrections in Basic, True Killer and Sudden Death."""

import pytest

from companion.engine.corrections import correction_prompts
from companion.engine.frames import offered
from tests.scripts import Script

STYLES = ["basic", "true-killer", "sudden-death"]


def wagered():
    return Script("true-killer", deck=54).do("challenge", target="Ben").do("wager", level=5).do("match", cards=2)


def test_an_adjusted_hand_draws_from_the_armory_and_discards():
    script = Script("basic", deck=20).do("adjust", player="Ana", figure="hand", by=2)
    script.refuses("do not hold that many", "adjust", player="Ana", figure="hand", by=1)
    script.do("adjust", player="Ben", figure="hand", by=-1).refuses(
        "below 0", "adjust", player="Ben", figure="hand", by=-6
    )
    assert (script.each("hand"), script.view()["armory"], script.view()["discard"]) == ([8, 5, 6], 0, 1)


def test_a_hand_adjusted_to_nothing_is_out_and_nobody_has_the_kill():
    script = Script("basic").do("challenge", target="Ben").do("adjust", player="Ana", figure="hand", by=-6)
    assert (script.each("out"), script.each("kills"), script.view()["turn"]) == ([1, 0, 0], [0, 0, 0], "Ben")
    script.refuses("Ana is out", "adjust", player="Ana", figure="hand", by=1)


@pytest.mark.parametrize("style", STYLES)
def test_putting_out_ends_the_game_and_bringing_back_reopens_it(style):
    script = Script(style).do("put-out", player="Ana").do("put-out", player="Cy")
    assert script.view()["winners"] == ["Ben"]
    script.do("bring-back", player="Cy").do("challenge", target="Cy")


@pytest.mark.parametrize("style", STYLES)
def test_a_round_is_called_off_only_by_a_correction_that_touches_it(style):
    def duel():
        return Script(style).do("challenge", target="Ben")

    assert duel().do("put-out", player="Cy").view()["target"] == "Ben"
    for script in (duel().do("put-out", player="Ben"), duel().do("give-turn", player="Cy")):
        assert (script.view()["turn"], script.view()["target"]) == ("Cy", None)
    duel().refuses("between rounds", "leave", player="Cy").refuses("between rounds", "join", player="Di")


def test_a_player_comes_back_with_the_hand_that_went_out():
    script = Script("basic", deck=54).do("challenge", target="Ben").do("throw", levels=[6, 6]).do("flip", value="life")
    assert (script.do("bring-back", player="Ben").each("hand"), script.view()["discard"]) == ([7, 5, 6], 2)


def test_a_fatal_standoff_that_is_called_off_leaves_each_a_card():
    script = Script("basic", deal=1).do("challenge", target="Ben").do("throw", result="tie")
    assert script.do("give-turn", player="Ben").each("hand") == [1, 1, 1]


def test_stakes_go_home_when_a_round_is_called_off():
    assert wagered().do("give-turn", player="Cy").each("hand") == [6, 6, 6]
    script = wagered().do("put-out", player="Ana")
    assert (script.each("hand"), script.each("staked"), script.view()["discard"]) == ([0, 6, 6], [0, 0, 0], 6)


def test_a_newcomer_is_dealt_in_and_a_leaver_discards():
    script = Script("basic", deck=22).do("join", player="Di").refuses("no card left", "join", player="Eli")
    script.do("leave", player="Ana")
    assert (script.each("hand"), script.view()["discard"], script.view()["turn"]) == ([0, 6, 6, 4], 6, "Ben")


@pytest.mark.parametrize("style", STYLES)
def test_stopping_without_winners_abandons_the_game(style):
    view = Script(style).do("challenge", target="Ben").do("stop").view()
    assert (view["over"], view["winners"], view["turn"]) == (True, [], None)


def test_a_stake_is_adjusted_against_the_hand():
    script = wagered().do("adjust", player="Ana", figure="staked", by=1)
    assert (script.each("hand"), script.each("staked")) == ([3, 5, 6], [3, 1, 0])
    script.refuses("keep a card", "adjust", player="Ana", figure="staked", by=3)
    script.refuses("one card or more", "adjust", player="Ben", figure="staked", by=-1)
    script.refuses("nothing staked", "adjust", player="Cy", figure="staked", by=1)


def test_the_winner_of_a_last_fatal_standoff_has_a_card_if_the_game_is_reopened():
    script = Script("basic", ("Ana", "Ben"), deal=1).do("challenge", target="Ben").do("throw", result="tie")
    assert script.do("flip", value="life").do("bring-back", player="Ben").each("hand") == [1, 1]


def test_play_goes_on_after_everyone_was_out():
    script = Script("basic", ("Ana", "Ben")).do("put-out", player="Ana")
    assert script.do("adjust", player="Ben", figure="hand", by=-6).view()["winners"] == []
    assert script.do("bring-back", player="Ben").do("bring-back", player="Ana").view()["turn"] == "Ben"


def counts(script):
    return script.each("hand"), script.view()["armory"], script.view()["discard"]


@pytest.mark.parametrize("style", ["basic", "true-killer", "assassins-greed", "blind-bastard"])
@pytest.mark.parametrize("steps", [(1, -1), (-1, 1), (1, 1, -1, -1), (2, -3, 1)])
@pytest.mark.parametrize("spare", [1, 9])
def test_opposite_corrections_to_a_hand_leave_every_count_as_it_was(style, steps, spare):
    deal = Script(style, deck=99).each("hand")[0]
    script = Script(style, deck=3 * deal + spare).do("adjust", player="Cy", figure="hand", by=-1)
    before = counts(script.do("challenge", target="Ben").do("give-turn", player="Ana"))
    for by in steps:
        script.do("adjust", player="Ana", figure="hand", by=by)
    assert counts(script) == before


def test_the_table_is_told_where_a_corrections_cards_come_from():
    script = Script("basic", deck=54).do("adjust", player="Ana", figure="hand", by=1)
    assert script.news[-1] == "Ana gets 1 card from the Armory."
    script.do("adjust", player="Ana", figure="hand", by=-3)
    assert script.news[-2:] == ["Ana returns 1 card to the Armory.", "Ana discards 2 cards."]
    script.do("put-out", player="Ben").do("bring-back", player="Ben")
    assert script.news[-1] == "Deal 6 cards to Ben from the discards."
    script = Script("assassins-greed", deck=54).do("adjust", player="Ana", figure="hand", by=-3).do("join", player="Di")
    assert script.news[-1] == "Deal 10 cards to Di: 3 from the discards, and the rest from the Armory."


def ways_back(script):
    prompts = offered(script.game, correction_prompts(script.game))
    return {
        str(answer.label): answer for prompt in prompts for answer in prompt.answers if answer.move.do == "bring-back"
    }


@pytest.mark.parametrize(
    ("style", "throws"),
    [("basic", [[6, 6]]), ("true-killer", [[6, 6]]), ("triple-6", [[1, 1]] * 3), ("sudden-death", [])],
)
def test_a_mistake_is_offered_for_a_death_and_takes_back_that_one_alone(style, throws):
    def kill(script):
        script.do("give-turn", player="Ana").do("challenge", target="Ben")
        for levels in throws:
            script.do("throw", levels=levels)
        return script.do("flip", value="life")

    script = kill(kill(Script(style)).do("bring-back", player="Ben"))
    script.make(ways_back(script)["It was a mistake"].sends)
    assert script.news[0] == "Ben is back in the game, and that death does not count."
    assert list(ways_back(script.do("put-out", player="Ben"))) == ["Bring back"]
    ana, ben, _ = script.do("bring-back", player="Ben", mistake=True).game.players.values()
    assert (ana.kills, ana.victims, ben.deaths, ben.out) == (1, {"p2": 1}, 1, False)


def test_a_mistake_is_taken_back_in_a_state_that_does_not_say_who_had_the_kill():
    script = Script("sudden-death").do("challenge", target="Ben").do("flip", value="life")
    script.game.players["p2"].fell_to = None
    assert script.do("bring-back", player="Ben", mistake=True).each("kills") == [0, 0, 0]


def test_a_latecomer_sits_after_the_named_player_and_one_who_returns_may_change_seats():
    script = Script("sudden-death").do("join", player="Di", after="Ana").do("join", player="Eli")
    script.do("leave", player="Ben").refuses("after themselves", "join", player="Ben", after="Ben")
    assert list(script.do("join", player="Ben", after="Eli").view()["players"]) == ["Ana", "Di", "Cy", "Eli", "Ben"]
