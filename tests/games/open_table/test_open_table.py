"""Counters, turns, chance and the sealed box."""

import json
import random
from pathlib import Path

import pytest

from companion.engine.errors import Forbidden, Refusal
from companion.engine.frames import frame, questions
from companion.engine.model import REFEREE, TABLE
from companion.engine.play import authorise, play, read_move
from companion.engine.script import run_script
from companion.engine.shows import show
from companion.games import GAMES
from tests.scripts import Script

LIFE = [{"name": "Life", "start": 3, "out_at_zero": True}, {"name": "Gold"}]
FIVE = ("Ana", "Ben", "Cy", "Di", "Eli")


def table(players=FIVE[:3], **options):
    return Script("open-table", players, **options)


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[3] / "docs" / "games" / "open-table.md").read_text(encoding="utf-8")
    *_, game = run_script(GAMES, [line for line in page.splitlines() if line.startswith("    {")])
    view = game.view(TABLE)
    assert view["box"]["tally"] == [{"answer": "Cy", "count": 2}, {"answer": "Ana", "count": 1}]
    assert (view["winners"], view["players"]["Ben"]["counters"]) == (["Ana", "Ben"], {"Life": 15})


@pytest.mark.parametrize("counters", [[{"name": "A"}, {"name": "a"}], [{"name": "A", "out_at_zero": True}]])
def test_counters_that_make_no_sense_are_refused(counters):
    with pytest.raises(Refusal):
        table(counters=counters)


def test_counters_go_negative_unless_zero_puts_a_player_out():
    script = table(counters=LIFE, turn_marker=True).do("count", player="Ben", counter="gold", by=-5)
    script.refuses("no counter", "count", player="Ben", counter="Mana", by=1).do("count", player="Ana", by=-5)
    assert script.each("counters")[:2] == [{"Life": 0, "Gold": 0}, {"Life": 3, "Gold": -5}]
    assert script.refuses("is out", "count", player="Ana", by=1).do("end-turn").do("end-turn").view()["turn"] == "Ben"
    assert script.do("count", player="Cy", by=-3).view()["winners"] == ["Ben"]


def test_corrections_bring_back_and_deal_in():
    script = table(FIVE[:2], counters=LIFE).do("count", player="Ana", by=-3)
    assert not script.do("adjust", player="Ana", figure="Life", by=2).view()["over"]
    script.do("adjust", player="Ben", figure="Life", by=-3).do("bring-back", player="Ben").do("join", player="Cy")
    assert [counters["Life"] for counters in script.each("counters")] == [2, 1, 3]


def test_a_table_needs_neither_marker_nor_counters():
    script = (
        table(counters=[]).refuses("no turn marker", "end-turn").refuses("no turn marker", "give-turn", player="Cy")
    )
    script.refuses("no counters", "count", player="Cy", by=1).refuses(
        "no counters", "adjust", player="Cy", figure="x", by=1
    )
    assert script.do("put-out", player="Ana").view()["turn"] is None


@pytest.mark.parametrize("move", ["flip", "spin", "roll"])
def test_a_draw_is_the_same_after_undo_whoever_asks(move):
    script, values = table(), set()
    for _ in range(12):
        value = script.do(move, by="Ana").view()["draw"]["value"]
        assert script.do("undo").do(move).view()["draw"]["value"] == value
        values.add(value)
    assert len(values) > 1


def test_a_real_die_is_entered():
    assert table().do("roll", by="Cy", value=6).news == ["Cy rolls 6"]


@pytest.mark.parametrize(
    "move",
    [
        {"do": "roll", "by": "Ana", "value": 6},
        {"do": "count", "player": "Ben", "by": 1},
        {"do": "hand-in", "by": "Ben", "text": "x"},
        {"do": "ask"},
        {"do": "open-box"},
        {"do": "cancel-box"},
    ],
)
def test_what_a_seat_may_not_do(move):
    game = table().game
    with pytest.raises(Forbidden):
        authorise(game, "p1", read_move(game, move))


def test_an_answer_is_replaced_until_the_last_one_opens_the_box():
    script = (
        table()
        .do("ask", takes="number")
        .refuses("already holds", "ask")
        .refuses("one number", "hand-in", by="Cy", text="1")
    )
    script.do("hand-in", by="Cy", number=1).do("hand-in", by="Cy", number=0).do("hand-in", by="Ana", number=-2)
    assert [script.view(viewer)["box"]["answers"] for viewer in ("Cy", "Ben", REFEREE)] == [{"Cy": 0}, {}, {}]
    assert script.frame(TABLE).awaited == ["p2"]
    script.refuses("No open box", "put-away").do("hand-in", by="Ben", number=7)
    assert [item.said for item in script.frame("Ana").board.panel.items] == ["−2", "7", "0"]
    script.refuses("No question", "hand-in", by="Cy", number=1)
    assert script.do("put-away").view()["box"] is None


def test_the_referee_takes_no_slip_and_reads_nothing_by_opening_a_seat():
    script = table().do("ask", opens="tally").do("hand-in", by="Ben", text="the butler")
    assert not any(prompt.secret for prompt in script.frame().prompts)
    assert "butler" not in repr((script.frame("Ben").board, script.frame("Ben").prompts))


def test_the_referee_alone_reads_what_opens_to_them():
    script = table().do("ask", opens="referee").refuses("empty", "open-box").do("hand-in", by="Ben", text="the butler")
    assert script.do("open-box").frame().board.secrets == ["Ben: the butler"]
    assert "butler" not in repr((script.frame("Ana"), script.frame(TABLE), script.frame().board.facts, script.news))
    table(managerless=True).refuses("is playing", "ask", opens="referee")


def test_a_tally_needs_two_answers_and_ignores_case():
    script = (
        table().do("ask", opens="tally").do("hand-in", by="Ana", text="yes").refuses("give its owner away", "open-box")
    )
    assert script.do("hand-in", by="Cy", text=" Yes ").do("open-box").view()["box"]["tally"] == [
        {"answer": "Yes", "count": 2}
    ]


def test_the_box_waits_for_those_who_are_in():
    script = (
        table().do("ask").do("hand-in", by="Ana", text="a").do("join", player="Di").do("hand-in", by="Di", text="d")
    )
    script.do("leave", player="Ana").do("hand-in", by="Ben", text="b").do("put-out", player="Cy")
    assert script.view(TABLE)["box"]["answers"] == {"Ben": "b", "Di": "d"}


def seen(script, moves):
    """After each move, all that each viewer gets. The log is read afresh, as the end of a game opens it."""
    game, log, steps = script.game, [], []
    for move in moves:
        played = play(game, read_move(game, move), script.seeds)
        game, prompts = played.game, questions(played.game)
        log += played.events
        steps.append(
            {
                viewer: (
                    frame(game, viewer, prompts),
                    show(game, played.events),
                    [json.dumps(event.stored()) for event in log if game.knows(viewer, event.audience)],
                )
                for viewer in (REFEREE, TABLE, *game.players)
            }
        )
    return steps


def ballots(rng):
    takes = rng.choice(["text", "number", "player"])
    return takes, {"text": ["yes", "Yes", "no", "é"], "number": [0, 1, -4, 10], "player": FIVE[:4]}[takes]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_shows_who_gave_what_in_a_tally_even_after_the_end(seed):
    rng = random.Random(seed)
    takes, pool = ballots(rng)
    voters = rng.sample(FIVE[:4], rng.randint(2, 4))
    said = rng.sample(pool, 2) + rng.choices(pool, k=len(voters) - 2)
    closing = [{"do": "open-box"}] * (len(voters) < 4) + [{"do": "stop", "winners": ["Ana"]}]
    twins = []
    for answers in (said, said[1:] + said[:1]):
        moves = [{"do": "hand-in", "by": by, takes: one} for by, one in zip(voters, answers, strict=True)]
        script = table(FIVE[:4], managerless=seed % 2 == 0).do("ask", takes=takes, opens="tally")
        twins.append(seen(script, moves + closing))
    assert twins[0][-2:] == twins[1][-2:]
    for one, other in zip(*twins, strict=True):
        assert (one[REFEREE], one[TABLE]) == (other[REFEREE], other[TABLE])


@pytest.mark.parametrize("seed", range(12))
def test_an_answer_that_was_never_opened_shows_to_nobody_else(seed):
    rng = random.Random(seed)
    takes, pool = ballots(rng)
    opens = ("together", "tally", "referee")[seed % 3]
    others = [{"do": "hand-in", "by": "Ben", takes: rng.choice(pool)}, {"do": "roll"}]
    replaced = [{"do": "hand-in", "by": "Ana", takes: pool[0]}, {"do": "open-box"}]
    ending = ([], [{"do": "cancel-box"}], replaced, [{"do": "leave", "player": "Ana"}])[seed % 4] + [{"do": "stop"}]
    twins = [
        seen(
            table(FIVE[:4]).do("ask", takes=takes, opens=opens),
            [{"do": "hand-in", "by": "Ana", takes: one}, *others, *ending],
        )
        for one in rng.sample(pool, 2)
    ]
    assert twins[0][0]["p1"] != twins[1][0]["p1"]
    for one, other in zip(*twins, strict=True):
        assert one | {"p1": None} == other | {"p1": None}
