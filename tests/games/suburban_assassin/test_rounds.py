"""Orders, spins, revival and landing."""

import pytest

from tests.games.suburban_assassin.suburb import FOUR, TWO, Table


def back_from_the_dead(**options):
    """Ana killed Ben, who has just spun 9 in round 2."""
    return Table(**options).kills(Ana="Ben").moves_on().do("lock").spins(Ben=9)


def test_two_assassins_kill_each_other():
    table = Table().orders(Ana="Ben", Ben="Ana").do("lock").spins(Ben=9, Ana=1)
    assert (table.at, table.who("dead"), table.each("kills")) == ((1, "moving", "Cy"), ["Ana", "Ben"], [1, 1, 0])


def test_one_defence_stops_every_attack():
    table = Table().orders(Ana="Cy", Ben="Cy", Cy="defend").do("lock").spins(Ana=3, Ben=5, Cy=7)
    assert (table.at, table.who("dead"), table.who("kills")) == ((1, "moving", "Ana"), [], [])


@pytest.mark.parametrize(("ana", "ben", "credit"), [(3, 5, "Ben"), (5, 5, "Ana"), (1, 10, "Ana")])
def test_the_highest_successful_spin_has_the_credit_and_then_the_earlier_seat(ana, ben, credit):
    assert Table().orders(Ana="Cy", Ben="Cy").do("lock").spins(Ben=ben, Ana=ana).who("kills") == [credit]


def test_an_order_can_be_replaced_until_the_lock_and_a_missing_one_is_nothing():
    table = Table().orders(Ana="Ben").orders(Ana="Cy", Ben="nothing").do("lock")
    table.refuses("locked", "order", player="Cy", action="defend").refuses("locked", "lock")
    table.refuses("nothing to spin", "spin", by="Ben").refuses("track ends", "end").spins(Ana=1)
    assert (table.who("dead"), table.who("handed_in")) == (["Cy"], ["Ana", "Ben"])
    assert table.moves_on().who("handed_in") == []


def test_a_target_is_another_player_who_is_alive_and_has_not_retired():
    table = Table(FOUR).kills(Ana="Ben").lands(Ana=1).do("retire", player="Cy").moves_on()
    for name, reason in (("Ben", "dead"), ("Cy", "retired")):
        table.refuses(reason, "order", player="Ana", action="kill", target=name)
        table.refuses(reason, "order", player=name, action="nothing")
    table.refuses("another player", "order", player="Ana", action="kill", target="Ana")
    table.refuses("needs a target", "order", player="Ana", action="kill")
    table.refuses("Only an order to kill", "order", player="Ana", action="defend", target="Di")


def test_without_a_manager_the_lock_comes_when_all_are_in_or_nobody_is_active():
    table = Table(TWO, managerless=True).orders(Ana="Ben", Ben="Ana").spins(Ana=1, Ben=1)
    assert table.at == (2, "revival", None)
    assert table.spins(Ana=8, Ben=1).at == (3, "revival", None)
    assert Table(managerless=True).do("lock").at == (1, "moving", "Ana")
    assert Table(TWO).kills(Ana="Ben", Ben="Ana").at == (2, "orders", None)


def test_coming_back_is_at_once_triggers_nothing_and_uses_up_the_turn():
    table = Table().kills(Ana="Ben").lands(Ana=4, Cy=6).do("children", player="Cy", count=1)
    table.do("place", player="Cy", squares=[6]).do("lock").spins(Ben=10)
    assert (table.at, table.who("dead")) == ((2, "revival", None), [])
    table.do("return", player="Ben", square=6).lands(Ana=5)
    assert (table.at, table.who("dead")) == ((2, "moving", "Cy"), [])
    assert table.lands(Cy=6).view()["spin_off"] == ["Ben", "Cy"]


def test_without_a_square_the_pawn_stays_where_it_fell():
    table = Table().do("lock").lands(Ana=1, Ben=2, Cy=3).kills(Ana="Ben").lands(Ana=2, Cy=4)
    table.do("lock").spins(Ben=9).do("return", player="Ben")
    assert table.each("square") == ["2", "2", "4"]


def test_revenge_ignores_a_defence_and_cannot_be_avenged():
    table = Table().kills(Ana="Ben").moves_on().orders(Ana="defend").do("lock").spins(Ana=5, Ben=9)
    table.do("return", player="Ben", revenge=True).spins(Ben=7)
    assert (table.at, table.who("dead"), table.each("kills")) == ((2, "moving", "Cy"), ["Ana"], [1, 1, 0])
    table.moves_on().do("lock").spins(Ana=10).refuses("no revenge for", "return", player="Ana", revenge=True)


def test_revenge_needs_a_killer_who_is_alive_and_has_not_retired():
    retired = Table().kills(Ana="Ben").do("retire", player="Ana").moves_on().do("lock").spins(Ben=9)
    dead = Table().kills(Ana="Ben").moves_on().kills(Cy="Ana").spins(Ben=9)
    for table in (retired, dead):
        table.refuses("is alive and has not retired", "return", player="Ben", revenge=True)


def test_all_spin_then_all_return_and_revenges_resolve_together():
    table = Table().kills(Ana="Ben", Ben="Ana").moves_on().do("lock").spins(Ben=9)
    table.refuses("spin first", "return", player="Ben").refuses("track ends", "end").spins(Ana=9)
    table.do("return", player="Ben", revenge=True).refuses("nothing to spin", "spin", by="Ben")
    table.do("return", player="Ana", revenge=True).spins(Ana=7, Ben=10)
    assert (table.who("dead"), table.each("kills")) == (["Ana", "Ben"], [2, 2, 0])


def test_a_dead_parents_tiny_assassin_kills_and_goes_home():
    table = Table().do("children", player="Ben", count=2).kills(Ana="Ben")
    table.do("place", player="Ben", squares=[7, "Mill"]).lands(Ana="7")
    assert (table.who("dead"), table.each("kills"), table.at[2]) == (["Ana", "Ben"], [1, 1, 0], "Cy")
    assert table.each("placed")[1] == ["Mill"]
    assert table.lands(Cy=" mILL ").each("kills") == [1, 2, 0]


def test_the_earliest_other_seat_strikes_and_the_victim_has_no_knife_fight():
    table = Table(FOUR).do("lock").lands(Ana=5)
    for name in ("Di", "Cy", "Ben"):
        table.do("children", player=name, count=1).do("place", player=name, squares=[5])
    assert table.who("dead") == []
    table.lands(Ben=5)
    assert (table.who("kills"), table.each("placed"), table.at[2]) == (["Cy"], [[], ["5"], [], ["5"]], "Cy")


def test_a_lower_count_sends_the_last_listed_home():
    table = Table().do("children", player="Ana", count=3).do("place", player="Ana", squares=[1, 2, 3])
    assert table.do("children", player="Ana", count=1).each("placed")[0] == ["1"]
    table.refuses("has 1 child", "place", player="Ana", squares=[1, 2])
    table.refuses("A square is", "place", player="Ana", squares=[" "])
    table.do("end").refuses("finale", "children", player="Ana", count=2)


def test_a_table_can_say_what_is_on_the_square_itself():
    table = Table(FOUR).do("lock").refuses("Ana's move", "land", player="Ben")
    table.refuses("harmless", "land", player="Ana", ambush="Ana").do("land", player="Ana", ambush="Di")
    table.refuses("dead", "land", player="Ben", meets=["Ana"]).do("land", player="Ben", meets=["Cy", "Di"])
    table.refuses("knife fight", "land", player="Ben").refuses("track ends", "end").spins(Ben=1, Cy=2, Di=3)
    assert (table.who("stunned"), table.who("kills"), table.at[2]) == (["Ben", "Cy"], ["Di"], "Cy")


def test_the_loser_of_a_knife_fight_loses_the_whole_next_round():
    table = Table().do("lock").lands(Ana=4, Ben=4).spins(Ana=6, Ben=6).spins(Ana=2, Ben=3).lands(Cy=9)
    table.refuses("knife fight", "order", player="Ana", action="defend").do("lock")
    assert (table.at, table.who("stunned")) == ((2, "moving", "Ben"), ["Ana"])
    assert table.moves_on().who("stunned") == []


def test_lost_turns_do_not_add_up_but_one_lost_while_serving_costs_the_next_and_death_cancels_it():
    table = Table().do("lock").lands(Ana=4, Ben=4).spins(Ana=1, Ben=2).lands(Cy=4).spins(Ana=1, Ben=1, Cy=2)
    table.do("lock").lands(Cy=5)
    assert (table.at[0], table.who("stunned")) == (3, [])
    table.do("lock").lands(Ana=5).spins(Ana=1, Cy=2).moves_on().do("lock").lands(Ben=5).spins(Ana=1, Ben=2).moves_on()
    assert (table.at[0], table.who("stunned")) == (5, ["Ana"])
    assert table.kills(Cy="Ana").who("stunned") == []


@pytest.mark.parametrize(("stops", "spin", "dead"), [(False, 1, ["Ana"]), (True, 1, []), (True, 2, ["Ana"])])
def test_house_rule_a_defence_stops_tiny_assassins(stops, spin, dead):
    table = Table(defence_stops_assassins=stops).orders(Ana="defend").do("lock").spins(Ana=spin)
    assert table.do("land", player="Ana", ambush="Ben").who("dead") == dead


def test_house_rule_revenge_is_permanent_death():
    table = back_from_the_dead(permanent_revenge=True).do("return", player="Ben", revenge=True).spins(Ben=7)
    assert table.moves_on().do("lock").at == (3, "moving", "Ben")
    table.do("retire", player="Ben").do("retire", player="Cy")
    assert (table.at[1], table.who("out")) == ("money", ["Ana"])


@pytest.mark.parametrize(("options", "misses"), [({"pace": "party"}, 2), ({"pace": "party", "back_after": 3}, 3)])
def test_house_rule_the_dead_come_back_after_so_many_misses(options, misses):
    table = Table(**options).kills(Ana="Ben").moves_on()
    for _ in range(misses):
        assert table.do("lock").spins(Ben=1).moves_on().who("dead") == ["Ben"]
    assert table.do("lock").who("dead") == []
    table.do("return", player="Ben", revenge=True)


def test_a_pawn_that_has_left_the_board_is_not_one_to_return_between():
    game = Table(permanent_revenge=True).kills(Ana="Ben").moves_on().do("lock").spins(Ben=9)
    game.do("return", player="Ben", revenge=True).spins(Ben=9).moves_on()
    game.kills(Cy="Ben").moves_on().do("lock")
    [stand] = [event for event in game.events("spin", by="Ben", value=9) if event.kind == "suburban.stand-up"]
    assert "up to the other pawn" in str(stand.words(game.game.names))
