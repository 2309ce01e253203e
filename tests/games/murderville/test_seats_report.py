"""With `players_report`, the two in a round play it from their phones."""

import pytest

from companion.engine.errors import Forbidden, Refusal
from companion.engine.model import REFEREE
from companion.tables.table import Stale
from tests.scripts import THREE, Script


def reporting(style, **options):
    return Script(style, **{"deck": 54, "guided": True, "players_report": True, **options})


def asked(script, name):
    return [(p.question, [answer.label for answer in p.answers]) for p in script.frame(name).prompts if not p.aside]


def taps(script, *steps):
    return sum(script.taps(*step) for step in steps)


@pytest.mark.parametrize(
    ("style", "before", "move"),
    [
        ("basic", None, {"do": "throw", "result": "target"}),
        ("true-killer", None, {"do": "throw", "levels": [2, 3]}),
        ("triple-6", None, {"do": "throw", "result": "tie"}),
        ("assassins-greed", None, {"do": "fight", "cards": [1, 1], "result": "target"}),
        ("blind-bastard", {"do": "wager", "cards": 0}, {"do": "throw", "result": "target"}),
        ("sudden-death", None, {"do": "flip"}),
        ("sudden-death", None, {"do": "flip", "value": "life"}),
    ],
)
def test_only_the_two_in_a_round_report_it_and_only_with_the_option(style, before, move):
    fields = {key: value for key, value in move.items() if key != "do"}

    def report(name, **options):
        script = Script(style, deck=54, **options).do("challenge", target="Ben")
        if before:
            script.make(before)
        return script.seat(name, move["do"], **fields).view()

    assert report("Ana", players_report=True) == report("Ben", players_report=True)
    for name, options in (("Cy", {"players_report": True}), ("Ana", {}), ("Ben", {})):
        with pytest.raises(Forbidden):
            report(name, **options)


def test_each_phone_reports_in_its_own_words():
    script = reporting("basic").do("challenge", target="Ben")
    assert asked(script, "Ana") == [("Throw down!", ["I threw higher", "Ben threw higher", "A tie"])]
    assert asked(script, "Ben") == [("Throw down!", ["I threw higher", "Ana threw higher", "A tie"])]
    assert asked(script, "Cy") == []
    script.taps("Ben", "Ana threw higher")
    assert script.each("hand") == [6, 5, 6]
    assert taps(script, ("Ben", "Cy"), ("Cy", "I threw higher")) == 2
    assert script.each("hand") == [6, 4, 6]


def test_a_tie_asks_about_its_level_only_where_that_matters():
    def questions(viewer, **options):
        answers = reporting("basic", **options).do("challenge", target="Ben").frame(viewer).prompts[0].answers
        return [blank.question for answer in answers if answer.label in ("Tie", "A tie") for blank in answer.blanks]

    for viewer in (REFEREE, "Ben"):
        assert questions(viewer) == ["Are the cards level 6 or more?"]
        assert questions(viewer, no_special_standoff=True) == questions(viewer, top_level=5) == []
        assert questions(viewer, deal=1) == []
    script = reporting("basic").do("challenge", target="Ben")
    script.taps("Ben", "A tie", "tie")
    assert asked(script, "Ana")[0][0] == "The tie is counted. Throw again!"
    script.taps("Ana", "A tie", "special-tie")
    assert asked(script, "Ben") == [("Special Standoff", ["Flip the coin", "We flipped a real one"])]


def test_a_phone_confirms_only_its_own_death():
    answers = reporting("basic", deal=1).do("challenge", target="Ben").frame("Ben").prompts[0].answers
    assert [answer.label for answer in answers if answer.confirm] == ["Ana threw higher"]


def test_true_killer_asks_each_phone_one_thing_within_its_budget():
    script = reporting("true-killer")
    assert taps(script, ("Ana", "Ben"), ("Ana", "I threw higher")) == 2
    assert taps(script, ("Ben", "Cy"), ("Ben", "I throw first, so no wager"), ("Cy", "I threw higher")) == 3
    assert taps(script, ("Cy", "Ana"), ("Ana", "5"), ("Cy", "1"), ("Ana", "I threw higher"), ("Cy", "2")) == 5
    assert script.each("hand") == [9, 4, 2]
    # The target's question is the wager, and the throw is at hand in case the challenger has no phone.
    assert taps(script, ("Ana", "Cy"), ("Cy", "I threw higher")) == 3


def test_the_styles_with_piles_take_four_taps():
    script = reporting("assassins-greed")
    assert taps(script, ("Ana", "Ben"), ("Ben", "3"), ("Ana", "2"), ("Ben", "Ana's total is higher")) == 4
    assert script.each("pile") == [5, 0, 0]
    script = reporting("blind-bastard")
    assert taps(script, ("Ana", "Ben"), ("Ben", "2"), ("Ana", "1"), ("Ben", "My card is higher")) == 4
    assert script.each("pile") == [0, 5, 0]


def test_in_triple_6_the_lower_card_wins_and_a_phone_claims_only_for_itself():
    script = reporting("triple-6")
    assert taps(script, ("Ana", "Cy"), ("Cy", "I threw lower")) == 2
    assert script.view()["taker"] == "Cy"
    with pytest.raises(Forbidden):
        script.seat("Ben", "claim", player="Cy")
    with pytest.raises(Forbidden):
        script.seat("Cy", "showdown", target="Ana", result="challenger")
    script.taps("Ben", "Showdown", "Cy", "target")
    script.taps("Cy", "Everyone has seen them")
    assert script.view()["winners"] == ["Cy"]


def test_with_the_next_seat_given_either_phone_plays_the_round_in_one_tap():
    script = reporting("sudden-death", next_seat=True, real_chance=True)
    assert script.frame("table").board.panel.verdict == "Ana against Ben"
    with pytest.raises(Forbidden):
        script.seat("Cy", "flip")
    assert script.taps("Ben", "Life") == 1
    assert script.each("out") == [False, True, False]


def test_equal_piles_are_spun_off_from_the_seats_on_a_real_spinner():
    script = reporting("assassins-greed", real_chance=True).do("pass").do("pass").do("pass")
    taps(script, ("Cy", "9"), ("Ana", "9"), ("Ben", "2"))
    assert asked(script, "Ben") == []
    taps(script, ("Ana", "3"), ("Cy", "4"))
    assert script.view()["winners"] == ["Cy"]


async def at_a_duel(room, style):
    options = {"deck": 54, "players_report": True}
    table = await room.start({"game": style, "players": list(THREE), "options": options})
    await table.play("p1", {"do": "challenge", "target": "Ben"})
    return table, {player: table.position.frame(player).prompts[0] for player in ("p1", "p2")}


@pytest.mark.anyio
@pytest.mark.parametrize(("style", "button"), [("basic", 0), ("basic", 2), ("sudden-death", 0)])
async def test_two_phones_that_report_the_same_thing_count_once(room, style, button):
    table, prompts = await at_a_duel(room, style)
    await table.play("p1", prompts["p1"].answers[button].sends, prompts["p1"].id)
    counted = table.game.model_dump()
    with pytest.raises(Stale, match="Too late"):
        await table.play("p2", prompts["p2"].answers[button].sends, prompts["p2"].id)
    assert table.game.model_dump() == counted


@pytest.mark.anyio
async def test_both_phones_count_their_cards_at_once(room):
    table, prompts = await at_a_duel(room, "assassins-greed")
    for player, prompt in prompts.items():
        await table.play(player, prompt.answers[1].sends, prompt.id)
    assert table.game.duel.counts == {"attack": 2, "defence": 2}


def test_a_late_report_with_no_question_is_told_that_the_round_is_over():
    script = reporting("basic").do("challenge", target="Ben").seat("Ana", "throw", result="target")
    with pytest.raises(Refusal, match="No round is open"):
        script.seat("Ben", "throw", result="target")
