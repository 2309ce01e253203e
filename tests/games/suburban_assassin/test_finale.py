"""The finale, and the referee's corrections."""

from tests.games.suburban_assassin.suburb import FOUR, TWO, Table


def brawl():
    return Table(FOUR).finale(Ana=1, Ben=2, Cy=3, Di=4)


def test_a_wounded_survivor_surprises_the_boss_and_wins():
    table = Table().finale(Ana=120000, Ben=-5000, Cy=900000).spins(Ana=2, Ben=9)
    assert table.at == (1, "brawl", "Ben")
    table.refuses("Nobody has a target", "strike", target="Ana").spins(Ana=7)
    for block in (8, 1, 1, 1):
        table.spins(Ana=9, Ben=1).spins(Ben=block)
    assert table.at == (1, "boss", None)
    table.spins(Ana=7).spins(Ana=9, Cy=1).spins(Cy=1).spins(Ana=9, Cy=1).spins(Cy=1)
    assert (table.at[1], table.view()["boss"], table.view()["winners"]) == ("over", "Cy", ["Ana"])
    assert (table.each("hp"), table.each("kills"), table.who("out")) == ([3, 0, 0], [2, 0, 0], ["Ben", "Cy"])


def test_the_track_ends_when_the_dead_have_retired_too():
    table = Table(TWO).kills(Ana="Ben").do("retire", player="Ana").do("lock").spins(Ben=9).do("return", player="Ben")
    assert table.do("lock").do("retire", player="Ben").at == (3, "money", None)


def test_the_dead_and_the_stunned_get_up_for_the_finale():
    table = Table().kills(Ana="Ben").lands(Ana=1, Cy=1).spins(Ana=1, Cy=2).do("lock").do("end")
    assert (table.at[1], table.who("dead"), table.who("stunned")) == ("money", [], [])


def test_money_is_replaceable_until_the_last_is_in_and_a_tie_is_spun_off():
    table = Table().refuses("track has ended", "money", player="Ana", amount=1).finale(Ana=9, Ben=-3)
    table.do("money", player="Ana", amount=-3).do("money", player="Cy", amount=-4)
    assert (table.at[1], table.view()["boss"]) == ("money", None)
    table.refuses("has been counted", "money", player="Ana", amount=9).spins(Ana=1, Ben=2)
    assert (table.at[1], table.view()["boss"]) == ("brawl", "Ben")


def test_a_strike_is_at_a_rival_who_is_standing():
    table = brawl().spins(Ana=9, Ben=1, Cy=1)
    table.refuses("boss waits", "strike", target="Di").refuses("another player", "strike", target="Ana")
    assert table.do("strike", target="Cy").at[2] == "Ana"
    assert (table.spins(Cy=7).each("hp"), table.at[2]) == ([5, 5, 3, 5], None)


def test_with_two_players_there_is_no_brawl():
    assert Table(TWO).finale(Ana=1, Ben=2).spins(Ana=6).each("hp") == [5, 5]


def test_house_rule_the_dead_stay_out_unless_that_leaves_nobody():
    assert Table(dead_stay_out=True).kills(Ana="Ben").finale(Ana=1, Cy=2).at[1] == "boss"
    assert Table(TWO, dead_stay_out=True).kills(Ana="Ben").do("end").view()["winners"] == ["Ana"]
    assert Table(TWO, dead_stay_out=True).kills(Ana="Ben", Ben="Ana").do("end").who("out") == []


def test_putting_out_whoever_is_waited_for_moves_the_game_on():
    assert Table().orders(Ana="Ben").do("lock").do("put-out", player="Ana").at == (1, "moving", "Ben")
    assert Table().orders(Ana="Ben").do("lock").do("put-out", player="Ben").spins(Ana=1).who("kills") == []
    assert Table().kills(Ana="Ben").moves_on().do("lock").do("put-out", player="Ben").at == (2, "moving", "Ana")
    for fighter in TWO:
        table = Table().do("lock").lands(Ana=1, Ben=1).do("put-out", player=fighter)
        assert (table.at[2], table.who("stunned")) == ("Cy", [])
    assert Table().finale(Ana=1, Ben=2).do("leave", player="Cy").at[1] == "boss"
    assert brawl().spins(Ana=9, Ben=1, Cy=1).do("put-out", player="Cy").view()["target"] == "Ben"
    assert Table().finale(Ana=1, Ben=2, Cy=3).do("put-out", player="Cy").do("put-out", player="Ana").game.over


def test_bringing_back_raises_the_dead_takes_back_a_retirement_and_reopens_the_game():
    table = Table().kills(Ana="Ben").do("retire", player="Ana").moves_on()
    table.do("bring-back", player="Ben").do("bring-back", player="Ana").refuses("still in", "bring-back", player="Cy")
    assert table.do("lock").at == (2, "moving", "Ana")
    table = Table(TWO).finale(Ana=1, Ben=2).do("adjust", player="Ben", figure="hp", by=-5)
    assert table.view()["winners"] == ["Ana"]
    assert (table.do("bring-back", player="Ben").at[1], table.each("hp")) == ("boss", [5, 1])


def test_the_turn_is_given_to_a_mover_or_a_striker():
    table = Table().refuses("not yet time", "give-turn", player="Cy").do("lock").do("give-turn", player="Cy")
    assert table.lands(Cy=1).lands(Ana=2, Ben=3).at == (2, "orders", None)
    assert brawl().refuses("boss waits", "give-turn", player="Di").do("give-turn", player="Cy").at[2] == "Cy"


def test_joining_and_adjusting():
    table = Table().do("join", player="Di").orders(Di="Ana").do("adjust", player="Di", figure="children", by=2)
    table.refuses("before the finale", "adjust", player="Di", figure="hp", by=-1)
    table.do("lock").refuses("between rounds", "join", player="Eli").spins(Di=1)
    assert (table.who("dead"), table.who("children")) == (["Ana"], ["Di"])
    table.do("end").refuses("finale", "join", player="Eli")
