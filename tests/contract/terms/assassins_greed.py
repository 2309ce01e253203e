def options(rng, players):
    return {"deck": 10 * len(players) + rng.choice([1, 5, 14]), "unplayed_cards_score": rng.random() < 0.3}


def holds(game):
    view = game.view("table")
    cards = [figures[place] for figures in view["players"].values() for place in ("hand", "pile")]
    cards += [view["armory"], view["discard"], *view["played"].values()]
    assert min(cards) >= 0
    assert sum(cards) == game.options.deck
    for name, figures in view["players"].items():
        assert figures["hand"] == 0 if figures["out"] else figures["hand"] or name in view["played"] or game.tally
    assert (view["turn"] is None) == bool(view["over"] or view["tied"])
