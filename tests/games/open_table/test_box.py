"""The sealed box's long answers, abstentions, totals, timer and ready questions."""

import asyncio
import json
import random
from types import SimpleNamespace

import pytest

from companion.engine.errors import Forbidden
from companion.engine.model import REFEREE, TABLE
from companion.engine.play import restore
from companion.tables import viewing
from tests.games.open_table.test_open_table import FIVE, ballots, seen, table
from tests.web.hosting import eventually

PASS = {"pass": True}


def answered(script, takes, **answers):
    """None abstains."""
    for name, said in answers.items():
        script.do("hand-in", by=name, **(PASS if said is None else {takes: said}))
    return script


def box(script, viewer=TABLE):
    return script.view(viewer)["box"]


def tally(script):
    return [(row["answer"], row["count"]) for row in box(script)["tally"]]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\n A  Paris\t- Burgundy \r\n\r\nF Brest holds\u2028x\n", "A Paris - Burgundy\n\nF Brest holds\nx"),
        ("🎲" * 2000, "🎲" * 2000),
        ("a\r\n" * 1000, "\n".join("a" * 1000)),
    ],
    ids=["spacing", "emoji", "lines"],
)
def test_a_text_keeps_its_lines(typed, kept):
    assert box(table().do("ask").do("hand-in", by="Ana", text=typed), "Ana")["answers"] == {"Ana": kept}


def test_texts_that_are_refused():
    script = table().refuses("1 to 200 ", "ask", question="x" * 201).do("ask")
    for text in ("x" * 2001, "a\n" * 1000 + "b", "", " \n\u200b\n"):
        script.refuses("1 to 2,000 characters", "hand-in", by="Ana", text=text)
    script.refuses("cannot be shown", "hand-in", by="Ana", text="one\ntwo\0")


def test_a_long_answer_that_leads_a_tally_stays_out_of_the_headline():
    script = answered(table().do("ask", opens="tally"), "text", Ana="go\nnorth", Ben="Go north", Cy="go\nsouth")
    assert tally(script) == [("Go north", 2), ("go\nsouth", 1)]
    assert answered(script.do("ask", opens="tally"), "text", Ana="a\nb", Ben="a\nb", Cy="c").news == ["The box is open"]


def test_an_abstention_is_handed_in_and_can_be_changed_either_way():
    script = table().do("ask", takes="number").refuses("not both", "hand-in", by="Ana", number=1, **PASS)
    script.refuses("one number", "hand-in", by="Ana", **{"pass": False}).seat("Ana", "hand-in", by="Ana", **PASS)
    assert (box(script)["awaited"], box(script)["abstainers"], box(script)["abstained"]) == (["Ben", "Cy"], [], None)
    assert (box(script, "Ana")["abstainers"], box(script, "Ana")["answers"]) == (["Ana"], {})
    answered(answered(script, "number", Ana=0, Ben=4), "number", Ben=None, Cy=1500)
    assert (box(script)["answers"], box(script)["abstainers"]) == ({"Ana": 0, "Cy": 1500}, ["Ben"])
    assert tally(script) == [(0, 1), (1500, 1)]
    totals = "The sum is 1,500, the lowest 0 and the highest 1,500. Ben abstained."
    assert script.frame(TABLE).board.panel.totals == totals


@pytest.mark.parametrize("opens", ["together", "tally", "referee"])
def test_everyone_may_abstain(opens):
    script = answered(table().do("ask", takes="number", opens=opens), "number", Ana=None, Ben=None, Cy=None)
    held = box(script, REFEREE)
    assert [held[key] for key in ("sealed", "answers", "tally", "abstained", "totals")] == [False, {}, [], 3, None]


def test_a_tally_counts_its_abstentions_and_adds_up_its_numbers():
    script = table(FIVE).do("ask", takes="number", opens="tally")
    answered(script, "number", Ana=5, Ben=-2, Cy=None, Di=5, Eli=None)
    assert (tally(script), box(script)["abstained"]) == ([(5, 2), (-2, 1)], 2)
    assert box(script)["totals"] == {"sum": 8, "lowest": -2, "highest": 5}
    assert (script.game.box.answers, box(script, "Cy")["abstainers"]) == ({}, [])
    assert script.frame(TABLE).board.panel.totals.endswith(" 2 players abstained.")


def test_players_that_open_together_are_tallied_with_who_named_them_and_texts_are_not():
    script = answered(table().do("ask", takes="player"), "player", Ana="Cy", Ben="Cy", Cy="Ana")
    assert (tally(script), box(script)["answers"]["Ben"]) == ([("Cy", 2), ("Ana", 1)], "Cy")
    bars = [(item.said, item.count, item.words, item.player) for item in script.frame(TABLE).board.panel.items]
    assert bars == [("Cy", 2, "from Ana and Ben", "p3"), ("Ana", 1, "from Cy", "p1")]
    assert tally(answered(script.do("ask"), "text", Ana="a", Ben="a", Cy="b")) == []


def test_totals_that_open_to_the_referee_are_nobody_elses():
    script = answered(table().do("ask", takes="number", opens="referee"), "number", Ana=3, Ben=None, Cy=4)
    assert script.frame().board.secrets[-1] == "The sum is 7, the lowest 3 and the highest 4. Ben abstained."
    for viewer in (TABLE, "Ana"):
        assert [box(script, viewer)[key] for key in ("tally", "totals", "abstained", "abstainers")] == [
            [],
            None,
            None,
            [],
        ]


@pytest.mark.parametrize(
    "out", [{"do": "put-out"}, {"do": "leave"}, {"do": "count", "by": -1}], ids=lambda move: move["do"]
)
def test_whoever_named_a_player_who_goes_out_is_asked_again(out):
    script = table(FIVE[:4], counters=[{"name": "Life", "start": 1, "out_at_zero": True}]).do("ask", takes="player")
    answered(script, "player", Ana="Di", Ben="Cy", Cy=None).make(out | {"player": "Di"})
    assert (box(script)["sealed"], box(script)["awaited"], box(script, "Ana")["answers"]) == (True, ["Ana"], {})
    assert script.news[-1] == "An answer can no longer name Di. Whoever did is asked again."
    script.do("bring-back", player="Di").do("put-out", player="Di")
    assert tally(answered(script, "player", Ana="Cy")) == [("Cy", 2)]
    assert tally(script.do("put-out", player="Cy")) == [("Cy", 2)]


def test_a_text_that_looks_like_a_player_is_not_dropped():
    script = answered(table(FIVE[:4]).do("ask"), "text", Ana="p4", Ben="Di").do("put-out", player="Di")
    assert box(script)["awaited"] == ["Cy"]


@pytest.mark.parametrize("seed", range(9))
def test_nobody_else_can_tell_an_abstention_from_an_answer_in_a_sealed_box(seed):
    takes, pool = ballots(random.Random(seed))
    opens = ("together", "tally", "referee")[seed % 3]
    rest = [{"do": "hand-in", "by": "Ben", takes: pool[1]}, {"do": "cancel-box"}, {"do": "stop"}]
    twins = [
        seen(table().do("ask", takes=takes, opens=opens), [first, *rest])
        for first in ({"do": "hand-in", "by": "Ana"} | given for given in (PASS, {takes: pool[0]}))
    ]
    assert twins[0][0]["p1"] != twins[1][0]["p1"]
    for one, other in zip(*twins, strict=True):
        assert one | {"p1": None} == other | {"p1": None}


@pytest.mark.parametrize("closing", ["open-box", "time-up"])
def test_nothing_shows_who_abstained_from_a_tally_even_after_the_end(closing):
    def game(voter, abstainer):
        given = {voter: {"text": "yes"}, abstainer: PASS}
        moves = [{"do": "hand-in", "by": name, **given[name]} for name in ("Ana", "Ben")]
        return seen(table().do("ask", opens="tally", seconds=60), [*moves, {"do": closing}, {"do": "stop"}])

    assert game("Ana", "Ben")[-2:] == game("Ben", "Ana")[-2:]


@pytest.mark.parametrize(
    ("opens", "answers", "news"),
    [
        ("together", {}, "nobody has answered"),
        ("tally", {"Ana": "the butler"}, "would give its owner away"),
        ("tally", {"Ana": None}, "would give its owner away"),
    ],
)
def test_a_box_that_cannot_open_when_time_is_up_is_put_away_with_the_reason(opens, answers, news):
    script = answered(table().do("ask", opens=opens, seconds=30), "text", **answers)
    assert "butler" not in repr(seen(script, [{"do": "time-up"}, {"do": "stop"}]))
    assert box(script.do("time-up")) is None and news in script.news[0]


def test_a_timer_is_optional_and_within_bounds():
    script = table().refuses("No question", "time-up")
    for seconds in (0, 3601, 1.5):
        script.refuses("seconds", "ask", seconds=seconds)
    assert script.do("ask").refuses("no timer", "time-up").game.timer() is None
    with pytest.raises(Forbidden):
        table().do("ask", seconds=5).seat("Ana", "time-up")


@pytest.mark.anyio
async def test_each_question_has_its_own_time_whatever_else_happens_and_then_opens(room):
    live = await room.start({"game": "open-table", "players": list(FIVE), "options": {"turn_marker": True}})

    async def deadline_after(do, **fields):
        await live.play(REFEREE, {"do": do, **fields})
        return viewing.scene(live, TABLE).deadline

    first = await deadline_after("ask", seconds=600)
    assert first == await deadline_after("end-turn") == await deadline_after("hand-in", by="Ana", text="a")
    assert await deadline_after("open-box") is None
    assert await deadline_after("ask", seconds=600) > first
    await deadline_after("cancel-box")
    # Sent together, so that the answer is in before the second is up, however slow the machine.
    await asyncio.gather(deadline_after("ask", seconds=1), deadline_after("hand-in", by="Ben", text="b"))
    await eventually(lambda: not live.game.box.sealed)
    assert (live.game.view(TABLE)["box"]["answers"], live.saved.head.actor) == ({"Ben": "b"}, "timer")
    assert await deadline_after("undo")


def ready(script):
    prompts = [prompt for prompt in script.frame().prompts if prompt.key == "ready-question"]
    return {answer.label: answer for prompt in prompts for answer in prompt.answers}


def test_the_saved_question_and_the_last_one_are_asked_in_one_tap():
    assert ready(table()) == {}
    saved = {"question": "Guilty?", "takes": "player", "opens": "tally", "seconds": 45}
    script = table(question=saved)
    script.make(ready(script)["Ask everyone"].filled([]))
    assert {key: box(script)[key] for key in saved} == saved and ready(script) == {}
    assert [*ready(script.do("cancel-box"))] == ["Ask again"]
    answered(script.do("ask", question="Bids?", takes="number"), "number", Ana=1, Ben=2, Cy=3).do("put-away")
    assert [answer.note for answer in ready(script).values()] == ["Guilty?", "Bids?"]
    script.make(ready(script)["Ask again"].filled([]))
    assert (box(script)["question"], box(script)["takes"], box(script, "Ana")["answers"]) == ("Bids?", "number", {})


def test_a_saved_question_that_this_table_cannot_ask_says_why():
    assert "is playing" in ready(table(managerless=True, question={"opens": "referee"}))["Ask everyone"].refusal


def test_a_box_that_an_earlier_release_stored_plays_on():
    script = table()
    state = json.loads(script.game.stored())
    del state["last_question"], state["questions_asked"]
    state["box"] = {
        "question": None,
        "takes": "number",
        "opens": "together",
        "sealed": True,
        "answers": {"p1": 2},
        "tally": [],
    }
    game = restore(type(script.game), json.dumps(state), script.game.version)
    moves = [{"do": "hand-in", "by": "Ben", "number": 2}, {"do": "hand-in", "by": "Cy", **PASS}]
    last, _, _ = seen(SimpleNamespace(game=game, seeds=script.seeds), moves)[-1][TABLE]
    assert [(row.answer, row.count) for row in last.view.box.tally] == [(2, 2)]
