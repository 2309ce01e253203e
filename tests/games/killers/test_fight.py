import pytest

from companion.engine.errors import Refusal
from tests.games.killers.tables import FOUR, Fight, card, doubles, fight


def test_a_block_softens_one_hit_only():
    game = fight().passes(1).do("block").do("attack", target="Brute").do("attack", target="Brute")
    assert (game.view()["turn"], game.killer("Brute")["health"], game.killer("Brute")["blocking"]) == ("Ana", 11, False)


def test_a_block_lapses_at_its_owners_turn():
    game = fight().do("block").passes(2)
    assert game.killer("Axe")["blocking"]
    assert not game.passes(1).killer("Axe")["blocking"]


def test_a_lasting_block_survives_only_a_hit_that_it_absorbs():
    game = fight(lasting_block=True).passes(1).do("block").do("attack", target="Brute").passes(1)
    assert game.killer("Brute")["blocking"]
    assert not game.skill(("damage", 4, "Brute"), ("damage", 1, "Brute")).killer("Brute")["blocking"]
    assert game.killer("Brute")["health"] == 10


def test_a_killer_steals_its_victims_cards_or_draws_one():
    game = fight().do("attack", target="Crow").passes(1)
    assert (game.view()["turn"], game.all("events")) == ("Di", [2, 1, 0, 1])
    assert (game.each("kills"), game.each("out")) == ([1, 0, 0, 0], [False, False, True, False])
    assert game.do("event", effects=[]).do("attack", target="Doll").all("events") == [3, 1, 0, 0]


def test_targets_are_living_killers_and_an_illegal_one_says_why():
    game = fight().do("attack", target="crow")
    game.refuses("Crow is dead", "attack", target="Crow").refuses("No killer", "attack", target="Ana")
    game.refuses("Crow is dead", "skill", effects=[{"heal": 1, "target": "Crow"}])
    game.refuses("not theirs", "block", killer="Axe")
    assert game.answer("Attack Brute").refusal == "Brute must attack another killer."
    assert (game.answer("Attack Crow").refusal, game.answer("Attack Crow").tile) == ("Crow is dead.", "p3")


@pytest.mark.parametrize("effect", [{}, {"damage": 0}, {"heal": -1}, {"damage": 1, "heal": 1}, {"apply": "sleepy"}])
def test_a_malformed_effect_is_refused(effect):
    fight().refuses("skill", "skill", effects=[{**effect, "target": "Doll"}])


def test_bleeding_goes_through_a_block_and_is_credited_to_the_inflictor():
    game = fight().skill(("apply", "bleeding", "Doll")).passes(2).do("block").passes(3)
    assert (game.view()["turn"], game.killer("Doll")["out"]) == ("Ana", True)
    assert (game.killer("Axe")["events"], game.each("kills")) == (2, [1, 0, 0, 0])


@pytest.mark.parametrize(("stacks", "health"), [(False, 3), (True, 2)])
def test_bleeding_stacks_only_by_house_rule_and_remembers_the_latest(stacks, health):
    game = fight(bleeding_stacks=stacks).skill(("apply", "bleeding", "Crow")).skill(("apply", "bleeding", "Crow"))
    assert (game.killer("Crow")["health"], game.killer("Crow")["bled_by"]) == (health, "Brute")
    assert game.skill(("cure", "bleeding", "Crow")).passes(3).killer("Crow")["health"] == health


def test_a_dead_inflictor_gets_no_credit():
    game = fight().skill(("apply", "bleeding", "Doll"), ("damage", 1, "Doll"), ("damage", 10, "Axe")).passes(2)
    assert (game.each("kills"), game.all("events"), game.view()["turn"]) == ([0] * 4, [0, 1, 1, 0], "Ben")


def test_a_maimed_killer_cannot_attack_or_block_for_one_turn():
    game = fight().skill(("apply", "maimed", "Brute")).refuses("maimed", "block")
    game.refuses("maimed", "attack", target="Axe")
    assert "Maimed" in game.frame().prompts[0].hint
    assert not game.skill().killer("Brute")["maimed"]


def test_maimed_in_its_own_turn_it_suffers_in_the_next():
    game = fight().skill(("apply", "maimed", "Axe")).passes(3).refuses("maimed", "block")
    assert game.skill(("apply", "maimed", "Axe")).killer("Axe")["maimed"]


def test_a_charm_stops_damage_to_the_charmer_but_not_a_status():
    game = fight().skill(("apply", "charmed", "Brute")).refuses("charmed", "attack", target="Axe")
    game.skill(("damage", 5, "Axe"), ("apply", "maimed", "Axe"))
    assert (game.killer("Axe")["health"], game.killer("Axe")["maimed"]) == (10, True)


def test_a_charm_ends_when_the_charmer_gets_damage_through():
    game = fight().skill(("apply", "charmed", "Brute"), ("apply", "bleeding", "Brute")).do("block").passes(2)
    assert game.skill(("damage", 3, "Brute")).killer("Brute")["charmed_by"] == "Axe"
    assert game.passes(3).do("attack", target="Brute").killer("Brute")["charmed_by"] is None


def test_a_new_charmer_replaces_the_old_and_its_death_ends_the_charm():
    game = fight().skill(("apply", "charmed", "Brute")).skill(("apply", "charmed", "Brute"))
    assert game.killer("Brute")["charmed_by"] == "Axe"
    assert game.skill(("apply", "charmed", "Brute")).killer("Brute")["charmed_by"] == "Crow"
    assert game.skill(("damage", 9, "Crow")).killer("Brute")["charmed_by"] is None


def test_the_last_two_are_never_charmed():
    game = fight().skill(("apply", "charmed", "Brute"), ("damage", 9, "Crow"), ("damage", 9, "Doll"))
    game.do("attack", target="Axe").skill(("apply", "charmed", "Brute"))
    assert (game.all("charmed_by"), game.killer("Axe")["health"], game.killer("Axe")["events"]) == ([None] * 4, 7, 3)


def test_everyone_draws_when_the_last_event_card_is_used():
    game = fight().do("event", effects=[]).do("event", effects=[]).do("event", effects=[])
    game.passes(1).refuses("no event card", "event", effects=[]).passes(3)
    assert game.do("event", effects=[{"heal": 5, "target": "Doll"}]).all("events") == [1] * 4
    assert game.killer("Doll")["health"] == 2


def test_deaths_are_judged_after_the_whole_action_and_healing_may_be_uncapped():
    assert fight().skill(("damage", 9, "Crow"), ("heal", 1, "Crow")).killer("Crow")["health"] == 1
    assert fight(no_healing_cap=True).skill(("heal", 5, "Doll")).killer("Doll")["health"] == 7


def test_the_last_ones_to_die_together_share_the_win():
    game = fight().do("attack", target="Doll").skill(*[("damage", 12, name) for name in ("Crow", "Brute", "Axe")])
    assert game.view()["winners"] == ["Ana", "Ben", "Cy"]
    assert game.do("adjust", player="Di", figure="kills", by=1).view()["winners"] == ["Ana", "Ben", "Cy"]


def test_in_double_trouble_the_move_names_its_killer_while_there_are_two():
    game = doubles().refuses("which killer", "pass").do("attack", killer="Axe II", target="Brute")
    game.skill(("damage", 9, "Crow"), killer="Brute").refuses("dead", "block", killer="Crow").do("block")
    assert (game.killer("Crow II")["blocking"], game.each("out")) == (True, [False] * 4)


def test_in_double_trouble_the_turn_belongs_to_both():
    both = [("apply", status, name) for status in ("bleeding", "maimed") for name in ("Brute", "Brute II")]
    game = doubles().skill(*both, killer="Axe").passes(1)
    assert (game.all("health")[2:4], game.all("maimed")[2:4]) == ([11, 4], [False, False])


def test_hitting_your_own_killer_is_confirmed_and_counts_as_a_kill():
    game = doubles().tap("Switch to Axe II")
    assert game.answer("Attack Axe").confirm and not game.answer("Attack Brute").confirm
    assert game.skill(("damage", 10, "Axe"), killer="Axe II").each("kills") == [1, 0, 0, 0]


def test_a_player_wins_when_only_their_killers_are_left():
    game = doubles()
    game.skill(*[("damage", 12, name) for name in list(game.view()["killers"])[2:]], killer="Axe")
    assert game.view()["winners"] == ["Ana"]


@pytest.mark.parametrize(
    ("reason", "players", "options"),
    [
        ("Ben needs 1 killer", FOUR, {"killers": {"Ana": [card("Axe")]}}),
        ("Two killers", FOUR, {"killers": {player: [card("Axe")] for player in FOUR}}),
        ("at most 6", "ABCDEFG", {"double_trouble": True}),
    ],
)
def test_a_bad_set_up_is_refused(reason, players, options):
    with pytest.raises(Refusal, match=reason):
        Fight(players, **options)
