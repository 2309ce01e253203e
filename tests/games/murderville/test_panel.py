import pytest

from companion.engine.play import play, read_move
from companion.engine.shows import show
from tests.scripts import Script

DECK = 54


def challenged(style, **options):
    return Script(style, deck=DECK, **options).do("challenge", target="Ben")


def panel(script):
    return script.frame("Cy").board.panel


def sides(script):
    duel = panel(script)
    return [(side.figure, [str(share.label) for share in side.shares]) for side in (duel.left, duel.right)]


@pytest.mark.parametrize(
    "style", ["basic", "true-killer", "assassins-greed", "triple-6", "blind-bastard", "sudden-death"]
)
def test_the_panel_sets_the_two_face_to_face_only_while_a_duel_is_on(style):
    assert panel(Script(style, deck=DECK)) is None
    script = challenged(style)
    assert [list(side.players) for side in (panel(script).left, panel(script).right)] == [["p1"], ["p2"]]
    assert panel(script.do("stop")) is None


def test_a_wager_shows_its_cards_and_the_level_claimed():
    script = challenged("true-killer").do("wager", level=7).do("match", cards=2)
    assert sides(script) == [(4, ["in hand, and 2 staked"]), (5, ["in hand, and 1 staked"])]
    assert str(panel(script).stakes) == "A level 7 is at stake."


def test_a_fight_shows_the_levels_that_have_fallen():
    script = challenged("assassins-greed").do("lay", side="defence", level=4)
    script.do("lay", side="attack", level=3).do("lay", side="attack", level=2)
    assert sides(script) == [(5, ["level 3", "level 2"]), (4, ["level 4"])]


def test_a_bet_is_shown_but_not_the_cards_face_down():
    script = challenged("blind-bastard", limit=500).do("bet", amount=250)
    assert sides(script) == [(1, ["card on the table"])] * 2
    assert str(panel(script).stakes) == "A bet of 2.50 is at stake."


def test_a_standoff_says_whom_the_coin_favours():
    script = challenged("basic").do("throw", result="special-tie")
    assert (panel(script).verdict, panel(script).stakes) == ("Special Standoff", "The loser is out.")
    assert sides(script) == [(None, ["wins on Life"]), (None, ["wins on Death"])]
    assert script.frame().prompts[0].hint == "Ana wins on Life, and Ben on Death. The loser is out."


def test_a_last_card_raises_the_alarm():
    script = challenged("basic")
    assert panel(script).alarm == ""
    assert (
        panel(script.do("adjust", player="Ben", figure="hand", by=-5)).alarm == "Ben has one card left, and must win."
    )


def test_the_table_is_told_whom_it_waits_for_at_each_step():
    script = Script("true-killer", players_report=True)

    def waiting():
        shown = script.frame("table").waiting
        return [script.game.name(player) for player in shown.players], shown.words

    assert waiting() == (["Ana"], "Ana picks someone to challenge.")
    script.do("challenge", target="Ben")
    assert waiting() == (["Ana", "Ben"], "Ana and Ben throw, unless Ben wagers first.")
    script.do("wager", level=4)
    assert waiting() == (["Ana"], "Ana matches the wager or walks away.")
    script.do("match", cards=1).do("throw", result="tie")
    assert waiting() == (["Ana", "Ben"], "Ana and Ben throw again.")
    script.do("throw", result="special-tie")
    assert waiting() == (["Ana", "Ben"], "Ana or Ben flips the coin.")
    script.do("flip", value="life")
    assert waiting() == (["Ben"], "Ben shows their stake, and pays up if it was a bluff.")


def staged(script, do, **fields):
    played = play(script.game, read_move(script.game, {"do": do, **fields}), script.seeds)
    script.do(do, **fields)
    steps = show(played.game, played.events).steps
    return ["coin" if isinstance(step, list) else (step.staging, str(step.headline)) for step in steps]


def test_the_room_sees_the_challenge_the_coin_and_only_then_its_verdict_once():
    script = Script("basic", ["Ana", "Ben"])
    assert staged(script, "challenge", target="Ben") == [("strike", "Ana challenges Ben!")]
    assert staged(script, "throw", result="tie") == [("block", "A tie!")]
    assert staged(script, "throw", result="special-tie") == [("strike", "Special Standoff")]
    assert staged(script, "flip") in (
        ["coin", ("out", "Ben is out"), ("win", "Ana wins")],
        ["coin", ("out", "Ana is out"), ("win", "Ben wins")],
    )


def test_only_the_fallen_phone_is_alerted_and_only_until_the_next_challenge():
    script = Script("sudden-death").do("challenge", target="Ben").do("flip", value="death")
    assert script.news == ["Death! Ana is out, and Ben wins."]
    assert script.frame("Ana").board.alert.words == "Ben beat you. You can watch the rest here."
    assert [script.frame(viewer).board.alert for viewer in ("Ben", "table", "referee")] == [None] * 3
    assert script.do("challenge", target="Cy").frame("Ana").board.alert is None


def feats(script, name):
    earned = script.game.feats(script.viewer(name)).items()
    return {str(feat.title): str(feat.words(count)) for feat, count in earned if count > 0}


def test_the_awards_count_what_happened():
    script = challenged("true-killer").do("wager", level=9).do("walk")
    script.do("challenge", target="Cy").do("wager", level=9).do("match", cards=1).do("throw", result="challenger")
    script.do("settle", cards=2).do("stop", winners=["Ben"])
    assert feats(script, "Ben") == {"Poker face": "scared off 1 rival", "Top duellist": "won 1 duel"}
    assert (feats(script, "Ana"), feats(script, "Cy")) == ({}, {"Worst liar": "paid for 1 bluff"})

    script = challenged("blind-bastard", limit=500).do("bet", amount=250).do("call").do("wager", cards=0)
    script.do("throw", result="target").do("stop", winners=["Ben"])
    assert feats(script, "Ben") == {
        "High roller": "came out 2.50 ahead",
        "Greediest": "captured 2 cards",
        "Top duellist": "won 1 duel",
    }


def test_a_pile_places_its_owner_even_if_they_are_out():
    script = challenged("assassins-greed").do("fight", cards=[1, 1], result="target").do("put-out", player="Ben")
    assert list(script.do("stop", winners=["Cy"]).game.rivals_below().values()) == [0, 1, 2]
