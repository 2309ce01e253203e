SWITCHES = ("double_trouble", "real_cards", "lasting_block", "bleeding_stacks", "no_healing_cap", "snake_draft")
PACK = {
    "killers": [
        {"name": f"Killer {n}", "health": 4, "attack": 3, "block": 2, "effects": effects}
        for n, effects in enumerate(["", "charm target", "bleed target; maim second target", "steal from rivals"] * 2)
    ],
    "events": [{"name": "Plain", "text": "Ask the referee"}, {"name": "Boom", "effects": "damage everyone by 2"}],
}


def options(rng, players):
    chosen = {switch: rng.random() < 0.3 for switch in SWITCHES}
    if rng.random() < 0.3:
        figures, each = {"health": 6, "attack": 3, "block": 2}, 1 + chosen["double_trouble"]
        chosen["killers"] = {name: [{"name": f"{name} {n}", **figures} for n in range(each)] for name in players}
    return chosen | ({"pack": PACK} if rng.random() < 0.5 else {})


def weight(prompt, answer):
    return {"attack": 3, "resolve": 5}.get(answer.move.do, 1)


def holds(game):
    view = game.view("table")
    living = [name for name, killer in view["killers"].items() if not killer["out"]]
    for name, killer in view["killers"].items():
        assert killer["events"] >= 0
        assert (killer["health"] > 0) == (name in living)
        if killer["out"]:
            assert not any(killer[key] for key in ("health", "events", "blocking", "bleeding", "maimed", "charmed_by"))
        elif killer["charmed_by"]:
            assert killer["charmed_by"] in living and killer["charmed_by"] != name and len(living) > 2
    if view["phase"] == "fight" and not game.picks:
        for player in view["players"].values():
            assert player["out"] == (not set(player["killers"]) & set(living))
