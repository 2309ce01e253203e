def options(rng, players):
    deal = rng.choice([1, 2, 6])
    deck = rng.choice([None, deal * len(players) + 1, 54])
    switches = {"no_special_standoff": rng.random() < 0.2, "players_report": rng.random() < 0.5}
    return {"deal": deal, "deck": deck, "teams": {players[0]: "Red"}, **switches}


def holds(game):
    view = game.view("table")
    held = [figures["hand"] + figures.get("staked", 0) for figures in view["players"].values()]
    assert min(held) >= 0
    if game.options.deck:
        assert sum(held) + view["armory"] + view["discard"] == game.options.deck
    for cards, seated in zip(held, game.players.values(), strict=True):
        assert cards == 0 if seated.out else cards > 0 or game.duel or game.over
