"""The cult and the goths."""

from tests.scripts import Script

FOUR = ("Ana", "Ben", "Cy", "Di")


def game(players=FOUR[:3], **options):
    return Script("munchkin-cthulhu", players, **options)


def test_the_other_sets_classes_and_races_take_the_mixed_option():
    game().refuses("no races", "race", player="Ana", races=["elf"]).refuses(
        "no class", "class", player="Ana", classes=["thief"]
    )
    game(mixed=True).do("race", player="Ana", races=["elf"]).do(
        "class", player="Ana", classes=["thief", "professor"], super=True
    )


def test_conversion_replaces_a_class_or_the_second_one():
    script = game((*FOUR, "Eli")).do("class", player="Ana", classes=["professor"])
    script.do("class", player="Ben", classes=["professor", "investigator"], super=True)
    script.do("class", player="Cy", classes=["cultist", "professor"], super=True).do("cultists", players=FOUR[:3])
    assert script.each("classes")[:3] == [["cultist"], ["professor", "cultist"], ["cultist", "professor"]]


def test_only_a_card_cures_and_never_the_only_cultist():
    script = game(FOUR).do("cultists", players=["Ben"]).refuses("by choice", "class", player="Ben", classes=[])
    script.refuses("only Cultist", "cure", player="Ben").refuses("not a Cultist", "cure", player="Ana")
    assert script.do("cultists", players=["Ana"]).do("cure", player="Ben").view()["cult"]["cultists"] == ["Ana"]
    assert script.do("divine-intervention").each("classes") == [[]] * 4


def test_the_last_sane_player_gains_a_level_each_time_it_comes_to_that():
    script = game().do("cultists", players=["Ana"]).do("class", player="Ben", classes=["cultist"])
    assert script.do("cultists", players=["Ana"]).do("end-turn").each("level") == [1, 1, 2]
    assert script.do("cure", player="Ana").do("cultists", players=["Ana"]).each("level") == [1, 1, 3]


def test_the_last_sane_player_can_win_by_it():
    assert game().do("level", player="Cy", by=8).do("cultists", players=["Ana", "Ben"]).view()["winners"] == ["Cy"]


def test_the_dead_get_that_level_on_coming_back_if_still_the_only_one():
    script = game().do("die", player="Cy").do("cultists", players=["Ana", "Ben"])
    assert (script.each("level")[2], script.view()["cult"]["owed"]) == (1, "Cy")
    assert script.do("end-turn").do("end-turn").each("level")[2] == 2
    assert script.do("undo").do("undo").do("cure", player="Ana").do("end-turn").each("level")[2] == 1


def test_when_all_are_cultists_the_highest_of_the_living_share_the_win():
    script = game().do("level", player="Ana", by=2).do("level", player="Cy", by=2).do("cultists", players=["Ana"])
    assert script.do("cultists", players=["Ben", "Cy"]).view()["winners"] == ["Ana", "Cy"]
    assert script.each("level") == [3, 1, 3]
    script.do("undo").do("die", player="Ana").do("die", player="Cy")
    assert script.do("cultists", players=["Ben", "Cy"]).view()["winners"] == ["Ben"]
    assert "the highest level among the living wins" in script.news[-1]
    script.do("undo").do("die", player="Ben")
    assert script.do("cultists", players=["Ben", "Cy"]).view()["winners"] == ["Ana", "Cy"]
    assert "Nobody is alive, so the highest level of all wins" in script.news[-1]


def test_each_cultist_in_a_fight_gains_for_every_other_dead_or_alive():
    script = game(FOUR, cultist_bonus=3).do("cultists", players=FOUR[:3]).do("die", player="Cy")
    could_help = script.do("fight", level=9, treasures=1).view()["combat"]["could_help"]
    assert could_help["Ben"] == {"adds": 7, "enough": True, "short_by": 0}
    assert (script.do("help", player="Ben").view()["combat"]["party"], script.each("strength")[0]) == (14, 1)


def test_a_player_who_leaves_is_not_counted():
    script = game(FOUR).do("cultists", players=["Ana", "Ben"]).do("leave", player="Di")
    assert script.each("level") == [1, 1, 2, 1]
    assert script.do("leave", player="Cy").view()["winners"] == ["Ana", "Ben"]


def test_the_walk_goes_left_from_whoever_played_the_goth_until_one_joins():
    script = game(FOUR).do("die", player="Di").do("fight", level=4, treasures=1).do("goth", monster=1, player="Cy")
    assert [script.view()["summoner"], script.do("no-goth").view()["summoner"]] == ["Cy", "Ana"]
    script.do("summon", level=2, treasures=1).refuses("No goth", "summon", level=2, treasures=1)
    script.refuses("summons once", "goth", monster=2, player="Ana")
    script.do("monster", level=1, treasures=1).do("goth", monster=3, player="Ben")
    assert script.do("no-goth").do("no-goth").do("no-goth").news == ["No goth joins."]
    assert script.view()["combat"]["monsters"] == 7


def test_the_walk_ends_with_the_fight():
    script = game().do("fight", level=0, treasures=1).do("goth", monster=1, player="Ana").do("kill")
    assert script.do("fight", level=1, treasures=1).view()["summoner"] is None
    script.do("goth", monster=1, player="Ana")
