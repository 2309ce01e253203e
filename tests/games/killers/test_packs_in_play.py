import random
from collections import Counter

import pytest

from benchmarks.killers_balance import simulate
from companion.engine.errors import Malformed
from companion.games.killers.notation import parse, written
from companion.games.killers.pack import MOST_BUTTONS, starter_pack
from tests.games.killers.tables import Fight, doubles, fight


def deck(*effects):
    return {"events": [{"name": f"Card {n}", "text": "Boo.", "effects": each} for n, each in enumerate(effects)]}


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Deal 3 damage to a target, then heal self 1.", "damage target by 3; heal self by 1"),
        ("cure bleeding on self and maim the second target", "cure self of bleeding; maim second target"),
        (
            "draw a card; steal 2 from rivals; draw 2 weakest",
            "draw 1 card; steal 2 cards from rivals; draw 2 cards for weakest",
        ),
    ],
)
def test_the_notation_round_trips(typed, canonical):
    assert written(parse(typed)) == canonical
    assert parse(canonical) == parse(typed)


@pytest.mark.parametrize("typed", ["damage target", "damage 3", "heal self by 1,5", "maim target twice", "dance"])
def test_what_the_notation_cannot_say_is_refused(typed):
    with pytest.raises(Malformed):
        parse(typed)


@pytest.mark.parametrize(
    ("effects", "figure", "expected"),
    [
        ("damage others by 1", "health", [10, 11, 3, 1]),
        ("damage everyone by 1", "health", [9, 11, 3, 1]),
        ("damage weakest by 1; damage strongest by 9", "health", [10, 3, 4, 1]),
        ("steal 2 from rivals; draw 1", "events", [5, 0, 0, 0]),
        ("maim strongest; shield everyone", "blocking", [True, False, True, True]),
        ("bleed everyone; cure self", "bleeding", [False, True, True, True]),
    ],
)
def test_a_skill_with_no_target_to_choose_is_one_tap(effects, figure, expected):
    assert fight(effects).tap("Skill").all(figure) == expected


def test_rivals_leaves_out_your_own_other_killer():
    assert doubles().do("skill", killer="Axe", button="maim rivals").all("maimed") == [False] * 2 + [True] * 6


def test_a_skill_asks_only_for_its_targets_and_says_why_one_is_illegal():
    game = fight("damage target by 1; bleed second target").tap("Skill").tap("Never mind").tap("Skill").tap("Crow")
    assert [game.answer(name).refusal for name in ("Axe", "Crow")] == [
        "Axe must choose another killer.",
        "Crow has been chosen already.",
    ]
    game.refuses("still being played", "pass").tap("Doll")
    assert (game.killer("Crow")["health"], game.killer("Doll")["bleeding"], game.view()["turn"]) == (3, True, "Ben")


def test_the_only_rival_needs_no_choosing():
    game = fight("damage target by 1; damage second target by 5").do("put-out", player="Cy").do("put-out", player="Di")
    assert game.tap("Skill").all("health")[:2] == [10, 11]


def test_the_app_turns_up_a_card_which_undo_does_not_change():
    game = fight(pack=deck(*[f"damage target by {n}" for n in range(1, 12)])).tap("Event")
    drawn = game.view()["action"]
    assert (game.news, game.frame().board.panel.words) == ([f"Axe turns up {drawn['card']}"], "Boo.")
    assert game.refuses("must be played", "cancel").do("undo").tap("Event").view()["action"] == drawn
    game.tap("Brute")
    assert (game.killer("Brute")["health"], game.killer("Axe")["events"]) == (12 - parse(drawn["effects"])[0].amount, 0)


def test_a_card_in_plain_words_is_shown_and_entered_by_hand():
    game = fight(pack=deck("")).tap("Event")
    assert game.frame().prompts[0].hint == "Boo."
    assert game.tap("Damage", 1, "everyone").tap("That is all").all("events") == [0, 1, 1, 1]


def test_an_effect_entered_by_hand_becomes_a_button_and_part_of_the_tables_pack():
    game = fight().refuses("Give its effects", "event").refuses("Give its effects", "skill")
    game.tap("Event").tap("Damage", 2, "target").tap("Heal", 1, "self").tap("That is all").tap("Brute")
    game.tap("Event: damage target by 2; heal self by 1").tap("Axe").skill(("apply", "maimed", "Doll")).passes(3)
    assert game.all("health")[:2] == [8, 11]
    assert game.tap("Skill").tap("Axe").killer("Axe")["maimed"]
    kept = game.view()["own_pack"]
    assert (kept["buttons"], kept["killers"][2]["effects"]) == (["damage target by 2; heal self by 1"], "maim target")
    assert fight(pack=kept).answer("Event: damage target by 2; heal self by 1")


def test_the_buttons_are_bounded():
    game = fight()
    for amount in range(1, 20):
        game.do("event", effects=[{"heal": amount, "target": "Axe"}])
    assert len(game.game.buttons) == MOST_BUTTONS


def test_a_game_holds_its_pack_whole_and_its_copies_share_it():
    game = Fight().game
    assert game.model_dump()["options"]["pack"] == starter_pack().model_dump()
    assert game.copied().pack is game.pack
    assert fight().view()["pack"] is None


def test_the_app_resolves_the_whole_starter_pack_and_bots_finish_with_it():
    pack = starter_pack()
    assert len(pack.killers) >= 12 and len(pack.events) >= 24
    assert all(card.effects for card in (*pack.killers, *pack.events))
    for seed in range(10):
        rng = random.Random(seed)
        assert simulate(pack, rng.sample(pack.killers, 4), rng, Counter()).over


def test_a_card_stays_face_up_while_what_it_did_is_the_news():
    game = fight(pack=deck("damage target by 1")).tap("Event")
    assert game.view()["face_up"]["name"] == game.tap("Brute").view("table")["face_up"]["name"] == "Card 0"
    assert game.tap("Block").view()["face_up"] is None


def test_a_card_that_hits_a_crowd_counts_them():
    assert "6 killers take 1 damage." in doubles().do("skill", killer="Axe", button="damage rivals by 1").news


def test_a_rematch_has_the_typed_killers_but_never_trades_the_starter_pack_for_them():
    def typed(**options):
        game = Fight(**options).do("give-turn", player="Ana")
        return game.do("pick", killer="Axe", health=9, attack=4, block=1, effects="bleed target").game.carried_over()

    assert typed(real_cards=True)["pack"]["killers"][0]["effects"] == "bleed target"
    assert typed() == typed(pack=starter_pack().model_dump()) == {}
