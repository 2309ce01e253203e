from tests.contract.terms import basic

holds = basic.holds


def options(rng, players):
    return basic.options(rng, players) | {"no_walking_twice": rng.random() < 0.5}
