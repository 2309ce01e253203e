from companion.games.werewolf.roles import ONE_AT_MOST, side_of


def options(rng, players):
    roles = {"werewolf": 1} | dict.fromkeys(rng.sample(ONE_AT_MOST, rng.randint(2, 4)), 1)
    dealt = rng.choice([{}, {"roles": roles}, {"deal": dict(zip(rng.sample(players, len(roles)), roles, strict=True))}])
    return dealt | {"reveal_roles": rng.random() < 0.7, "mafia": rng.random() < 0.3}


def weight(prompt, answer):
    return 0.3 if answer.move.do == "lock" else 1


def holds(game):
    view = game.view("table")
    assert not game.requests()
    assert (view["phase"] == "over") == view["over"] and (view["phase"] == "shot") == bool(view["turn"])
    if not game.over:
        assert not (view["seen"] or view["pack"] or view["doctors_last_pick"])
        assert [shown["role"] is not None for shown in view["players"].values()] == [
            seated.unmasked for seated in game.players.values()
        ]
    if view["phase"] in ("night", "day"):
        assert 0 < 2 * sum(map(game.is_werewolf, game.still_in)) < len(game.still_in)
    if game.over and not game.outcome.stopped:
        assert {side_of(game.players[winner].role) for winner in game.outcome.winners} == {view["won_by"]}
