"""What the screens are given: tap budgets, seats and warnings."""

import pytest

from companion.engine.errors import Forbidden
from companion.engine.play import authorise, read_move
from tests.scripts import Script


def asked(script, viewer="referee"):
    return [prompt for prompt in script.frame(viewer).prompts if not prompt.aside]


def answer(script, label, viewer="referee"):
    return next(answer for prompt in asked(script, viewer) for answer in prompt.answers if answer.label == label)


def tap(script, label, *values):
    script.make(answer(script, label).filled(values))
    return 1 + len(values)


@pytest.mark.parametrize("game", ["munchkin", "munchkin-cthulhu"])
@pytest.mark.parametrize(("button", "level"), [("Fight", 2), ("Big fight", 3)])
def test_a_quiet_turn_is_one_tap_and_a_quiet_fight_four(game, button, level):
    script = Script(game, guided=True).do("gear", player="Ben", value=9)
    assert tap(script, "End turn") == 1
    assert tap(script, button, 8, 2) + tap(script, "Kill") == 4
    assert script.each("level") == [1, level, 1]
    assert script.news[-1] == "Ben, draw 2 Treasure cards face down."


def test_phones_throw_into_one_fight_and_every_tap_counts():
    script = Script("munchkin").do("fight", level=4, treasures=1)
    assert [prompt.key for prompt in asked(script, "Ben")] == ["for-party", "for-monsters"]
    moves = [asked(script, name)[1].answers[1].filled([]) for name in ("Ben", "Cy")]
    assert all(prompt.standing for prompt in script.frame("Ben").prompts)
    for move in moves:
        script.make(move)
    assert script.view()["combat"]["monsters"] == 8


@pytest.mark.parametrize(
    "move",
    [{"do": "level", "player": "Ana", "by": -1}, {"do": "kill"}, {"do": "help", "player": "Ben"}, {"do": "end-turn"}],
)
def test_a_seat_makes_no_other_players_move(move):
    game = Script("munchkin").do("fight", level=4, treasures=1).game
    authorise(game, "p1", read_move(game, move))
    with pytest.raises(Forbidden):
        authorise(game, "p2", read_move(game, move))


def test_a_seat_does_not_vouch_for_a_real_die():
    game = Script("munchkin").do("fight", level=4, treasures=1).do("run").game
    with pytest.raises(Forbidden):
        authorise(game, "p1", read_move(game, {"do": "roll", "by": "Ana", "escaped": True}))


def test_every_change_to_a_fight_shows_even_if_the_totals_come_back():
    script = Script("munchkin").do("fight", level=4, treasures=1)
    seen = [script.view()["combat"]["changes"]]
    for by in (1, -1):
        seen.append(script.do("gear", player="Ana", by=by).view()["combat"]["changes"])
    assert len(set(seen)) == 3


def test_helpers_are_offered_with_whether_they_are_enough():
    script = Script("munchkin").do("gear", player="Cy", value=3).do("fight", level=4, treasures=1)
    assert [choice.note for choice in answer(script, "Get help").blanks[0].choices] == ["+1, 3 short", "+4, enough"]
    assert answer(script, "Kill").refusal == "The party needs 4 more to win."


def test_the_table_is_warned_of_a_winning_kill():
    script = Script("munchkin").do("level", player="Cy", by=8).do("level", player="Ana", by=7)
    assert script.frame().board.facts[0] == "Cy can win with the next kill"
    assert script.do("fight", level=1, treasures=1, levels=2).frame().board.facts[0].endswith("wins the game for Ana")


def test_bad_stuff_and_a_curses_penalty_are_asked_without_holding_up_the_turn():
    script = Script("munchkin", real_chance=True).do("curse", player="Ana", name="Hiccups")
    script.do("fight", level=4, treasures=1).do("run")
    for label, keys in (("Caught", ["bad-stuff", "turn"]), ("Death", ["penalty", "turn"]), ("−2", ["turn"])):
        tap(script, label)
        assert [prompt.key for prompt in asked(script)] == keys
    assert script.each("gear") == [-2, 0, 0]


def test_between_fights_a_phone_has_its_own_counters_one_tap_away():
    script = Script("munchkin")
    (counters,) = asked(script, "Ben")
    for each in counters.answers:
        if each.label == "+1":
            script.make(each.filled([]))
    assert (script.each("level"), script.each("gear")) == ([1, 2, 1], [0, 1, 0])


def test_kill_waits_out_the_window_on_every_screen_and_asks_nothing():
    script = Script("munchkin").do("gear", player="Ana", by=9).do("fight", level=4, treasures=1)
    seat, referee = answer(script, "Kill", "Ana"), answer(script, "Kill")
    assert seat.wait == referee.wait and seat.wait.seconds == 2.6
    assert not seat.confirm and not referee.confirm
    assert answer(script.do("boost", side="party", by=1), "Kill", "Ana").wait != seat.wait


def test_tiles_give_the_order_of_looting_with_ties_left_to_the_die():
    script = Script("munchkin", ["Ana", "Ben", "Cy", "Di", "Eli"]).do("level", player="Eli", by=4)
    script.do("level", player="Ben", by=2).do("level", player="Di", by=2).do("die", player="Ana")
    said = [tile.badges[0].text for tile in script.frame().board.tiles]
    assert said == ["dead", "loots 2nd (roll)", "loots 4th", "loots 2nd (roll)", "loots 1st"]
