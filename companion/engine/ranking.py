"""How a finished game placed its players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.engine.game import AnyGame
from companion.engine.messages import Text, joined, message, number
from companion.engine.model import PlayerId
from companion.engine.panels import Tile, with_unit

_LONGEST_UNIT = 12


@dataclass(frozen=True)
class Placing:
    player: PlayerId
    name: str
    won: bool
    rank: int | None  # nobody has one when everyone lost
    score: int | None
    # From their tile: what the score counts, and whatever else it says.
    unit: Text = ""
    note: Text = ""
    unit_first: bool = False

    @property
    def figure(self) -> Text:
        return "" if self.score is None else number(self.score, ",")

    @property
    def spoken(self) -> Text:
        who = message("Place {place}: {player}", place=self.rank, player=self.name) if self.rank else self.name
        return joined([who, with_unit(self.figure, self.unit, self.unit_first), self.note], ", ")


def best_first(placings: Iterable[Placing]) -> list[Placing]:
    """Equal players stay in seat order."""
    return sorted(placings, key=lambda placing: placing.rank or 0)


def ranking(game: AnyGame, tiles: Sequence[Tile]) -> list[Placing]:
    """It takes the place of the tiles at the end, so it is empty unless they show the scores and somebody scored."""
    if game.outcome is None or game.outcome.result == "abandoned":
        return []
    scores, ranks = {player: game.score(player) for player in game.players}, game.ranks()
    one_each = sorted(tile.player for tile in tiles) == sorted(scores)
    if not (one_each and any(scores.values()) and all(tile.value in (None, scores[tile.player]) for tile in tiles)):
        return []
    words = {tile.player: _words_of(tile) for tile in tiles}
    return best_first(
        Placing(player, game.name(player), player in game.outcome.winners, ranks[player], score, *words[player])
        for player, score in scores.items()
    )


def _words_of(tile: Tile) -> tuple[Text, Text, bool]:
    """Its unit, its note, and whether the unit comes first."""
    # A long name that someone has typed for a counter would crowd out the player's own.
    is_long = isinstance(tile.unit, str) and len(tile.unit) > _LONGEST_UNIT
    note = joined([tile.detail, *(badge.text for badge in tile.badges)], ", ")
    return "" if is_long else tile.unit, note, tile.unit_first
