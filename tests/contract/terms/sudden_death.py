def options(rng, players):
    return {"next_seat": rng.random() < 0.5, "winner_stays_on": rng.random() < 0.5}
