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
@pytest.mark.parametrize(("button", "level"), [("Fight", 2), ("Fight for 2 levels", 3)])
def test_a_quiet_turn_is_one_tap_and_a_quiet_fight_four(game, button, level):
    script = Script(game, guided=True).do("gear", player="Ben", value=9)
    assert tap(script, "End turn") == 1
    assert tap(script, button, 8, 2) + tap(script, "Kill") == 4
    assert script.each("level") == [1, level, 1]
    assert script.news[-1] == "Ben, draw 2 Treasure cards face down."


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
    assert [choice.note for choice in answer(script, "Get help").blanks[0].choices] == [
        "Adds 1: not enough",
        "Adds 4: enough",
    ]
    assert answer(script, "Kill").refusal == "The party needs 4 more to win."


def test_the_table_is_warned_of_a_winning_kill():
    script = Script("munchkin").do("level", player="Cy", by=8).do("level", player="Ana", by=7)
    assert script.frame().board.facts[0] == "Cy can win with the next kill"
    assert script.do("fight", level=1, treasures=1, levels=2).frame().board.panel.alarm.endswith("the game for Ana")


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


def anywhere(script, label, viewer="referee"):
    return next(each for prompt in script.frame(viewer).prompts for each in prompt.answers if each.label == label)


def more(script, viewer):
    (prompt,) = [prompt for prompt in script.frame(viewer).prompts if prompt.key.startswith("more")]
    assert prompt.aside
    return {answer.label: answer for answer in prompt.answers}


@pytest.mark.parametrize("viewer", ["referee", "Ana"])
def test_every_card_that_bends_a_fight_is_behind_one_more(viewer):
    script = Script("munchkin").do("fight", level=9, treasures=1)
    for _ in range(4):
        script.do("monster", level=1, treasures=1)

    def use(label, *values):
        script.make(more(script, viewer)[label].filled(values))
        return script.view()

    assert use("Kill a monster with a card", 2)["combat"]["slain"] == [2]
    assert use("Send it away and keep its treasure", 3)["combat"]["left_behind"] == 1
    assert use("Hand the fight to another player", "Ben")["combat"]["fighter"] == "Ben"
    script.do("undo").do("run")
    assert use("Send a monster away", 4)["combat"]["runners"]["Ana"]["chased_by"] == [1, 5]
    assert use("Escape with a card", 5)["escapes"] == {"Ana": [True]}
    assert use("Roll with a modifier", -5)["escapes"] == {"Ana": [True, False]}
    assert use("Take back the failed roll")["escapes"] == {"Ana": [True]}


def test_a_fight_that_is_handed_over_moves_to_the_new_fighters_phone():
    script = Script("munchkin").do("gear", player="Cy", by=9).do("fight", level=4, treasures=1)
    script.do("hand-over", player="Cy")
    assert answer(script, "Kill", "Cy") and more(script, "Cy")["Kill a monster with a card"].confirm
    assert [prompt.key for prompt in asked(script, "Ana")] == ["interfere"]
    with pytest.raises(Forbidden):
        authorise(script.game, "p1", read_move(script.game, {"do": "run"}))


def test_two_win_by_one_card_from_either_screen_and_a_seat_changes_no_other_level():
    script = Script("munchkin").do("level", players=["Ana", "Ben"], by=8)
    script.make(more(script, "referee")["Give several players a level"].filled([["Ana", "Ben", "Cy"], True]))
    assert (script.view()["winners"], script.each("level")) == (["Ana", "Ben"], [10, 10, 2])
    script.do("undo")
    for seat, players, by in (("p1", ["Ana", "Ben"], -1), ("p1", ["Ana", "Cy"], 1), ("p3", ["Ana", "Ben"], 1)):
        with pytest.raises(Forbidden):
            authorise(
                script.game, seat, read_move(script.game, {"do": "level", "players": players, "by": by, "wins": True})
            )
    script.make(more(script, "Ben")["Win together with one card"].filled([]))
    assert script.view()["winners"] == ["Ana", "Ben"]


@pytest.mark.parametrize("viewer", ["referee", "Ana"])
def test_the_main_sale_takes_listed_items_and_their_bonus(viewer):
    script = Script("munchkin").do("item", player="Ana", bonus=3, gold=700).do("item", player="Ana", bonus=1, gold=100)
    script.make(anywhere(script, "Sell items", viewer).filled([[1], 300]))
    assert (script.each("level")[0], script.each("gear")[0], len(script.each("items")[0])) == (2, 1, 1)


def test_a_phone_shows_its_own_items_and_can_cheat_with_one():
    script = Script("munchkin").do("item", player="Ben", name="Bow", bonus=4, gold=800, slot="two-hands", only="elf")
    (items,) = [prompt for prompt in script.frame("Ben").prompts if prompt.key == "me"]
    assert items.hint.splitlines()[0] == "Bow: +4 bonus, 800 gold, two hands, Elf only, adds nothing now"
    script.make(anywhere(script, "Use with a cheat", "Ben").filled([1]))
    assert script.each("gear") == [0, 4, 0]


def test_a_phone_confirms_dying_and_the_referee_who_has_undo_does_not():
    script = Script("munchkin").do("fight", level=4, treasures=1).do("run").do("roll", by="Ana", value=1)
    for viewer, confirms in (("Ana", True), ("referee", False)):
        deaths = [each for prompt in script.frame(viewer).prompts for each in prompt.answers if each.move.do == "die"]
        assert {bool(each.confirm) for each in deaths} == {confirms}


def test_only_a_counters_own_plus_and_minus_count_every_tap():
    script, repeating, others = Script("munchkin").do("curse", player="Ana", name="Hiccups"), set(), set()
    for move in ({"do": "fight", "level": 4, "treasures": 1}, {"do": "die", "player": "Ana"}):
        script.make(move)
        for prompt in (*script.frame().prompts, *script.frame("Ana").prompts, *script.frame("Ben").prompts):
            for each in prompt.answers:
                (repeating if each.repeats else others).add((prompt.key, each.label))
    assert repeating == {(key, sign) for key in ("level", "gear", "counters", "me") for sign in ("+1", "−1")}
    assert {("interfere", "Boost Ana"), ("penalty", "−1")} <= others - repeating and not others & repeating


def test_with_expansions_a_class_is_typed_once_and_then_offered_to_all():
    script = Script("munchkin-cthulhu", expansions=True)
    script.do("class", player="Ana", classes=["professor", "cultist"], super=True)
    script.make(anywhere(script, "Another class", "Ana").filled(["Bard"]))
    script.make(anywhere(script, "Another race", "Ana").filled(["Orc"]))
    assert (script.each("classes")[0], script.each("races")[0]) == (["cultist", "Bard"], ["Orc"])
    assert anywhere(script, "Class", "Ben").blanks[0].choices[-1].label == "Bard"
