"""Dealing cards face down, from the game's seed."""

from companion.engine.chance import Request, Value
from companion.engine.model import Model, Natural, PlayerId


class Deal(Model):
    """One card each from a pile of `cards`, which may hold more than there are players.

    Each player in turn takes one of the cards that are left, so every deal is as likely as any other. The draws are
    told to nobody but a manager: where a player's own card lay in the pile would tell them what had gone before.
    """

    players: list[PlayerId]
    cards: Natural
    # For each player so far: which of the cards that were left, counted from 1.
    drawn: list[Natural] = []

    def requests(self, purpose: str, round: int) -> list[Request]:
        """No two deals of one game may have the same `purpose` and `round`. All are drawn with the move that deals."""
        return [
            Request("card", purpose, round, attempt=place + 1, secret=True, cards=self.cards - place)
            for place in range(len(self.drawn), len(self.players))
        ]

    def record(self, value: Value) -> dict[PlayerId, int] | None:
        """Note the next draw. After the last, give each player's card, as its place in the pile counted from 0."""
        self.drawn.append(int(value))
        if len(self.drawn) < len(self.players):
            return None
        pile = list(range(self.cards))
        return {player: pile.pop(drawn - 1) for player, drawn in zip(self.players, self.drawn, strict=True)}
