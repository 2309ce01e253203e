"""A table of seven with every role, for tests."""

from companion.engine.play import play, read_move
from tests.scripts import Script

SEVEN = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus")
DEAL = {"Ana": "werewolf", "Ben": "werewolf", "Cy": "seer", "Di": "doctor", "Eve": "hunter", "Flo": "jester"}


def pick(player, target):
    return {"do": "pick", "player": player, "target": target}


def vote(player, target):
    return {"do": "vote", "player": player, "target": target}


class Village(Script):
    """It keeps every event in `told`."""

    def __init__(self, players=SEVEN, **options):
        super().__init__("werewolf", players, **({"deal": DEAL} | options))
        self.told = []

    def make(self, data):
        self.told += play(self.game, read_move(self.game, data), self.seeds).events
        super().make(data)

    def picks(self, **targets):
        for player, target in targets.items():
            self.make(pick(player, target))
        return self

    def votes(self, **targets):
        for player, target in targets.items():
            self.make(vote(player, target))
        return self

    def night(self, **targets):
        return self.picks(**targets).do("lock")

    def votes_out(self, target):
        return self.votes(**dict.fromkeys(self.living, target))

    @property
    def living(self):
        return [name for name, shown in self.view()["players"].items() if not shown["out"]]

    @property
    def dead(self):
        return [name for name, shown in self.view()["players"].items() if shown["out"]]

    @property
    def at(self):
        return self.view()["round"], self.view()["phase"]

    def roles(self, viewer):
        return {name: shown["role"] for name, shown in self.view(viewer)["players"].items() if shown["role"]}

    def notes(self, name):
        return self.frame(name).board.card.notes
