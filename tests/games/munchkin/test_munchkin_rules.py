"""Characters, the turn, combat and corrections."""

import pytest

from tests.scripts import Script


def game(players=("Ana", "Ben", "Cy"), **options):
    return Script("munchkin", players, **options)


def fighting(level=4, treasures=2, **options):
    return game(**options).do("fight", level=level, treasures=treasures)


def combat(script, *keys):
    return tuple(script.view()["combat"][key] for key in keys)


def test_a_level_stays_between_1_and_9_unless_a_card_says_it_wins():
    script = game().do("level", player="Ana", by=12).do("level", player="Ben", by=-3)
    assert (script.each("level"), script.view()["over"]) == ([9, 1, 1], False)
    assert script.do("level", player="Ana", by=4, wins=True).view()["winners"] == ["Ana"]
    assert script.each("level") == [10, 1, 1]


def test_the_dead_lose_levels_but_gain_none():
    script = game().do("level", player="Ana", by=8).do("die", player="Ana").do("level", player="Ana", by=1, wins=True)
    assert script.do("level", player="Ana", by=-1).do("sell", gold=1000).each("level") == [8, 1, 1]


def test_gear_is_set_or_changed_and_can_be_negative():
    script = game().do("gear", player="Ana", value=3).do("gear", player="Ana", by=-7)
    assert (script.each("gear")[0], script.each("strength")[0]) == (-4, -3)
    script.refuses("one of", "gear", player="Ana").refuses("one of", "gear", player="Ana", value=1, by=1)


@pytest.mark.parametrize(
    ("move", "field", "card", "kinds"),
    [
        ("class", "classes", "super", ["thief", "wizard", "cleric"]),
        ("race", "races", "half_breed", ["elf", "dwarf", "halfling"]),
    ],
)
def test_two_classes_or_races_take_their_card_every_time(move, field, card, kinds):
    script = game().do(move, player="Ana", **{field: kinds[:2], card: True})
    assert script.each(field)[0] == kinds[:2]
    script.refuses("second", move, player="Ana", **{field: kinds[:2]})
    script.refuses("twice", move, player="Ana", **{field: kinds[:1] * 2, card: True})
    script.refuses("more than two", move, player="Ana", **{field: kinds, card: True})
    script.refuses("has no", move, player="Ana", **{field: ["cultist"]})
    assert not script.do(move, player="Ana", **{field: []}).each(card)[0]


def test_curses_are_kept_until_lifted():
    script = game().do("curse", player="Ben", name="Hiccups").do("curse", player="Ben", name="Hiccups")
    assert script.do("lift", player="Ben", name="hiccups").each("curses") == [[], ["Hiccups"], []]
    script.refuses("no curse", "lift", player="Ana", name="Hiccups")


def test_a_sale_gives_no_change_and_never_the_last_level():
    script = game().refuses("1,000", "sell", gold=999).do("sell", gold=1300).do("sell", gold=2700)
    assert script.each("level") == [4, 1, 1]
    script.refuses("cannot be bought", "sell", gold=6000).do("sell", gold=5999)
    fighting().refuses("in a fight", "sell", gold=1000).refuses("in a fight", "end-turn")


def test_death_takes_the_gear_and_names_the_looters():
    script = (
        game(("Ana", "Ben", "Cy", "Di")).do("level", player="Cy", by=2).do("class", player="Ana", classes=["thief"])
    )
    script.do("item", player="Ana", bonus=2).do("gear", player="Ana", by=1).do("die", player="Ana")
    assert (script.each("gear")[0], script.each("classes")[0], script.each("items")[0]) == (0, ["thief"], [])
    assert script.view()["looting"] == [["Cy"], ["Ben", "Di"]]
    assert "Cy, then Ben and Di (roll for it)" in script.news[1]
    script.refuses("already dead", "die", player="Ana").refuses("is dead", "fight", level=1, treasures=1)


def test_the_dead_return_with_the_next_turn_and_draw_on_their_own():
    script = game().do("die", player="Cy").do("end-turn")
    assert (script.each("dead"), script.news) == ([False] * 3, ["Ben's turn", "Cy is back from the dead."])
    assert script.do("end-turn").news == ["Cy's turn", "Cy, draw 4 Door and 4 Treasure cards."]


def test_charity_goes_to_the_lowest_of_the_living():
    script = game()
    assert script.view()["charity"] == {"limit": 5, "to": []}
    script.do("level", player="Ana", by=2).do("race", player="Ana", races=["dwarf"])
    assert script.view()["guide"][-1] == "Charity: cards beyond 6 go to Ben and Cy, split evenly."
    assert script.do("level", player="Ben", by=1).do("die", player="Cy").view()["charity"]["to"] == ["Ben"]


def test_listening_at_the_door_changes_the_guide():
    first, second, _ = game(listen_at_the_door=True).view()["guide"]
    assert "face down" in first
    assert "Treasure" in second


def test_a_tie_loses_unless_a_warrior_is_in_it():
    fighting().do("gear", player="Ana", value=3).refuses("tie loses", "kill")
    script = fighting(2).do("class", player="Ben", classes=["warrior"]).do("help", player="Ben").do("kill")
    assert (script.view()["combat"], script.each("level")) == (None, [2, 1, 1])


def test_monsters_enhancers_and_one_shots_add_up():
    script = fighting(6).do("gear", player="Ana", value=8).do("enhance", monster=1, by=10, treasures=2)
    script.do("monster", level=1, treasures=1).do("enhance", monster=2, by=-5, treasures=-2)
    script.do("boost", side="party", by=3)
    assert combat(script, "party", "monsters", "winning", "treasures") == (12, 12, False, 4)
    script.do("boost", side="monsters", by=1).do("remove", monster=1).refuses(
        "no monster 1", "enhance", monster=1, by=5
    )
    assert combat(script, "monsters", "treasures") == (-3, 0)
    script.do("monster", level=1, treasures=1).do("remove", monster=3).do("remove", monster=2)
    assert (script.view()["combat"], script.each("level")) == (None, [1, 1, 1])


def test_one_other_living_player_helps():
    script = fighting().do("die", player="Cy").refuses("dead", "help", player="Cy")
    script.refuses("other than", "help", player="Ana").refuses("Nobody is helping", "help", player=None)
    script.do("help", player="Ben").refuses("already", "help", player="Ben").do("bribe", treasures=1)
    assert combat(script.do("help", player=None), "party", "bribe") == (1, None)
    assert combat(script.do("help", player="Ben").do("die", player="Ben"), "helper") == (None,)
    assert script.do("die", player="Ana").view()["combat"] is None


def test_the_kill_pays_the_fighter_an_elf_and_the_bribe():
    script = fighting(0).do("monster", level=1, treasures=1, levels=2).do("race", player="Ben", races=["elf"])
    script.do("help", player="Ben").do("bribe", treasures=1, note="first pick").do("kill")
    assert script.each("level") == [4, 3, 1]
    assert script.news[-2:] == ["Ana, draw 3 Treasure cards face up.", "Pay Ben as agreed: 1 treasure and first pick."]


@pytest.mark.parametrize(
    ("shared", "ana", "elf", "winners"),
    [(False, 8, 0, ["Ana"]), (True, 8, 0, ["Ana", "Cy"]), (False, 8, 8, ["Ana", "Cy"]), (True, 1, 8, ["Cy"])],
)
def test_who_wins_with_a_kill(shared, ana, elf, winners):
    script = fighting(9, shared_victory=shared).do("level", player="Ana", by=ana).do("level", player="Cy", by=elf)
    script.do("race", player="Cy", races=["elf"]).do("help", player="Cy")
    assert combat(script, "would_win") == (winners,)
    assert script.do("kill").view()["winners"] == winners
    assert script.do("adjust", player="Ben", figure="gear", by=1).view()["winners"] == winners
    assert not script.do("adjust", player="Ana", figure="level", by=-1).view()["over"] or elf


def test_another_winning_level():
    script = game(winning_level=20).do("sell", gold=12000).do("level", player="Ana", by=30)
    assert (script.each("level")[0], script.each("can_win")) == (19, [True, False, False])
    assert script.do("fight", level=1, treasures=1, levels=2).do("kill").each("level")[0] == 20


def test_a_runner_rolls_for_each_monster_and_keeps_their_level_in_death():
    script = fighting(20).do("level", player="Ana", by=3).do("monster", level=1, treasures=1).do("run")
    script.refuses("Running has begun", "boost", side="party", by=30).refuses("Running has begun", "kill")
    script.do("roll", by="Ana", monster=2, value=5).refuses("already rolled", "roll", by="Ana", monster=2)
    script.do("roll", by="Ana", value=4).do("die", player="Ana").do("end-turn")
    assert (script.view()["escapes"], script.each("level")[0]) == ({"Ana": [True, False]}, 4)
    assert script.do("fight", level=1, treasures=1).view()["escapes"] == {}


def test_modifiers_and_an_elf_add_to_the_roll():
    script = fighting().do("monster", level=1, treasures=1).do("race", player="Ben", races=["elf"])
    script.do("help", player="Ben").refuses("Only the fighter", "run", modifiers={"Cy": 1}).do(
        "run", modifiers={"Ana": -1}
    )
    script.do("roll", by="Ben", value=4).do("roll", by="Ana", value=4, modifier=2).do("roll", by="Ana", value=5)
    assert script.do("roll", by="Ben", value=3).view()["escapes"] == {"Ana": [True, False], "Ben": [True, False]}


def test_a_runner_who_dies_rolls_no_more():
    script = fighting().do("help", player="Ben").do("run").do("die", player="Ana").refuses("nothing", "roll", by="Ana")
    assert script.do("roll", by="Ben", escaped=True).view()["escapes"] == {"Ana": [], "Ben": [True]}
    assert script.view()["combat"] is None
    fighting().do("run", modifiers={"Ana": -2}).refuses("no roll", "roll", by="Ana", escaped=True)


@pytest.mark.parametrize("seed", range(12))
def test_undo_buys_no_second_try_against_a_monster(seed):
    script = fighting(seed=bytes([seed])).do("monster", level=9, treasures=1).do("run")
    first, second = script.do("roll", by="Ana").do("roll", by="Ana").view()["escapes"]["Ana"]
    script.do("undo").do("undo").do("roll", by="Ana", monster=2).do("roll", by="Ana")
    assert script.view()["escapes"]["Ana"] == [second, first]
    script.do("undo").do("undo").do("undo").do("run", modifiers={"Ana": 3}).do("roll", by="Ana", modifier=-3)
    assert script.view()["escapes"]["Ana"] == [first]


def test_listed_items_add_up_and_only_warn():
    script = game().do("item", player="Ana", bonus=2, slot="two-hands", big=True, gold=700)
    script.do("item", player="Ana", name="Pike", bonus=3, slot="one-hand", big=True, only="elf", gold=400)
    assert (script.each("gear")[0], len(script.each("warnings")[0])) == (2, 3)
    script.do("race", player="Ana", races=["dwarf"]).do("equip", player="Ana", item=2, equipped=False)
    assert (script.each("gear")[0], script.each("warnings")[0]) == (2, [])
    assert script.do("gear", player="Ana", value=6).do("sell", items=[1, 2]).each("strength")[0] == 2 + 4


@pytest.mark.parametrize("slot", ["headgear", "armour", "footgear"])
def test_one_of_each_is_worn(slot):
    assert "limit is 1" in game().do("item", player="Cy", slot=slot).do("item", player="Cy", slot=slot).news[-1]


@pytest.mark.parametrize(
    ("move", "fields", "word"),
    [
        ("equip", {"equipped": False}, "swapped"),
        ("lose-item", {"sold": True}, "sold"),
        ("give-item", {"to": "Cy"}, "traded"),
    ],
)
def test_items_that_move_in_a_fight_bring_a_warning(move, fields, word):
    script = game().do("item", player="Ana", bonus=2).do("fight", level=1, treasures=1)
    assert word in script.do(move, player="Ana", item=1, **fields).news[-1]
    assert script.each("gear") == [0, 0, 0]


def test_adjusting_takes_each_figure_and_rechecks_the_end():
    script = game().do("adjust", player="Ben", figure="strength", by=-3).do("adjust", player="Ben", figure="gear", by=1)
    script.refuses("below 1", "adjust", player="Ben", figure="level", by=-1)
    script.refuses("above 10", "adjust", player="Ben", figure="level", by=10)
    assert script.do("adjust", player="Ben", figure="level", by=9).view()["winners"] == ["Ben"]
    assert script.do("adjust", player="Ben", figure="level", by=-1).each("strength") == [1, 7, 1]


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(
    ("move", "player", "turn"), [("put-out", "Ana", "Ben"), ("give-turn", "Cy", "Cy"), ("put-out", "Ben", "Ana")]
)
def test_no_correction_leaves_a_fight_stuck(running, move, player, turn):
    script = fighting().do("help", player="Ben").refuses("between rounds", "leave", player="Cy")
    (script.do("run") if running else script).do(move, player=player)
    if turn == "Ana":
        (script if running else script.do("run")).do("roll", by="Ana")
    assert (script.view()["combat"], script.view()["turn"]) == (None, turn)


def test_players_come_and_go():
    script = game().do("join", player="Di").do("leave", player="Ana").refuses("has left", "level", player="Ana", by=1)
    assert script.do("put-out", player="Ben").do("put-out", player="Cy").view()["winners"] == ["Di"]
    assert not script.do("bring-back", player="Cy").view()["over"]
