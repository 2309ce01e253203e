SWITCHES = ("numbered_squares", "hidden_assassins", "defence_stops_assassins", "permanent_revenge", "dead_stay_out")


def options(rng, players):
    switches = {switch: rng.random() < 0.3 for switch in SWITCHES}
    return switches | {"pace": rng.choice(["written", "party"]), "back_after": rng.choice([None, None, 1])}


def weight(prompt, answer):
    return {"end": 0.2, "lock": 2, "retire": 0.7}.get(answer.move.do, 1)


def holds(game):
    view = game.view("table")
    assert view["phase"] != "spins" and (view["phase"] == "over") == view["over"]
    assert view["turn"] is None or view["phase"] in ("moving", "brawl", "boss")
    for seated in game.players.values():
        assert len(seated.placed) <= seated.children
        assert not (seated.dead and seated.stunned)
        assert seated.hp > 0 or seated.out
        assert seated.hp == 5 or game.in_finale
