"""The cards that bend a fight, items for one class, and expansions."""

import json
from contextlib import suppress

import pytest

from companion.engine.chance import Chanced
from companion.engine.errors import Refusal
from companion.engine.play import play, read_move, restore
from tests.contract.bots import random_move
from tests.contract.test_contract import runs
from tests.games.munchkin.test_munchkin_rules import combat, fighting, game
from tests.scripts import Script

NINE = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy")


def two_monsters(**options):
    return fighting(12, 3, **options).do("monster", level=2, treasures=1)


def caught():
    return fighting().do("run").do("roll", by="Ana", value=2)


def test_a_slain_monster_leaves_the_sum_and_pays_when_the_fight_is_won():
    script = two_monsters().do("enhance", monster=1, by=5, treasures=1).do("remove", monster=1, slain=True)
    assert combat(script, "party", "monsters", "winning", "treasures") == (1, 2, False, 5)
    assert script.each("level") == [1, 1, 1]
    script.refuses("no monster 1", "remove", monster=1, slain=True)
    script.do("race", player="Ben", races=["elf"]).do("level", player="Ana", by=1).do("help", player="Ben").do("kill")
    assert (script.each("level"), script.news[-1]) == ([4, 3, 1], "Ana, draw 5 Treasure cards face up.")


def test_a_slain_monsters_level_can_win():
    script = two_monsters().do("level", player="Ana", by=7).do("remove", monster=1, slain=True)
    assert combat(script, "would_win") == (["Ana"],)
    assert script.do("kill").view()["winners"] == ["Ana"]


def test_slaying_the_last_monster_is_a_kill_however_weak_the_party():
    script = fighting(20, shared_victory=True).do("boost", side="monsters", by=50).do("help", player="Cy")
    assert script.do("remove", monster=1, slain=True).news[-1] == "Ana, draw 2 Treasure cards face up."
    assert (script.view()["combat"], script.each("level")) == (None, [2, 1, 1])
    script.do("undo").do("level", player="Ana", by=8)
    assert script.do("remove", monster=1, slain=True).view()["winners"] == ["Ana", "Cy"]


def test_a_slain_monster_pays_nothing_unless_the_fight_is_won():
    script = two_monsters().do("remove", monster=1, slain=True).do("run").do("roll", by="Ana", value=6)
    assert (script.view()["combat"], script.view()["escapes"], script.each("level")) == (None, {"Ana": [True]}, [1] * 3)
    script.do("undo").do("undo").do("remove", monster=2)
    assert (script.view()["combat"], script.each("level")) == (None, [1, 1, 1])
    assert "draw" not in " ".join(script.news)


@pytest.mark.parametrize(
    ("move", "fields", "level", "drawn"),
    [("kill", {}, 2, 4), ("remove", {"monster": 2}, 1, 3), ("remove", {"monster": 2, "leaves_treasure": True}, 1, 4)],
)
def test_treasure_left_behind_is_drawn_once_no_monster_is_left(move, fields, level, drawn):
    script = two_monsters().do("gear", player="Ana", by=5).do("remove", monster=1, leaves_treasure=True)
    assert combat(script, "monsters", "treasures") == (2, 4)
    assert script.do(move, **fields).news[-1] == f"Ana, draw {drawn} Treasure cards face down."
    assert (script.view()["combat"], script.each("level")[0]) == (None, level)


def test_a_monster_is_slain_or_leaves_its_treasure_but_not_both():
    fighting().refuses("not both", "remove", monster=1, slain=True, leaves_treasure=True)


def test_while_running_only_a_plain_removal_is_allowed_and_nobody_rolls_for_that_monster():
    script = two_monsters().do("help", player="Ben").do("run").do("roll", by="Ana", value=1)
    for move, fields in (
        ("remove", {"monster": 1, "slain": True}),
        ("remove", {"monster": 1, "leaves_treasure": True}),
        ("hand-over", {"player": "Cy"}),
    ):
        script.refuses("Running has begun", move, **fields)
    script.do("remove", monster=1).refuses("no monster 1", "roll", by="Ben", monster=1)
    script.refuses("no failed roll", "reroll", by="Ana").do("roll", by="Ben", value=6).do("remove", monster=2)
    assert (script.view()["combat"], script.view()["escapes"]) == (None, {"Ana": [False], "Ben": [True]})


def test_a_sure_escape_is_from_one_monster_whatever_the_modifiers():
    script = two_monsters().refuses("not running", "escape", by="Ana").do("run", modifiers={"Ana": -9})
    script.refuses("not running", "escape", by="Ben").do("escape", by="Ana", monster=2)
    assert combat(script, "runners")[0]["Ana"]["chased_by"] == [1]
    script.refuses("already rolled", "escape", by="Ana", monster=2).do("escape", by="Ana")
    assert (script.view()["combat"], script.view()["escapes"]) == (None, {"Ana": [True, True]})


def test_a_second_roll_replaces_a_failed_one_and_keeps_the_runs_modifiers():
    script = fighting().do("run", modifiers={"Ana": 1}).refuses("no failed roll", "reroll", by="Ana")
    script.do("roll", by="Ana", value=2).refuses("no failed roll", "reroll", by="Ben").do("reroll", by="Ana")
    assert (script.view()["escapes"], script.view()["caught"]) == ({"Ana": []}, [])
    script.refuses("no failed roll", "reroll", by="Ana").refuses("in a fight", "end-turn").do("roll", by="Ana", value=4)
    assert (script.view()["combat"], script.view()["escapes"]) == (None, {"Ana": [True]})
    script.refuses("no failed roll", "reroll", by="Ana")


def test_only_the_last_roll_can_be_taken_back_and_the_fresh_one_is_for_the_same_monster():
    script = two_monsters().do("run").do("roll", by="Ana", monster=2, value=1).do("reroll", by="Ana")
    assert script.do("roll", by="Ana", value=1).news[0].startswith("Ana is caught by monster 2")
    script.do("roll", by="Ana", value=6).refuses("no failed roll", "reroll", by="Ana")
    script.do("undo").do("escape", by="Ana").do("reroll", by="Ana")
    assert script.view()["escapes"] == {"Ana": [True]}


def test_a_second_roll_is_for_the_living_until_the_next_fight_or_the_end_of_the_turn():
    caught().do("die", player="Ana").refuses("is dead", "reroll", by="Ana")
    caught().do("end-turn").refuses("no failed roll", "reroll", by="Ana")
    caught().do("fight", level=0, treasures=0).do("kill").refuses("no failed roll", "reroll", by="Ana")
    assert caught().do("level", player="Ana", by=1).do("reroll", by="Ana").view()["combat"]


def test_no_draw_is_used_twice_and_undo_buys_no_third_try():
    script = two_monsters().do("run", modifiers={"Ana": -9})

    def roll():
        draw = play(script.game, read_move(script.game, {"do": "roll", "by": "Ana"}), script.seeds).events[0]
        assert isinstance(draw, Chanced)
        script.do("roll", by="Ana")
        return draw.label

    labels = [roll()]
    for _ in range(2):
        script.do("reroll", by="Ana")
        labels.append(roll())
    script.do("undo").do("undo").do("reroll", by="Ana")
    assert roll() == labels[-1]
    script.do("remove", monster=1)
    assert len({*labels, roll()}) == 4


def test_a_fight_is_handed_over_with_its_cards_but_not_its_helper_or_the_turn():
    script = fighting().do("level", player="Cy", by=5).do("help", player="Ben").do("bribe", treasures=1)
    script.do("boost", side="party", by=2).do("enhance", monster=1, by=1).do("hand-over", player="Cy")
    assert combat(script, "fighter", "helper", "bribe", "party", "monsters") == ("Cy", None, None, 8, 5)
    script.refuses("Cy is in a fight", "end-turn").refuses("already the fighter", "hand-over", player="Cy")
    script.do("die", player="Ana").refuses("is dead", "hand-over", player="Ana").do("kill")
    assert (script.view()["turn"], script.each("level")) == ("Ana", [1, 1, 7])
    assert script.do("undo").do("die", player="Cy").view()["combat"] is None


def test_one_card_changes_several_levels_once_each_and_they_can_win_together():
    script = game().do("level", players=["Ben", "Ana", "Ben"], by=4).do("level", players=["Ana", "Ben"], by=9)
    assert (script.do("undo").each("level"), script.do("redo").each("level")) == ([5, 5, 1], [9, 9, 1])
    script.refuses("not both", "level", player="Ana", players=["Ben"], by=1).refuses("needs", "level", by=1)
    script.refuses("at least 1", "level", players=[], by=1)
    assert script.do("level", players=["Ana", "Ben", "Cy"], by=1, wins=True).view()["winners"] == ["Ana", "Ben"]


def test_an_item_for_one_class_counts_only_while_its_owner_is_of_it():
    script = Script("munchkin-cthulhu").do("class", player="Ana", classes=["professor"])
    script.do("item", player="Ana", name="Chalk", bonus=3, only="professor").do("fight", level=3, treasures=1)
    assert combat(script, "party", "winning") == (4, True)
    assert combat(script.do("class", player="Ana", classes=[]), "party", "winning") == (1, False)
    assert script.news[-1] == "Ana, check your cards: Chalk is Professor only, so it adds nothing."


def test_a_cheat_makes_an_item_count_and_does_not_go_with_it():
    script = (
        game().do("item", player="Ana", bonus=3, only="elf", cheat=True).do("item", player="Ana", bonus=1, only="thief")
    )
    assert script.each("gear")[0] == 3
    assert (script.do("cheat", player="Ana", item=2).each("gear")[0], script.each("warnings")[0]) == (4, [])
    script.do("cheat", player="Ana", item=2, cheat=False).do("give-item", player="Ana", item=1, to="Ben")
    assert script.do("equip", player="Ben", item=1).each("gear") == [0, 0, 0]
    assert script.do("race", player="Ben", races=["elf"]).each("gear") == [0, 3, 0]


def test_an_item_for_one_sex_only_warns():
    script = game().do("item", player="Ana", name="Veil", bonus=2, only="female")
    assert (script.each("gear")[0], script.each("warnings")[0]) == (2, ["Veil is Female only"])


def test_an_item_saved_when_every_item_counted_still_does():
    script = game().do("item", player="Ana", name="Bow", bonus=4, only="elf")
    state = json.loads(script.game.model_dump_json())
    (item,) = state["players"]["p1"]["items"]
    del item["cheat"]
    ana = restore(type(script.game), json.dumps(state), 1).view("table")["players"]["Ana"]
    assert (ana["gear"], ana["items"], ana["warnings"]) == (4, [item], ["Bow is Elf only"])


@pytest.mark.parametrize("game_id", ["munchkin", "munchkin-cthulhu"])
def test_expansions_seat_two_to_eight(game_id):
    for count, expansions, reason in (
        (2, False, "least 3"),
        (7, False, "most 6"),
        (1, True, "least 2"),
        (9, True, "most 8"),
    ):
        with pytest.raises(Refusal, match=reason):
            Script(game_id, NINE[:count], expansions=expansions)
    Script(game_id, NINE[:6]).refuses("most 6", "join", player="Gus")
    Script(game_id, NINE[:7], expansions=True).do("join", player="Hal").refuses("most 8", "join", player="Ivy")
    assert Script(game_id, NINE[:2], expansions=True).do("end-turn").view()["turn"] == "Ben"


@pytest.mark.parametrize("game_id", ["munchkin", "munchkin-cthulhu"])
def test_expansions_take_classes_and_races_by_any_name(game_id):
    script = Script(game_id, expansions=True).do("race", player="Ana", races=["orc"])
    script.do("race", player="Ben", races=[" ORC"]).do("class", player="Cy", classes=["Warrior", "Bard"], super=True)
    assert (script.each("races"), script.each("classes")[2]) == ([["orc"], ["orc"], []], ["warrior", "Bard"])
    script.refuses("twice", "class", player="Ana", classes=["Ranger", "ranger"], super=True)
    script.refuses("empty", "class", player="Ana", classes=[" "]).refuses(
        "at most 60", "race", player="Ana", races=["x" * 61]
    )
    assert script.do("item", player="Ana", bonus=2, only="gnome").each("gear")[0] == 0
    assert script.do("race", player="Ana", races=["Gnome"]).each("gear")[0] == 2


def test_a_name_from_an_expansion_brings_no_ability():
    script = Script("munchkin-cthulhu", expansions=True).do("class", player="Ana", classes=["elf", "dwarf"], super=True)
    script.do("race", player="Ana", races=["warrior", "cultist"], half_breed=True).do("fight", level=1, treasures=1)
    assert (script.view()["charity"]["limit"], script.view()["cult"]["cultists"]) == (5, [])
    script.refuses("tie loses", "kill").do("run")
    assert combat(script, "runners")[0]["Ana"]["needs"] == 5


def test_the_contract_suites_bots_play_every_one_of_these_cards():
    unplayed = {"slain", "leaves_treasure", "hand-over", "escape", "reroll", "players", "cheat"}
    for run, rng in runs("munchkin", 30):
        while unplayed and not run.game.over:
            move = random_move(run.game, rng)[3]
            with suppress(Refusal):
                run.make(move)
                unplayed -= {move["do"], *move}
    assert not unplayed
