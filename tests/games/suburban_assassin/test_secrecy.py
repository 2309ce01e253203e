"""Two games that differ only in others' secrets look the same, move by move."""

import random
from collections import Counter

import pytest

from companion.engine.corrections import correction_prompts
from companion.engine.errors import Refusal
from companion.engine.frames import frame, offered, questions
from companion.engine.model import REFEREE, TABLE
from companion.engine.moments import Moment
from companion.engine.play import check, play, read_move
from companion.engine.shows import show
from companion.games.suburban_assassin.events import Died, LearnedKiller
from tests.games.suburban_assassin.suburb import FOUR, Table

ANA = "p1"


def next_move(game, public, secret):
    """What everyone or Ana can see comes from `public`, and the secrets of the others from `secret`."""
    dice = lambda player: public if player == ANA else secret  # noqa: E731
    if requests := game.requests():
        by = requests[0].by
        value = (dice(by) if requests[0].secret else public).choice([1, 2, 4, 7, 9, 10])
        return {"do": "spin", "by": game.name(by), "value": value}
    if public.random() < 0.15:
        player = public.choice(game.still_in)
        squares = [dice(player).randint(1, 9)] if game.options.hidden_assassins else []
        return {"do": "place", "player": game.name(player), "squares": squares}
    if (dead := [player for player in game.players if game.players[player].dead]) and public.random() < 0.3:
        player = public.choice(dead)
        living = game.others_on_the_track(player)
        predicts = game.phase == "orders" and living and public.random() < 0.5
        target = dice(player).choice(living if predicts else [other for other in game.players if other != player])
        return {"do": "predict" if predicts else "suspect", "player": game.name(player), "target": game.name(target)}
    if game.phase == "moving" and public.random() < 0.3:
        return {"do": "moved"}
    if game.phase == "moving":
        return {"do": "land", "player": game.name(game.turn), "square": public.randint(1, 9)}
    if game.returning:
        player = game.returning[0]
        revenge = dice(player).random() < 0.6 and game.may_avenge(player)
        return {"do": "return", "player": game.name(player), "revenge": revenge}
    if not game.yet_to_order:
        return {"do": "lock"}
    player = public.choice(game.yet_to_order)
    kills = [{"action": "kill", "target": game.name(other)} for other in game.others_on_the_track(player)]
    order = dice(player).choice([*kills, {"action": "defend"}, {"action": "nothing"}])
    return {"do": "order", "player": game.name(player), **order}


def refusals(game):
    """Of Ana's own moves, and of the host's."""
    tries = [{"do": "lock"}, {"do": "end"}, {"do": "spin", "by": "Ana"}, {"do": "return", "player": "Ana"}]
    for name in FOUR:
        tries.append({"do": "order", "player": "Ana", "action": "kill", "target": name})
        tries.append({"do": "land", "player": "Ana", "ambush": name})
    reasons = []
    for data in tries:
        try:
            check(game, read_move(game, data))
        except Refusal as refusal:
            reasons.append((data, str(refusal)))
    return reasons


def seen_by(viewer, played):
    game = played.game
    told = [event for event in played.events if game.knows(viewer, event.audience)]
    return frame(game, viewer, questions(game)), show(game, played.events), told


def outcome(played):
    """What the rules themselves tell Ana: who died, whom she killed, and her killer when she is back."""
    told = [e for e in played.events if isinstance(e, Died) or (isinstance(e, LearnedKiller) and e.player == ANA)]
    return told, played.game.players[ANA].victims


@pytest.mark.parametrize(
    "options",
    [
        {"guided": True},
        {"guided": True, "managerless": True},
        {"guided": True, "real_chance": True},
        {"guided": True, "real_chance": True, "managerless": True, "hidden_assassins": True},
        {"auto_chance": True, "hidden_assassins": True, "defence_stops_assassins": True},
    ],
    ids=lambda options: "+".join(options),
)
def test_others_secrets_change_nothing_for_a_player_the_table_or_a_host_who_plays(options):
    table = Table(FOUR, back_after=1, **options)
    for name in FOUR:
        table.do("children", player=name, count=1)
    viewers = (ANA, TABLE, REFEREE) if options.get("managerless") else (ANA, TABLE)
    twins, secrets, differed = [table.game] * 2, [random.Random(1), random.Random(2)], Counter()
    for step in range(220):
        moves = [next_move(game, random.Random(step), secret) for game, secret in zip(twins, secrets, strict=True)]
        one, other = (play(g, read_move(g, move), table.seeds) for g, move in zip(twins, moves, strict=True))
        if outcome(one) != outcome(other):
            twins = [one.game] * 2
            continue
        twins = [one.game, other.game]
        if one.game != other.game:
            differed[moves[0]["do"]] += 1
            for viewer in viewers:
                shown, playing, _ = seen = seen_by(viewer, one)
                assert seen == seen_by(viewer, other)
                differed.update(step.staging for step in playing.steps if isinstance(step, Moment))
                differed.update(part for part in ("panel", "waiting", "alert") if getattr(shown.board, part))
            assert refusals(one.game) == refusals(other.game)
    # All of these were compared while the secrets differed.
    assert {"order", "land", "moved", "return", "place", "suspect", "predict"} <= set(differed)
    assert {"nightfall", "murder", "dawn", "revival", "panel", "waiting", "alert"} <= set(differed)


def test_who_the_killer_is_shows_to_nobody_else_as_the_victim_comes_back():
    # Ana is dead and Di is not, so only one of the twins has a revenge to take.
    twins = [Table(FOUR, managerless=True, hidden_assassins=True) for _ in range(2)]
    for table, killer in zip(twins, ("Ana", "Di"), strict=True):
        table.do("lock").do("land", player="Ana", ambush="Di").do("land", player="Ben")
        table.do("land", player="Cy", ambush=killer).moves_on().do("lock").spins(Ana=1, Cy=9)
    for viewer in ("Ben", TABLE, REFEREE):
        assert twins[0].frame(viewer) == twins[1].frame(viewer)
    asked = [(prompt.question, prompt.secret) for table in twins for prompt in table.asked("Cy")]
    assert asked == [("Your killer is out of your reach.", True), ("Take revenge on your killer?", True)]
    assert "You were last killed by Di." in twins[1].frame("Cy").board.secrets


def test_the_views_keep_kills_the_killer_and_the_phase_of_the_spins():
    table = Table().orders(Ana="Ben").do("lock")
    assert [table.view(viewer)["phase"] for viewer in (REFEREE, TABLE, "Ana")] == ["spins", "orders", "orders"]
    table.spins(Ana=3)
    assert [figures["kills"] for figures in table.view("Cy")["players"].values()] == [None, None, 0]
    assert table.view("Ben")["players"]["Ben"]["killer"] is None
    assert table.moves_on().do("lock").spins(Ben=9).view("Ben")["players"]["Ben"]["killer"] == "Ana"
    assert table.do("stop").view(TABLE)["players"]["Ana"]["kills"] == 1


def test_a_failed_attacker_is_not_told_of_the_defence():
    table = Table().orders(Ana="Ben", Ben="defend").do("lock").spins(Ben=1)
    events = table.events("spin", by="Ana", value=3)
    told = [str(event.words(table.game.names)) for event in events if table.game.knows(ANA, event.audience)]
    assert told[1:] == ["Ana chose to kill Ben, and spun 3.", "A quiet night: nobody died"]


def test_corrections_tell_a_host_who_plays_nothing_about_kills():
    twins = [
        Table(managerless=True).orders(**{killer: "Ben"}).do("lock").spins(**{killer: 1}) for killer in ("Ana", "Cy")
    ]
    first, second = (offered(table.game, correction_prompts(table.game)) for table in twins)
    assert first == second
    for table in twins:
        assert table.do("adjust", player="Ana", figure="kills", by=-1).game.players[ANA].kills == 0


def test_a_real_spinner_is_asked_about_alike_whatever_was_ordered():
    twins = [Table(guided=True, real_chance=True).orders(**orders).do("lock") for orders in ({}, {"Cy": "Ana"})]
    for name in ("Ana", "Ben", "Cy"):
        first, second = ((table.asked(), table.frame().board.tiles[:2], table.news) for table in twins)
        assert first == second
        assert first[0][0].question == f"What did {name} spin?"
        for table in twins:
            table.tap("2" if table is twins[1] and name == "Cy" else "It does not count")
    assert [table.at[1] for table in twins] == ["moving", "moving"]


def test_the_journal_can_retell_a_round():
    table = Table(FOUR).orders(Ana="Cy", Ben="Cy", Cy="Di", Di="defend").do("lock").spins(Ana=3, Ben=5, Cy=1)
    stored = [event.stored() for event in table.events("spin", by="Di", value=7)]
    orders = [(e["round"], e["player"], e["action"], e["spin"]) for e in stored if e["kind"] == "suburban.carried-out"]
    attacks = [(e["attacker"], e["target"], e["result"]) for e in stored if e["kind"] == "suburban.attacked"]
    assert orders == [(1, "p1", "kill", 3), (1, "p2", "kill", 5), (1, "p3", "kill", 1), (1, "p4", "defend", 7)]
    assert attacks == [("p2", "p3", "killed"), ("p1", "p3", "outdone"), ("p3", "p4", "stopped")]
