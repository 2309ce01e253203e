import pytest

from companion.engine.corrections import correction_prompts
from companion.engine.events import read_event
from companion.engine.frames import offered, questions
from tests.games.killers.tables import Fight, doubles, fight, rolled


def drafted(game):
    order = []
    while game.view()["picking"]:
        order.append(game.view()["picking"])
        game.do("pick", killer=game.view()["undrafted"][0]["name"])
    return order


def test_a_roll_off_the_draft_the_deal_and_a_second_roll_off():
    game = rolled(Fight().refuses("roll-off", "pass"), 2, 6, 6, 1).refuses("nothing to roll", "roll", by="Ana")
    rolled(game, 0, 3, 4, 0).do("pick", killer="granny knit").refuses("Cy has picked", "pick", killer="Granny Knit")
    game.refuses("no killer called", "pick", killer="Axe").refuses("needs its", "pick", killer="Axe", health=3)
    assert drafted(game) == ["Di", "Ana", "Ben"]
    assert (game.all("events"), game.view()["turn"]) == ([1] * 4, None)
    assert rolled(game, 1, 1, 1, 5).view()["turn"] == "Di"


@pytest.mark.parametrize(("snake", "second"), [(False, "Ben Cy Di Ana"), (True, "Ana Di Cy Ben")])
def test_double_trouble_drafts_twice(snake, second):
    game = rolled(Fight(double_trouble=True, snake_draft=snake), 1, 6, 1, 1)
    assert drafted(game) == f"Ben Cy Di Ana {second}".split()


def test_a_table_with_the_real_cards_types_its_killers_in_and_is_offered_them_as_a_pack():
    game = rolled(Fight(real_cards=True), 6, 1, 1, 1)
    assert game.view()["own_pack"] is None
    game.tap("Type a killer in", "Axe", 10, 4, 1, "Chop")
    typed = {"name": "Axe", "health": 10, "attack": 4, "block": 1, "skill": "Chop", "effects": ""}
    assert game.view()["own_pack"]["killers"] == [typed]
    again = rolled(Fight(pack=game.view()["own_pack"]), 6, 1, 1, 1).tap("Axe")
    assert (again.killer("Axe")["health"], again.view()["own_pack"]) == (10, None)


def test_corrections_during_the_set_up():
    game = Fight().do("put-out", player="Di").do("give-turn", player="Ben").do("join", player="Eli")
    game.refuses("once the fight|no killer", "adjust", player="Ana", figure="health", by=1)
    game.do("put-out", player="Ben").do("bring-back", player="Di").do("give-turn", player="Ana")
    assert drafted(game) == ["Ana", "Cy", "Eli", "Di"]


def test_a_player_who_is_put_out_comes_back_as_they_were_and_one_who_was_killed_with_1():
    game = fight().do("attack", target="Brute").do("put-out", player="Ben")
    assert (game.view()["turn"], game.killer("Brute")["health"], game.each("kills")) == ("Cy", 0, [0] * 4)
    game.do("attack", target="Doll").do("bring-back", player="Ben").do("bring-back", player="Di")
    assert (game.all("health"), game.all("events")) == ([10, 8, 4, 1], [1, 1, 2, 0])


def test_a_correction_that_reopens_the_game_passes_the_turn():
    game = fight().skill(*[("damage", 12, name) for name in ("Brute", "Crow", "Doll")])
    assert game.do("bring-back", player="Cy").view()["turn"] == "Cy"


def test_putting_out_the_last_rival_ends_the_game_before_anyone_bleeds():
    game = fight().skill(
        ("damage", 9, "Crow"), ("damage", 9, "Axe"), ("damage", 1, "Doll"), ("apply", "bleeding", "Doll")
    )
    assert game.do("put-out", player="Ana").do("leave", player="Ben").view()["winners"] == ["Di"]


def test_a_given_turn_starts_once():
    game = fight().skill(("apply", "bleeding", "Crow")).do("give-turn", player="Cy").do("give-turn", player="Cy")
    assert game.killer("Crow")["health"] == 3


def test_a_newcomer_picks_before_play_goes_on():
    game = fight().do("join", player="Eli").refuses("Eli picks", "pass")
    game.do("pick", killer="Elf", health=5, attack=1, block=1).passes(4)
    assert (game.view()["turn"], game.killer("Elf")["events"]) == ("Eli", 1)
    doubles().do("join", player="Eli").do("join", player="Flo").refuses("at most 6", "join", player="Gus")


def test_adjusting_health_kills_without_credit_and_can_name_a_killer():
    game = fight().do("adjust", player="Di", figure="health", by=-2)
    assert (game.each("out")[3], game.each("kills")) == (True, [0] * 4)
    game = doubles().do("adjust", player="Ana", killer="Axe II", figure="health", by=-5)
    game.refuses("dead", "adjust", player="Ana", killer="Axe II", figure="events", by=1)
    game.refuses("not Ben's", "adjust", player="Ben", killer="Axe", figure="health", by=1)
    assert game.do("adjust", player="Ana", killer="Axe II", figure="health", by=2).all("health")[:2] == [10, 2]


def test_a_correction_in_the_middle_of_a_skill():
    game = fight("damage target by 1; damage second target by 2").do("skill").do("target", target="Crow")
    game.refuses("between rounds", "leave", player="Di").do("put-out", player="Cy")
    assert game.view()["action"]["targets"] == []
    assert game.do("give-turn", player="Di").view()["action"] is None


def correct(game, player, label, *values):
    prompts = offered(game.game, [*correction_prompts(game.game), *questions(game.game)])
    [answer] = [a for prompt in prompts if prompt.owner == player for a in prompt.answers if str(a.label) == label]
    game.make(answer.filled(values))
    return game


def deaths(game):
    return [seated.deaths for seated in game.game.players.values()]


def test_a_correction_gives_and_ends_every_status():
    game = correct(correct(fight(), "p2", "Give a status", "bleeding"), "p2", "Give a charm", "Axe")
    game.do("status", player="Ben", status="maimed").do("status", player="Ben", status="blocking")
    statuses = ("bleeding", "maimed", "charmed_by", "blocking")
    assert [game.killer("Brute")[status] for status in statuses] == [True, True, "Axe", True]
    for status in ("bleeding", "maimed", "charmed", "blocking"):
        correct(game, "p2", f"Not {status}")
    assert not any(game.killer("Brute")[status] for status in statuses)
    assert (game.news, game.view()["turn"]) == (["Brute is no longer blocking."], "Ana")
    game.refuses("is not maimed", "status", player="Ben", status="maimed", holds=False)
    game.refuses("which other killer", "status", player="Ben", status="charmed", by="Brute")
    game.refuses("not Ben's", "status", player="Ben", killer="Axe", status="maimed")


def test_a_mistake_takes_back_the_deaths_that_put_a_player_out_and_no_earlier_one():
    both = doubles().skill(("damage", 9, "Doll"), ("damage", 9, "Doll II"), killer="Axe")
    apart = doubles().skill(("damage", 9, "Doll II"), killer="Axe").do("attack", killer="Brute", target="Doll")
    for game, kills in ((both, [0, 0, 0, 0]), (apart, [1, 0, 0, 0])):
        assert (correct(game, "p4", "It was a mistake").each("kills"), deaths(game)[3]) == (kills, sum(kills))
    assert (correct(apart, "p4", "Doll II never died").each("kills"), deaths(apart)) == ([0] * 4, [0] * 4)
    apart.refuses("Only the death", "adjust", player="Di", killer="Doll II", figure="health", by=1, mistake=True)


def test_an_effect_entered_once_is_not_kept_as_a_skill_that_says_more():
    game = Fight(real_cards=True).do("give-turn", player="Ana")
    game.tap("Type a killer in", "Medic", 10, 2, 1, "Heal 3, cure one status")
    for name in ("Brute", "Crow", "Doll"):
        game.do("pick", killer=name, health=5, attack=1, block=1)
    game.do("give-turn", player="Ana").tap("Skill").tap("Heal", 3, "self").tap("That is all")
    kept = game.view()["own_pack"]["killers"][0]
    assert (kept["skill"], kept["effects"]) == ("Heal 3, cure one status", "")
    assert game.passes(3).answer("The skill does something else")


def test_a_correction_to_a_named_killer_names_it_also_as_earlier_releases_stored_it():
    game = doubles().do("adjust", player="Ben", killer="Brute II", figure="events", by=-1)
    stored = {"kind": "correction.adjusted", "player": "p2", "figure": "Brute II, event cards", "by": -1}
    earlier = str(read_event(stored).line(game.game.names).text)
    assert game.news == ["The referee takes 1 off Brute II's event cards."]
    assert earlier == "The referee takes 1 off Ben's Brute II, event cards."
