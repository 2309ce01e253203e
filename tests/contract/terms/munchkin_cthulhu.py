from tests.contract.terms import munchkin

weight = munchkin.weight


def options(rng, players):
    return munchkin.options(rng, players) | {"mixed": rng.random() < 0.5, "cultist_bonus": rng.choice([1, 2])}


def holds(game):
    munchkin.holds(game)
    assert game.sane or game.over
    assert game.owed is None or game.over or (game.sane == [game.owed] and game.players[game.owed].dead)
