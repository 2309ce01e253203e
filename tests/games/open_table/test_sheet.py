"""The score sheet, upper limits, and the endings with their ranks."""

import json
import random
from contextlib import suppress

import pytest

from companion.engine.errors import Forbidden, Impossible, Malformed, Refusal
from companion.engine.model import TABLE
from companion.engine.play import restore
from companion.engine.soundness import check_state
from companion.games.open_table.sheet.rules import MOST_ROUNDS
from tests.scripts import THREE, Script

LIFE = [{"name": "Life", "start": 3, "out_at_zero": True}]
POISON = [{"name": "Life", "start": 40, "out_at_zero": True}, {"name": "Poison", "out_at": 10}]
FIVE = ("Ana", "Ben", "Cy", "Di", "Eli")


def table(players=THREE, **options):
    return Script("open-table", players, **options)


def write(script, **values):
    for player, value in values.items():
        script.do("score", player=player, value=value)
    return script


def totals(script):
    return [next(iter(counters.values())) for counters in script.each("counters")]


def ending(script):
    view = script.view(TABLE)
    return view["result"], view["winners"], script.each("rank")


def test_a_mended_cell_changes_the_counter_by_the_difference():
    script = write(write(table(), Ana=37, Ben=-4), Ana=5).do("count", player="Ana", by=100)
    script.do("score", player="Ana", value=27, round=1).do("score", player="Ben", value=0, round=2)
    assert script.view()["sheet"] == [{"Ana": 27, "Ben": -4}, {"Ana": 5, "Ben": 0}]
    assert totals(script) == [132, -4, 0] and ending(script) == (None, [], [None] * 3)


def test_what_cannot_be_written_is_refused():
    script = write(table(), Ana=99_999, Cy=1).refuses("no score for round 1", "score", player="Ben", value=1, round=2)
    script.refuses("no further than 99,999", "score", player="Ana", value=1).do("put-out", player="Cy")
    script.refuses("Cy is out", "score", player="Cy", value=2, round=1)
    table(counters=[]).refuses("no counters", "score", player="Ana", value=1)
    with pytest.raises(Malformed):
        script.do("score", player="Ben", value=1, round=0)


def test_the_sheet_has_a_limit_and_can_still_be_mended_there():
    script = table(["Ana"], layout="sheet")
    script.game.players["p1"].cells = [0] * MOST_ROUNDS
    script.refuses("full at 999 rounds", "score", player="Ana", value=1).do("score", player="Ana", value=4, round=999)
    assert totals(script) == [4] and len(script.game.stored()) < 3000
    check_state(script.game)
    script.game.players["p1"].cells.append(0)
    with pytest.raises(Impossible, match="too long"):
        check_state(script.game)


def test_a_seat_writes_only_its_own_scores_and_cannot_finish_or_count_for_several():
    script = table().seat("Ana", "score", player="Ana", value=3).seat("Ana", "score", player="Ana", value=4, round=1)
    for do, fields in [("score", {"player": "Ben", "value": 1}), ("count", {"players": ["Ana"], "by": 1})]:
        with pytest.raises(Forbidden):
            script.seat("Ana", do, **fields)
    with pytest.raises(Forbidden):
        script.seat("Ana", "finish")


def test_the_limit_waits_for_the_latest_round():
    script = write(write(table(lowest_wins=True, ends_at=100), Ana=60, Ben=1, Cy=1), Ana=40, Ben=40)
    assert not script.view()["over"]
    assert ending(write(script, Cy=40)) == ("won", ["Ben", "Cy"], [3, 1, 1])
    assert not script.do("adjust", player="Ana", figure="Score", by=-1).view()["over"]
    assert ending(script.do("score", player="Ben", value=100, round=1)) == ("won", ["Cy"], [2, 3, 1])


def test_an_empty_sheet_has_no_complete_round():
    script = table(ends_at=10).do("count", player="Ana", by=10)
    assert not script.view()["over"] and write(script, Ana=0, Ben=0, Cy=0).view()["winners"] == ["Ana"]


def test_a_game_that_starts_above_its_limit_counts_down():
    script = write(
        table(THREE[:2], counters=[{"name": "Left", "start": 301}], ends_at=0, lowest_wins=True), Ana=-1, Ben=-1
    )
    assert not script.view()["over"] and write(script, Ana=-60, Ben=-300).view()["winners"] == ["Ben"]


@pytest.mark.parametrize("way", ["leave", "put-out"])
def test_a_round_is_complete_without_whoever_has_gone(way):
    script = write(table(ends_at=10), Ana=12, Ben=3).do(way, player="Cy")
    assert ending(script) == ("won", ["Ana"], [1, 2, 3])


def test_someone_who_reaches_the_limit_and_is_out_still_ends_the_game():
    script = write(table(counters=[{"name": "Score", "out_at": 50}], ends_at=50, lowest_wins=True), Ana=70, Ben=9)
    assert script.view()["sheet"] == [{"Ana": 70, "Ben": 9}] and totals(script) == [50, 9, 0]
    assert ending(write(script, Cy=4)) == ("won", ["Cy"], [3, 2, 1])


def test_a_latecomer_starts_in_round_one_and_can_catch_up():
    script = write(write(table(THREE[:2], ends_at=10), Ana=1, Ben=2), Ana=1, Ben=2).do("join", player="Cy", after="Ana")
    write(script, Ana=20, Cy=5).refuses("missed no round", "catch-up", player="Ben").do("catch-up", player="Cy")
    assert script.view()["sheet"] == [{"Ana": 1, "Cy": 5, "Ben": 2}, {"Ana": 1, "Cy": 0, "Ben": 2}, {"Ana": 20}]
    assert not write(script, Ben=0).view()["over"] and write(script, Cy=0).view()["winners"] == ["Ana"]


def test_a_leaver_keeps_their_column_and_goes_on_from_it():
    script = write(table(), Ana=1, Ben=2, Cy=3).do("leave", player="Cy")
    write(write(script, Ana=1, Ben=2).do("join", player="Cy"), Cy=7)
    assert script.view()["sheet"][1] == {"Ana": 1, "Ben": 2, "Cy": 7} and totals(script) == [2, 4, 10]


def test_an_upper_limit_works_as_zero_does():
    script = table(counters=POISON, turn_marker=True).do("count", player="Ana", counter="Poison", by=99_999)
    assert (script.each("counters")[0]["Poison"], script.each("out")[0], script.view()["turn"]) == (10, True, "Ben")
    script.refuses("cannot go above 10", "adjust", player="Ana", figure="Poison", by=1)
    assert script.do("bring-back", player="Ana").each("counters")[0] == {"Life": 40, "Poison": 9}
    assert script.do("adjust", player="Ana", figure="Poison", by=1).each("out")[0]
    assert not script.do("adjust", player="Ana", figure="Poison", by=-4).each("out")[0]
    with pytest.raises(Refusal, match="starts below"):
        table(counters=[{"name": "Poison", "start": 10, "out_at": 10}])


def test_one_count_for_several_is_judged_once():
    script = table(FIVE[:4], counters=LIFE, turn_marker=True).do("count", players=["Ben", "Ana", "Ana"], by=-1)
    assert totals(script) == [2, 2, 3, 3]
    assert script.do("count", players=["Ben", "Ana"], by=-2).view()["turn"] == "Cy"
    script.refuses("Ana is out", "count", players=["Cy", "Ana"], by=1).refuses("whose", "count", players=[], by=1)
    script.refuses("not both", "count", player="Cy", players=["Di"], by=1)
    assert ending(script.do("count", players=["Cy", "Di"], by=-3)) == ("draw", [], [1, 1, 1, 1])
    assert ending(script.do("bring-back", player="Di")) == ("won", ["Di"], [2, 2, 2, 1])


def test_one_player_plays_until_the_end_is_called_or_nobody_is_left():
    assert ending(write(table(["Ana"]), Ana=5).do("finish")) == ("won", ["Ana"], [1])
    assert ending(write(table(["Ana"], ends_at=5), Ana=5)) == ("won", ["Ana"], [1])
    assert ending(table(["Ana"], counters=LIFE).do("count", player="Ana", by=-3)) == ("draw", [], [1])


@pytest.mark.parametrize(
    ("move", "ended"),
    [
        ({"do": "finish"}, ("won", ["Ana", "Ben"], [1, 1, 3, 4, 4])),
        ({"do": "finish", "winners": ["Eli", "Cy"]}, ("won", ["Cy", "Eli"], [3, 3, 1, 5, 1])),
        ({"do": "finish", "result": "draw"}, ("draw", [], [1] * 5)),
        ({"do": "finish", "result": "lost"}, ("lost", [], [None] * 5)),
        ({"do": "stop", "winners": ["Cy"]}, ("won", ["Cy"], [2, 2, 1, 4, 4])),
        ({"do": "stop"}, ("abandoned", [], [None] * 5)),
    ],
)
def test_each_ending_has_its_result_and_ranks(move, ended):
    script = write(table(FIVE), Ana=5, Ben=5, Cy=2, Di=9, Eli=1).do("put-out", player="Di").do("leave", player="Eli")
    assert script.each("place") == [1, 1, 3, 4, 4]
    script.make(move)
    assert ending(script) == ended
    script.refuses("Undo that", "adjust", player="Ana", figure="Score", by=1).refuses("is over", "finish")
    assert ending(script.do("undo")) == (None, [], [None] * 5)


def test_a_finish_that_contradicts_itself_is_refused():
    table().refuses("name no winners", "finish", winners=["Ana"], result="draw").refuses("one", "finish", winners=[])
    assert table(counters=[]).do("finish").view()["winners"] == list(THREE)


def test_a_state_without_a_sheet_plays_on():
    game = table().do("count", player="Ana", by=2).game
    old = json.loads(game.stored())
    for seated in old["players"].values():
        del seated["cells"]
    script = table()
    script.game.players = restore(type(game), json.dumps(old), 1).players
    assert totals(write(script, Ana=3)) == [5, 0, 0]


def test_a_phone_is_asked_for_the_open_round_and_finds_the_next_behind_more():
    def asked(name):
        return [prompt.question for prompt in script.frame(name).prompts if not prompt.aside]

    script = write(table(layout="sheet"), Ana=1)
    assert (asked("Ana"), asked("Ben")) == ([], ["Your score in round 1"])
    assert script.frame("Ana").waiting.words == "Round 1 is waiting for Ben and Cy."
    write(script, Ben=2, Cy=2)
    assert (
        asked("Ana") == ["Your score in round 2"] and script.frame().board.panel.heading == "Ben and Cy share the lead"
    )


def test_totals_are_the_sums_of_a_sheet_that_has_no_gaps():
    for seed in range(10):
        rng, script = random.Random(seed), table(FIVE[:4])
        for _ in range(60):
            do = rng.choices(["score", "catch-up", "put-out", "bring-back", "leave", "join"], [20, 1, 1, 2, 1, 2])[0]
            fields = {"value": rng.randint(-9, 9), "round": rng.choice([None, None, 1, 2, 5])} if do == "score" else {}
            with suppress(Refusal):
                script.do(do, player=rng.choice(FIVE), **fields)
        view = script.view()
        assert view["sheet"]
        for name, figures in view["players"].items():
            written = [name in cells for cells in view["sheet"]]
            assert written == sorted(written, reverse=True)
            assert figures["counters"]["Score"] == sum(cells.get(name, 0) for cells in view["sheet"])
