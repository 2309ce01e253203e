"""Munchkin from the seats: one question each, signed cards, help that takes two, and what the room is shown."""

import random

import pytest

from companion.engine.errors import Forbidden
from companion.engine.play import play, read_move
from companion.engine.shows import show
from tests.contract.bots import random_game
from tests.scripts import Script, in_english

LOSING = {"do": "fight", "level": 4, "treasures": 1}


def fight(game="munchkin", **options):
    script = Script(game, **options).do("gear", player="Cy", by=4)
    script.make(LOSING)
    return script


def controls(script, name):
    """What a phone has in view."""
    prompts = script.frame(name).prompts
    assert sum(not prompt.aside for prompt in prompts) <= 1
    buttons = [answer.label for prompt in prompts if not prompt.aside for answer in prompt.answers]
    return [*buttons, *(prompt.question for prompt in prompts if prompt.aside)]


def moments(script, **move):
    played = play(script.game, read_move(script.game, move), script.seeds)
    return [(step.staging, in_english(step.headline)) for step in show(played.game, played.events).steps]


def test_in_a_fight_each_phone_has_one_decision():
    script = fight()
    assert controls(script, "Cy") == ["Offer to help: +5", "Boost Ana", "Boost monster", "Me: level 1, gear +4", "More"]
    assert controls(script, "Ana") == ["Ask for help", "Boost my side", "Run away", "Me: level 1, gear +0", "More"]


@pytest.mark.parametrize("game", ["munchkin", "munchkin-cthulhu"])
def test_no_phone_ever_has_two_questions_or_a_crowd_of_controls(game):
    script = Script(game, players_report=True)
    for _ in random_game(script, random.Random(game), moves=120):
        assert all(len(controls(script, name)) <= 6 for name in ("Ana", "Ben", "Cy"))


def test_a_quiet_turn_is_one_tap_on_a_phone_and_a_quiet_fight_four():
    script = Script("munchkin", players_report=True).do("gear", player="Ben", value=9)
    assert script.taps("Ana", "End turn") == 1
    assert script.taps("Ben", "Fight", 8, 2) + script.taps("Ben", "Kill") == 4
    assert script.each("level") == [1, 2, 1]


def test_a_seats_cards_carry_its_name_and_no_other():
    script = fight().seat("Ben", "boost", side="monsters", by=3)
    assert script.news == ["Ben gave the monster +3."]
    assert script.seat("Cy", "boost", side="party", by=2).news == ["Cy gave Ana +2."]
    assert script.seat("Ben", "enhance", monster=1, by=5).news == ["Ben gave the monster +5."]
    assert script.seat("Cy", "monster", level=2, treasures=1).news == ["Cy added a level 2 monster to the fight."]
    panel = script.do("boost", side="monsters", by=1).frame("table").board.panel
    assert [share.label for share in panel.right.shares] == [
        "#1 level 4",
        "#2 level 2 from Cy",
        "Ben gave +8",
        "cards +1",
    ]
    assert (panel.left.figure, panel.right.figure, panel.verdict) == (3, 15, "Ana needs 13 more")
    for move, fields in {"boost": {"side": "party", "by": 1}, "monster": {"level": 1, "treasures": 1}}.items():
        with pytest.raises(Forbidden, match="another player's"):
            script.seat("Ben", move, player="Cy", **fields)
    panel = script.do("remove", monster=1).frame("table").board.panel
    assert [share.label for share in panel.right.shares] == ["#2 level 2 from Cy", "Ben gave +3", "cards +1"]


def test_a_summoned_goth_is_signed_by_whoever_was_asked():
    script = fight("munchkin-cthulhu").do("goth", monster=1, player="Ben")
    assert controls(script, "Ben")[:2] == ["Yes", "No"] and script.frame("table").waiting.players == ["p2"]
    script.refuses("Ben is being asked", "summon", level=2, treasures=1, player="Cy")
    assert script.do("summon", level=2, treasures=1).news == ["Ben added a level 2 monster to the fight."]


def test_whoever_is_asked_helps_only_by_agreeing():
    script = fight()
    script.taps("Ana", "Ask for help", "Ben")
    assert (script.view()["combat"]["helper"], script.frame("table").waiting.words) == (None, "Will Ben help Ana?")
    script.taps("Ben", "No, I stay out")
    assert (script.news, script.view()["combat"]["asked"]) == (["Ben will not help Ana."], None)
    script.taps("Ana", "Ask for help", "Cy")
    with pytest.raises(Forbidden):
        script.seat("Ana", "offer-help", player="Cy")
    script.taps("Cy", "Yes, I help")
    assert (script.view()["combat"]["helper"], script.view()["combat"]["party"]) == ("Cy", 6)


def test_an_offer_counts_once_it_is_accepted_and_can_be_taken_back():
    script = fight()
    script.taps("Cy", "Offer to help: +5")
    script.taps("Ben", "Offer to help: +1")
    assert (script.view()["combat"]["offers"], script.view()["combat"]["party"]) == (["Ben", "Cy"], 1)
    script.taps("Ben", "Take my offer back")
    script.taps("Ana", "Accept Cy's help")
    assert (script.view()["combat"]["helper"], script.view()["combat"]["offers"]) == ("Cy", [])


@pytest.mark.parametrize("change", [{"do": "hand-over", "player": "Ben"}, {"do": "die", "player": "Cy"}, {"do": "run"}])
def test_an_offer_does_not_outlive_the_fight_that_it_was_made_for(change):
    script = fight().do("offer-help", player="Cy")
    script.make(change)
    assert script.view()["combat"]["offers"] == []


def test_the_released_help_move_drafts_nobody_from_a_seat_when_players_report():
    assert fight().seat("Ana", "help", player="Cy").view()["combat"]["helper"] == "Cy"
    assert fight(players_report=True).do("help", player="Cy").view()["combat"]["helper"] == "Cy"
    script = fight(players_report=True).seat("Ana", "help", player="Cy")
    assert (script.view()["combat"]["helper"], script.view()["combat"]["asked"]) == (None, "Cy")
    assert script.seat("Cy", "help", player="Cy").view()["combat"]["helper"] == "Cy"


def test_a_runner_reports_their_own_real_die_and_takes_the_bad_stuff():
    script = fight(players_report=True, real_chance=True).do("help", player="Ben").seat("Ana", "run")
    chase = script.frame("table").board.panel
    assert (chase.heading, chase.words) == ("Ana and Ben are running away", "Roll 5 or more to escape.")
    with pytest.raises(Forbidden):
        script.seat("Ben", "roll", by="Ana", escaped=False)
    script.taps("Ben", "Escaped")
    script.taps("Ana", "Caught")
    script.taps("Ana", "Lose gear", -2)
    script.taps("Ana", "End turn")
    assert (script.each("gear")[0], script.view()["turn"]) == (-2, "Ben")


@pytest.mark.parametrize("move", [{"move": "cultists", "players": ["Ben", "Cy"]}, {"move": "divine-intervention"}])
def test_a_card_for_several_cultists_is_the_turns_to_report(move):
    do, fields = move["move"], {key: value for key, value in move.items() if key != "move"}
    Script("munchkin-cthulhu", players_report=True).seat("Ana", do, **fields)
    for name, reporting in (("Ana", False), ("Ben", True)):
        with pytest.raises(Forbidden):
            Script("munchkin-cthulhu", players_report=reporting).seat(name, do, **fields)


def test_the_room_sees_sabotage_the_kill_and_the_capture():
    script = fight()
    assert moments(script, do="boost", side="monsters", by=3, player="Ben") == [("strike", "Ben gave the monster +3")]
    assert script.frame("table").board.panel.countdown is None
    assert script.do("help", player="Cy").frame("table").board.panel.countdown.seconds == 2.6
    assert moments(script, do="kill") == [("strike", "Ana and Cy kill the monster"), ("news", "Ana goes up to level 2")]
    assert moments(script.do("run"), do="roll", by="Cy", value=1) == [("strike", "Cy is caught!")]


def test_awards_and_places_come_from_what_happened():
    script = fight().seat("Ben", "boost", side="party", by=-1).seat("Ben", "boost", side="party", by=2)
    script.seat("Ben", "enhance", monster=1, by=1).do("help", player="Cy").seat("Cy", "boost", side="monsters", by=1)
    script.do("kill").do("fight", level=9, treasures=1).do("run").do("roll", by="Ana", value=6)
    game = script.do("stop", winners=["Ben"]).game
    feats = [{str(feat.title): count for feat, count in game.feats(player).items() if count} for player in game.players]
    assert feats == [{"Monster slayer": 1, "Escape artist": 1}, {"Saboteur": 2}, {"Best friend": 1}]
    assert game.rivals_below() == {"p1": 1, "p2": 2, "p3": 0}
