from tests.contract.terms import assassins_greed


def options(rng, players):
    deal = rng.choice([1, 3, 12])
    return {
        "deal": deal,
        "deck": deal * len(players) + rng.choice([1, 6, 20]),
        "refill": rng.choice([1, 6]),
        "limit": rng.choice([0, 1, 500, 10**9]),
        "target_challenges_next": rng.random() < 0.3,
        "three_to_match": rng.random() < 0.3,
    }


def holds(game):
    assassins_greed.holds(game)
    view = game.view("table")
    money = {name: figures["money"] for name, figures in view["players"].items()}
    assert sum(money.values()) == 0
    for payment in view["payments"]:
        money[payment["from"]] += payment["amount"]
        money[payment["to"]] -= payment["amount"]
    assert not (view["over"] and any(money.values()))
