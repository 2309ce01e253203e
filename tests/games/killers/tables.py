"""Games of Killers for the tests to start from."""

from tests.scripts import Script

FOUR = ("Ana", "Ben", "Cy", "Di")
FIGURES = {"Axe": (10, 4, 1), "Brute": (12, 3, 3), "Crow": (4, 2, 5), "Doll": (2, 1, 2)}


def card(name, **more):
    health, attack, block = FIGURES.get(name, (5, 2, 1))
    return {"name": name, "health": health, "attack": attack, "block": block, **more}


class Fight(Script):
    def __init__(self, players=FOUR, **options):
        super().__init__("killers", players, **options)

    def killer(self, name):
        return self.view()["killers"][name]

    def all(self, figure):
        return [killer[figure] for killer in self.view()["killers"].values()]

    def skill(self, *effects, **fields):
        """`skill(("damage", 2, "Doll"), ("apply", "maimed", "Crow"))`"""
        return self.do("skill", effects=[{key: value, "target": target} for key, value, target in effects], **fields)

    def passes(self, turns):
        for _ in range(turns):
            self.do("pass", killer=self.view()["acting"])
        return self

    def answer(self, label):
        (found,) = [answer for answer in self.frame().prompts[0].answers if answer.label == label]
        return found

    def tap(self, label, *values):
        self.make(self.answer(label).filled(values))
        return self


def fight(effects="", **options):
    """The rulebook's four killers. `effects` are those of Axe's skill."""
    killers = {player: [card(name)] for player, name in zip(FOUR, FIGURES, strict=True)}
    killers["Ana"][0]["effects"] = effects
    return Fight(killers=killers, **options)


def doubles(**options):
    killers = {player: [card(name), card(f"{name} II")] for player, name in zip(FOUR, FIGURES, strict=True)}
    return Fight(killers=killers, double_trouble=True, **options)


def rolled(game, *values):
    for player, value in zip(FOUR, values, strict=True):
        if value:
            game.do("roll", by=player, value=value)
    return game
