"""What a guided table is asked, and how many taps it takes."""

from itertools import product

from companion.engine.frames import questions
from companion.games.suburban_assassin.moves import Lock
from companion.games.suburban_assassin.options import SuburbanOptions
from tests.games.suburban_assassin.suburb import FOUR, TWO, Table


def test_every_order_is_one_button_and_stays_on_offer_once_it_is_in():
    table = Table(guided=True)
    [prompt] = table.asked("Ana")
    assert [answer.label for answer in prompt.answers] == ["Kill Ben", "Kill Cy", "Defend", "Nothing"]
    assert {(answer.style, answer.tile, len(answer.blanks)) for answer in prompt.answers} == {("plain", None, 0)}
    table.tap("Defend", viewer="Ana")
    assert (table.asked("Ana"), table.frame().awaited) == ([], ["p2", "p3"])
    assert all(event.audience == ["p1"] for event in table.events("order", player="Ana", action="nothing"))


def test_one_tap_resolves_a_round_and_one_lands():
    table = Table(guided=True).orders(Ana="defend", Ben="nothing", Cy="nothing")
    assert not table.view()["free_spin"]
    table.tap("Resolve the round")
    assert table.view("table")["free_spin"]
    assert table.frame("Ana").board.secrets[0].startswith(f"Your last spin: {table.game.players['p1'].spin}")
    assert table.frame("table").board.secrets == []
    table.tap("Ambushed", "Ben").tap("Landed").tap("Landed").tap("Resolve now")
    assert not table.game.requests(), "the dead spin in the same tap"


def test_numbered_squares_are_the_main_question_and_show_on_the_tiles():
    table = Table(guided=True, numbered_squares=True).do("lock").tap("Lands on…", "12")
    assert table.frame().board.tiles[0].figure == "12"


def test_a_round_with_nobody_to_attack_locks_by_itself_and_the_finale_is_offered():
    table = Table(TWO, guided=True).do("lock")
    [end] = [prompt for prompt in table.frame().prompts if prompt.key == "end"]
    assert end.aside and end.answers[0].confirm
    table.tap("Retires").tap("Landed")
    assert table.at == (2, "moving", "Ben")
    assert table.tap("Start the finale").at[1] == "money"


def test_a_lone_player_may_still_defend_if_that_stops_tiny_assassins():
    table = Table(TWO, guided=True, defence_stops_assassins=True).do("children", player="Ana", count=1)
    assert table.do("lock").tap("Retires").tap("Landed").at == (2, "orders", None)


def test_a_strike_takes_two_taps_with_its_spins():
    table = Table(FOUR, guided=True).finale(Ana=1, Ben=2, Cy=3, Di=4).tap("Spin for everyone")
    table.tap(table.asked()[0].answers[0].label)
    assert (table.game.bout, table.asked()[0].question) == (2, "Who strikes?")


def test_the_timer_locks_the_orders():
    table = Table(order_seconds=45)
    assert table.game.timer() is None
    table.do("order", player="Ana", action="nothing")
    assert (table.game.timer(), table.do("lock").game.timer(), Table().game.timer()) == ((45, Lock()), None, None)


def test_the_set_up_offers_the_pace_the_manager_the_timer_and_five_house_rules():
    asked = SuburbanOptions.asked()
    assert [str(label) for label, _ in asked["pace"].choices.values()] == ["As written", "Party: back after two misses"]
    assert {"managerless", "order_seconds", "numbered_squares"} <= set(asked)
    assert sum(mark.house_rule for mark in asked.values()) == 5


def test_with_nobody_left_to_act_no_options_loop_or_leave_nothing_to_tap():
    switches = ("guided", "auto_chance", "managerless", "real_chance", "permanent_revenge")
    for values in product([False, True], repeat=len(switches)):
        table = Table(TWO, **dict(zip(switches, values, strict=True))).do("lock")
        if table.game.requests():
            table.do("draw-all")
        table.do("land", player="Ana", ambush="Ben").do("land", player="Ben", ambush="Ana")
        assert any(not prompt.aside for prompt in questions(table.game))


def test_secret_spins_are_on_offer_with_a_real_spinner_and_no_manager():
    table = Table(managerless=True, real_chance=True).orders(Ana="defend").do("lock")
    assert table.tap("Spin", viewer="Ana").at[1] == "moving"
