def options(rng, players):
    return {
        "shared_victory": rng.random() < 0.5,
        "listen_at_the_door": rng.random() < 0.5,
        "expansions": rng.random() < 0.5,
        # Short races keep the suite quick. The game's own tests go to 10 and 20.
        "winning_level": rng.choice([2, 2, 2, 3]),
    }


# A bot opens an aside once in twenty times, so the cards behind "More" need this much to be played in a short game.
RARE = {"remove": 30, "hand-over": 50, "escape": 80, "reroll": 200, "cheat": 30, "item": 3}


def weight(prompt, answer):
    do = answer.sends["do"]
    if answer.sends.get("side") == "party":
        return 3
    if do in RARE:
        return RARE[do]
    if do == "level" and "players" in answer.sends:
        return 4
    if prompt.aside or prompt.standing:
        return 1 if do == "monster" else 0.15
    return {"kill": 40, "fight": 3, "help": 4, "ask-help": 2, "run": 6, "roll": 4}.get(do, 1)


def holds(game):
    view = game.view("table")
    for figures in view["players"].values():
        assert 1 <= figures["level"] <= game.goal
        assert figures["level"] < game.goal or view["over"] or figures["out"]
        assert figures["strength"] == figures["level"] + figures["gear"]
        assert len(figures["classes"]) <= 1 + figures["super"]
        assert len(figures["races"]) <= 1 + figures["half_breed"]
    if game.combat:
        assert game.combat.monsters
        assert game.fled is None
        assert game.requests() if game.combat.running else set(game.combat.party) <= set(game.living)
