"""What can be read off the score sheet, and who is ahead."""

from collections.abc import Collection

from companion.engine.errors import Impossible
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.games.open_table.state import Tabletop

# The whole sheet is stored with every move.
MOST_ROUNDS = 999


def rounds(game: Tabletop) -> int:
    """How many have a cell in them."""
    return max(len(seated.cells) for seated in game.players.values())


def first_empty(game: Tabletop, player: PlayerId) -> int:
    return len(game.players[player].cells) + 1


def missing(game: Tabletop) -> list[PlayerId]:
    """Those still in who have no cell in the latest round."""
    latest = rounds(game)
    return [player for player in game.still_in if first_empty(game, player) <= latest]


def open_round(game: Tabletop) -> int:
    """The latest round, or the next one if that is complete."""
    return rounds(game) + (not missing(game))


def is_in_use(game: Tabletop) -> bool:
    """Whether the screens lead with the sheet."""
    options = game.options
    if not options.counters or options.layout == "life":
        return False
    return options.layout == "sheet" or options.ends_at is not None or rounds(game) > 0


def has_run_out(game: Tabletop) -> bool:
    """Whether `ends_at` ends the game now. It waits for the latest round, so that everyone has played as many."""
    limit = game.options.ends_at
    if limit is None or not rounds(game) or missing(game):
        return False
    first = game.counter(None)
    totals = [game.figure(player, first.name) for player in game.players]
    # A game that starts above its limit counts down to it.
    return min(totals) <= limit if limit < first.start else max(totals) >= limit


def leaders(game: Tabletop) -> list[PlayerId]:
    """Those still in who have the best first counter."""
    best = max(map(game.merit, game.still_in), default=0)
    return [player for player in game.still_in if game.merit(player) == best]


def ranking(game: Tabletop, winners: Collection[PlayerId]) -> dict[PlayerId, int]:
    """The winners, then those still in by their first counter, then all who are out together."""

    def standing(player: PlayerId) -> tuple[int, int]:
        return (2, 0) if player in winners else (0, 0) if game.players[player].out else (1, game.merit(player))

    standings = {player: standing(player) for player in game.players}
    best_first = sorted(standings.values(), reverse=True)
    return {player: 1 + best_first.index(own) for player, own in standings.items()}


def check_sound(game: Tabletop) -> None:
    for seated in game.players.values():
        if seated.cells and not game.options.counters:
            raise Impossible(message("it has a score sheet, but no counter"))
        if len(seated.cells) > MOST_ROUNDS or any(abs(cell) > LARGEST_FIGURE for cell in seated.cells):
            raise Impossible(message("its score sheet is too long, or holds a score that is too large"))
