"""Dealt cards, the ring and whispers: their rules, and what each viewer's view holds."""

import random
from contextlib import suppress

import pytest

from companion.engine.errors import Forbidden, Impossible, Refusal
from companion.engine.model import REFEREE, TABLE
from companion.engine.soundness import check_state
from tests.contract.bots import random_move
from tests.contract.terms.open_table import ROLES
from tests.scripts import Script

FIVE = ("Ana", "Ben", "Cy", "Di", "Eli")
LIFE = [{"name": "Life", "start": 3, "out_at_zero": True}]
AVALON = [
    {"name": "Merlin", "knows": ["assassin", "Minion", "Oberon"]},
    {"name": "Assassin", "knows": ["Assassin", "Minion"]},
    {"name": "Minion", "knows": ["Assassin", "Minion"]},
]


def table(players=FIVE, **options):
    return Script("open-table", players, **options)


def ring(players=FIVE, **options):
    return table(players, **options).do("deal", ring=True)


def seen(script, key, viewer=REFEREE):
    """By name, without the nulls."""
    return {name: held[key] for name, held in script.view(viewer)["players"].items() if held[key] is not None}


def hunter_of(script, name):
    return next(hunter for hunter, target in seen(script, "target").items() if target == name)


def is_one_ring(targets):
    walked = [next(iter(targets))]
    while targets[walked[-1]] != walked[0]:
        walked.append(targets[walked[-1]])
    return sorted(walked) == sorted(targets)


def test_each_player_still_in_gets_one_card_and_sees_only_that():
    script = table().do("put-out", player="Di").do("deal", cards=[{"name": "Spy", "count": 2}], rest="Guest")
    cards = seen(script, "card")
    assert sorted(cards.values()) == ["Guest", "Guest", "Spy", "Spy"] and "Di" not in cards
    for name in FIVE:
        assert seen(script, "card", name) == {own: card for own, card in cards.items() if own == name}
    assert seen(script, "card", TABLE) == {}


def test_a_holder_knows_who_holds_the_cards_it_names_but_not_which():
    script = table().do("deal", cards=AVALON, rest="Servant")
    holder = {card: name for name, card in seen(script, "card").items()}
    evil = [name for name in FIVE if name in (holder["Assassin"], holder["Minion"])]
    assert script.view(holder["Merlin"])["knows"] == evil
    assert script.view(holder["Minion"])["knows"] == [holder["Assassin"]]
    assert script.view(holder["Servant"])["knows"] == script.view()["knows"] == script.view(TABLE)["knows"] == []
    assert seen(script, "card", holder["Merlin"]) == {holder["Merlin"]: "Merlin"}
    script.do("put-out", player=holder["Assassin"]).do("stop")
    assert script.view(holder["Merlin"])["knows"] == evil


def test_the_rest_can_be_known_and_knows_what_a_listed_card_of_its_name_knows():
    script = table().do("deal", cards=[{"name": "Mason", "knows": ["Mason"]}], rest="mason")
    assert script.view("Cy")["knows"] == ["Ana", "Ben", "Di", "Eli"]
    script.do("deal", cards=[{"name": "King", "knows": ["Subject"]}], rest="Subject")
    assert sorted(len(script.view(name)["knows"]) for name in FIVE) == [0, 0, 0, 0, 4]


def test_spare_cards_stay_unseen_even_by_a_manager_and_after_the_end():
    pile = [f"Card {letter}" for letter in "ABCDEFGH"]
    script = table().do("deal", cards=[{"name": name} for name in pile], rest="Nobody")
    dealt = set(seen(script, "card").values())
    assert len(dealt) == 5 and dealt < set(pile)
    for _ in ("before the end", "after it"):
        shown = repr([script.view(), script.frame().board])
        assert {name for name in pile if name in shown} == dealt
        with suppress(Refusal):
            script.do("stop")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "nothing to deal"),
        ({"cards": [], "ring": False}, "nothing to deal"),
        ({"cards": [{"name": "Spy", "count": 4}]}, "only 4 cards for 5 players"),
        ({"ring": True, "rest": "Guest"}, "not both"),
        ({"cards": [{"name": "Spy", "count": 0}], "rest": "Guest"}, "count"),
        ({"cards": [{"name": " "}], "rest": "Guest"}, "cannot be empty"),
    ],
)
def test_a_deal_that_cannot_be_made_is_refused_and_the_last_one_stands(fields, reason):
    ring().refuses(reason, "deal", **fields)


def test_a_set_up_is_refused_with_an_empty_deal_but_not_with_one_that_waits_for_more_players():
    with pytest.raises(Refusal, match="nothing to deal"):
        table(deal={})
    script = table(FIVE[:2], deal={"ring": True}).refuses("three players", "deal", ring=True)
    assert seen(script, "target") == {}
    assert len(seen(script.do("join", player="Cy").do("deal", ring=True), "target")) == 3


def test_a_new_deal_of_either_kind_replaces_the_last():
    script = table().do("deal", **ROLES).do("show", player="Ana").do("put-out", player="Eli").do("deal", **ROLES)
    assert seen(script, "card", TABLE) == {} and list(seen(script, "card")) == list(FIVE[:4])
    script.do("deal", ring=True)
    assert seen(script, "card") == {} and not any(script.view(name)["knows"] for name in FIVE)
    script.do("deal", rest="Guest").refuses("No ring", "caught", player="Ana")
    assert seen(script, "target") == {}


def test_undo_buys_no_second_deal_but_dealing_again_is_a_fresh_shuffle():
    script = ring()
    first, later = seen(script, "target"), []
    assert seen(script.do("undo").do("whisper", to=["Ana"], text="Hm").do("deal", ring=True), "target") == first
    for _ in range(4):
        later.append(seen(script.do("deal", ring=True), "target"))
    assert any(targets != first for targets in later)


def test_a_shown_card_is_public_and_on_its_tile_even_for_a_player_who_is_out():
    script = table().do("deal", **ROLES).do("put-out", player="Ben").seat("Ben", "show", player="Ben")
    card = seen(script, "card")["Ben"]
    assert seen(script, "card", TABLE) == {"Ben": card} and script.news == [f"Ben shows a card: {card}"]
    for viewer in (REFEREE, TABLE, "Ana"):
        badges = [[badge.text for badge in tile.badges] for tile in script.frame(viewer).board.tiles]
        assert badges == [[], ["out", card], [], [], []]
    bare = table(counters=[]).do("deal", rest="Guest").do("show", player="Ben")
    assert [tile.figure for tile in bare.frame().board.tiles] == ["?", "Guest", "?", "?", "?"]
    script.refuses("shown already", "show", player="Ben")
    script.do("join", player="Flo").refuses("Flo has no card", "show", player="Flo")
    ring().refuses("Ana has no card", "show", player="Ana")


@pytest.mark.parametrize(
    "move",
    [
        {"do": "show", "player": "Ben"},
        {"do": "caught", "player": "Ben"},
        {"do": "deal", "ring": True},
        {"do": "whisper", "to": ["Ben"], "text": "Psst"},
    ],
)
def test_a_seat_makes_neither_anothers_move_nor_the_referees(move):
    with pytest.raises(Forbidden):
        ring().seat("Ana", move["do"], **{key: value for key, value in move.items() if key != "do"})


def test_the_hunter_gets_the_kill_and_the_target_until_one_is_left():
    script, kills = ring(turn_marker=True), dict.fromkeys(FIVE, 0)
    for name in FIVE[:3]:
        before, hunter = seen(script, "target"), hunter_of(script, name)
        script.seat(name, "caught", player=name).refuses("is out", "caught", player=name)
        kills[hunter] += 1
        inherited = before.pop(name)
        assert seen(script, "target") == before | {hunter: inherited}
        assert seen(script, "kills") == kills and seen(script, "kills", TABLE) == {}
        assert seen(script, "kills", hunter) == {hunter: kills[hunter]}
    assert script.view()["turn"] == "Di"
    script.do("caught", player="Di")
    kills["Eli"] += 1
    assert script.view()["winners"] == ["Eli"] and seen(script, "target", TABLE) == {}
    assert seen(script, "kills", TABLE) == seen(script, "kills", "Ana") == kills


def test_kills_are_public_once_cards_have_replaced_the_ring():
    script = ring().do("caught", player="Ana").do("deal", ring=True)
    assert seen(script, "kills", TABLE) == {}
    assert sum(seen(script.do("deal", rest="Guest"), "kills", TABLE).values()) == 1


@pytest.mark.parametrize("way", [{"do": "put-out"}, {"do": "leave"}, {"do": "count", "by": -3}])
def test_whoever_leaves_in_another_way_is_skipped_with_no_kill_and_returns_to_their_place(way):
    script = ring(counters=LIFE)
    before, hunter = seen(script, "target"), hunter_of(script, "Cy")
    script.make({**way, "player": "Cy"})
    assert seen(script, "target") == {name: before[name] for name in before if name != "Cy"} | {hunter: before["Cy"]}
    assert not any(script.each("kills")) and "check your target" in script.news[-1]
    assert seen(script.do("bring-back", player="Cy"), "target") == before and "check your target" in script.news[-1]


def test_a_catch_that_was_a_mistake_leaves_the_ring_as_it_was_even_after_the_end():
    script = ring(FIVE[:3])
    before = script.view()
    script.do("caught", player="Ana").do("caught", player="Ben")
    script.do("bring-back", player="Ben", mistake=True).do("bring-back", player="Ana", mistake=True)
    assert script.view() == before and list(seen(script, "target", "Cy")) == ["Cy"]


@pytest.mark.parametrize("comes", [{"do": "join", "player": "Flo"}, {"do": "bring-back", "player": "Eli"}])
def test_a_latecomer_and_someone_who_missed_the_deal_come_between_two_players(comes):
    script = table().do("put-out", player="Eli").do("deal", ring=True).do("caught", player="Ana")
    before, name = seen(script, "target"), comes["player"]
    script.make(comes)
    hunter = hunter_of(script, name)
    assert seen(script, "target") == before | {hunter: name, name: before[hunter]}
    assert hunter_of(script.do("undo").do("join", player="Gus", after="Ben"), "Gus") == hunter


def test_without_a_manager_the_referee_sees_nothing_until_the_end_shows_everyone_everything():
    for deal, key in ((ROLES, "card"), ({"ring": True}, "target")):
        script = table(managerless=True).do("deal", **deal)
        everyones = {name: seen(script, key, name)[name] for name in FIVE}
        assert script.view() == script.view(TABLE) and seen(script, key) == {} and not script.frame().board.secrets
        script.do("stop")
        assert seen(script, key) == seen(script, key, TABLE) == seen(script, key, "Ben") == everyones


def test_a_hearer_keeps_the_last_twenty_whispers_and_the_end_gives_them_to_nobody_else():
    script = table().do("whisper", to=["Cy", "cy"], text="  For   Cy ")
    for number in range(22):
        script.do("whisper", to=["Ben", "Ana"], text=str(number))
    script.refuses("at least one", "whisper", to=[], text="Hm").refuses("1 to 200", "whisper", to=["Ben"], text=" ")
    expected = {"Ben": [*map(str, range(2, 22))], "Cy": ["For Cy"], "Di": [], REFEREE: [], TABLE: []}
    assert {viewer: script.view(viewer)["whispers"] for viewer in expected} == expected
    script.do("deal", ring=True).do("stop")
    assert {viewer: script.view(viewer)["whispers"] for viewer in expected} == expected


def test_a_card_says_what_its_holder_knows_and_whether_the_last_whisper_was_theirs():
    script = table(FIVE[:3]).do("deal", cards=[{"name": "Spy", "count": 3, "knows": ["Spy"]}])
    script.do("whisper", to=["Ana"], text="Lie low.").do("whisper", to=["Ben"], text="Strike.")
    ana, ben = (script.frame(name).board.card for name in ("Ana", "Ben"))
    assert (ana.title, ana.edition) == ("Spy", ben.edition)
    assert ana.notes == [
        "Ben and Cy each have the card Spy.",
        "The last whisper was not for you.",
        "Earlier, to you: “Lie low.”",
    ]
    assert ben.notes[1:] == ["The last whisper is for you: “Strike.”"]
    assert script.frame().board.secrets == ["Spy: Ana, Ben and Cy"]


def test_a_phone_confirms_being_caught_and_showing_its_card():
    assert ring(counters=[]).taps("Ana", "I was caught") == 2
    assert table(counters=[]).do("deal", **ROLES).taps("Ana", "Show my card") == 2


def test_a_rematch_keeps_the_deal_that_was_made_at_the_table():
    script = table().do("deal", **ROLES).do("stop")
    again = table(**script.game.carried_over())
    (offer,) = next(prompt for prompt in again.frame().prompts if prompt.key == "deal").answers
    again.make(offer.sends)
    assert seen(again, "card") == seen(script, "card")


def test_an_imported_state_with_a_broken_ring_is_found_out():
    for broken in (lambda order: [*order, order[0]], lambda order: order[1:]):
        game = ring().game
        check_state(game)
        game.secrets.ring = broken(game.secrets.ring)
        with pytest.raises(Impossible):
            check_state(game)


def test_the_ring_stays_closed_whoever_comes_and_goes():
    for seed in range(12):
        rng, script = random.Random(seed), ring(seed=bytes([seed + 1]), counters=LIFE)
        for turn in range(30):
            do = rng.choice(["caught", "caught", "put-out", "leave", "bring-back", "bring-back", "join", "undo"])
            player = rng.choice([*script.view()["players"], *[f"Late {turn}"] * 3 * (do == "join")])
            with suppress(Refusal):
                script.make({"do": do} if do == "undo" and turn else {"do": do, "player": player})
            view = script.view()
            if view["dealt"] and not view["over"]:
                targets = seen(script, "target")
                assert is_one_ring(targets)
                assert list(targets) == [name for name, held in view["players"].items() if not held["out"]]


def test_the_bots_of_the_contract_suite_make_every_move():
    rng, made = random.Random(0), set()
    for deal in (ROLES, None):
        script = table(deal=deal, counters=[])
        while not script.game.over and len(script._past) < 60:
            with suppress(Refusal):
                script.make(move := random_move(script.game, rng)[3])
                made.add(move["do"])
    assert made >= {"deal", "show", "caught", "whisper"}
