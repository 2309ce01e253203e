"""A short game with one of everything that the reveal tells of."""

from tests.games.suburban_assassin.suburb import Table

PLAYERS = ["Ana", "Ben", "Zoë", "李明", "Wolfgang Amadeus"]


class Recorded(Table):
    def __init__(self):
        self.moves = []
        super().__init__(PLAYERS)

    def do(self, move, /, **fields):
        self.moves.append({"do": move, **fields})
        return super().do(move, **fields)


def feud():
    """Its moves. Ana wins."""
    ana, _, zoe, li, wolf = PLAYERS
    game = Recorded()
    game.orders(**{ana: "Ben", "Ben": ana, zoe: li, li: "defend", wolf: "Ben"}).do("lock")
    game.spins(**{ana: 7, "Ben": 4, zoe: 5, li: 3, wolf: 1}).moves_on()
    game.orders(**{zoe: ana}).orders(**{zoe: "defend"}).do("lock").spins(**{zoe: 2}).spins(Ben=8).moves_on()
    game.do("lock").spins(Ben=3).moves_on()
    game.orders(**{wolf: zoe}).do("lock").spins(**{wolf: 6}).spins(Ben=10)
    game.do("return", player="Ben", revenge=True).spins(Ben=9)
    game.do("land", player=zoe).do("land", player=li, ambush=zoe).do("land", player=wolf)
    game.finale(**{name: 900_000 if name == zoe else 1000 for name in PLAYERS})
    while not game.game.over:
        if requests := game.game.requests():
            by = game.game.name(requests[0].by)
            game.spins(**{by: 10 if by == ana else 1})
        else:
            game.do("strike", target=next(name for name in ("Ben", li, wolf) if name not in game.who("out")))
    return game.moves
