def options(rng, players):
    return {"deck": rng.choice([None, 54]), "high_cards_are_sixes": rng.random() < 0.5}


def holds(game):
    view = game.view("table")
    assert view["armory"] is view["discard"] is None
    assert view["taker"] or view["takes"] is None
    assert not (view["target"] and view["taker"])


def weight(prompt, answer):
    return 0.1 if answer.move.do == "claim" else 1
