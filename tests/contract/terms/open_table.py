from companion.games.open_table.sheet import rules

ENDLESS = True
ROLES = {"cards": [{"name": "Spy", "count": 2, "knows": ["Spy"]}, {"name": "Seer", "knows": ["Spy"]}], "rest": "Guest"}


def options(rng, players):
    counters = [{"name": "Life", "start": rng.choice([1, 3]), "out_at_zero": True}, {"name": "Poison", "out_at": 6}]
    chosen = {
        "counters": counters[: rng.choice([0, 1, 1, 2])],
        "turn_marker": rng.random() < 0.5,
        "deal": rng.choice([None, ROLES, ROLES, {"ring": True}]),
    }
    if rng.random() < 0.4:
        # Bots write the lowest scores that there are.
        sheet = {"layout": "sheet", "lowest_wins": rng.random() < 0.5, "ends_at": rng.choice([None, -99_990])}
        chosen |= {"counters": [{"name": "Score"}, counters[1]], **sheet}
    return chosen


def weight(prompt, answer):
    return {"stop": 1, "ask": 4, "deal": 4, "caught": 0.3, "count": 4, "score": 4}.get(answer.sends["do"], 1)


def holds(game):
    assert game.options.turn_marker or game.turn is None
    assert not game.requests()
    if game.secrets.ring and not game.over:
        targets = game.secrets.targets(game.still_in)
        assert set(targets) == set(targets.values()) == set(game.still_in)
    for player, seated in game.players.items():
        assert seated.out or not game.spent(player)
        assert all(
            each.stopped(seated.counters[each.name]) == seated.counters[each.name] for each in game.options.counters
        )
    assert game.over or (game.still_in and not rules.has_run_out(game))
    ranks = game.ranks()
    assert set(ranks.values()) == {None} or (game.over and all(ranks[player] == 1 for player in game.outcome.winners))
    if game.box and game.box.sealed:
        assert game.awaited
        assert set(game.box.answers) <= set(game.still_in)
    elif game.box and game.box.opens == "tally":
        assert not game.box.answers
