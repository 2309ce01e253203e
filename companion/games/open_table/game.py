"""The open table put together, with what each viewer is shown."""

from collections.abc import Iterator

from companion.engine.game import About
from companion.engine.model import REFEREE, Json, PlayerId, Viewer
from companion.engine.panels import Badge, Board, Tile
from companion.engine.prompts import Prompt
from companion.games.open_table.box import Box, Said, shown
from companion.games.open_table.moves import MOVES
from companion.games.open_table.prompts import prompts
from companion.games.open_table.rules import TableRules


class OpenTable(TableRules):
    about = About(
        "open-table",
        "Any other game",
        "Counters, a turn marker, coin, spinner and die, and a sealed box.",
        help=("open-table",),
    )

    def prompts(self) -> Iterator[Prompt]:
        return prompts(self)

    def readable(self, box: Box, viewer: Viewer) -> dict[str, Said]:
        """The answers that this viewer may read, by name. It is the one gate for the view and the board."""
        everything = not box.sealed and (box.opens == "together" or viewer == REFEREE)
        return {
            self.name(player): shown(box.answers[player], box.takes, self.names)
            for player in self.in_seat_order(box.answers)
            if everything or player == viewer
        }

    def figures(self, player: PlayerId, viewer: Viewer) -> Json:
        return {"counters": dict(self.players[player].counters), "out": self.players[player].out}

    def table_figures(self, viewer: Viewer) -> Json:
        draw = self.draw
        return {
            "name": self.options.name,
            "draw": draw and {"device": draw.device, "by": draw.by and self.name(draw.by), "value": draw.value},
            "box": self.box and self._box(self.box, viewer),
        }

    def _box(self, box: Box, viewer: Viewer) -> Json:
        return {
            "question": box.question,
            "takes": box.takes,
            "opens": box.opens,
            "sealed": box.sealed,
            "awaited": [*map(self.name, self.awaited)],
            "answers": self.readable(box, viewer),
            "tally": [{"answer": shown(said, box.takes, self.names), "count": count} for said, count in box.tally],
        }

    def board(self, viewer: Viewer) -> Board:
        box, facts, secrets = self.box, [], []
        if box and box.sealed:
            facts = [f"{len(box.answers)} of {len(self.still_in)} handed in"]
        elif box and box.opens == "tally":
            facts = [f"{count} for {shown(said, box.takes, self.names)}" for said, count in box.tally]
        # A sealed answer is not even on its owner's board, because the referee can open any seat.
        if box and not box.sealed and box.opens == "referee":
            secrets = [f"{name}: {said}" for name, said in self.readable(box, viewer).items()]
        elif box and not box.sealed and box.opens == "together":
            facts = [f"{name}: {said}" for name, said in self.readable(box, viewer).items()]
        topic = "The sealed box" if box else "Counters and turns"
        awaited = set(self.awaited)
        tiles = [self._tile(player, awaited) for player in self.players]
        return Board(tiles, self.options.name or "", facts, topic, secrets)

    def _tile(self, player: PlayerId, awaited: set[PlayerId]) -> Tile:
        seated = self.players[player]
        if seated.out:
            return Tile(player, seated.name, badges=[Badge("left" if seated.left else "out")], mark="out")
        counters = [(str(value).replace("-", "−"), name) for name, value in seated.counters.items()]
        figure, unit = counters[0] if counters else ("", "")
        detail = ", ".join(f"{name} {value}" for value, name in counters[1:])
        turn = player == self.turn and not self.over
        badges = [Badge("turn", "accent")] if turn else []
        if awaited:
            badges.append(Badge("to answer") if player in awaited else Badge("handed in", "good"))
        return Tile(player, seated.name, figure, unit, None, detail, badges, "turn" if turn else None)


OpenTable.moves = MOVES
