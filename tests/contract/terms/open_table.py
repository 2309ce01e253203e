ENDLESS = True


def options(rng, players):
    counters = [{"name": "Life", "start": rng.choice([1, 3]), "out_at_zero": True}, {"name": "Gold"}]
    return {"counters": counters[: rng.choice([0, 1, 1, 2])], "turn_marker": rng.random() < 0.5}


def weight(prompt, answer):
    return {"stop": 1, "ask": 4, "count": 4}.get(answer.sends["do"], 1)


def holds(game):
    assert game.options.turn_marker or game.turn is None
    assert not game.requests()
    for player, seated in game.players.items():
        assert seated.out or not game.spent(player)
    if game.box and game.box.sealed:
        assert game.awaited
        assert set(game.box.answers) <= set(game.still_in)
    elif game.box and game.box.opens == "tally":
        assert not game.box.answers
