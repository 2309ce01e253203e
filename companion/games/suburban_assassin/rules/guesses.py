"""The side game of the dead. A guess is marked in secret, and only the reveal tells whether it was right."""

from collections.abc import Sequence

from companion.engine.model import PlayerId
from companion.games.suburban_assassin.events import Guess, Marked
from companion.games.suburban_assassin.state import Suburb


def mark_suspect(game: Suburb, player: PlayerId) -> None:
    seated = game.players[player]
    # Naming a killer whom the whole table saw is no guess.
    if seated.suspect and not game.died_in_plain_sight(player):
        _mark(game, player, "suspect", seated.suspect, seated.suspect == seated.killer)
    seated.suspect = None


def mark_all_suspects(game: Suburb) -> None:
    for player in game.players:
        mark_suspect(game, player)


def mark_predictions(game: Suburb, victims: Sequence[PlayerId]) -> None:
    for player, seated in game.players.items():
        if seated.prediction:
            _mark(game, player, "predict", seated.prediction, seated.prediction in victims)
        seated.prediction = None


def _mark(game: Suburb, player: PlayerId, guess: Guess, target: PlayerId, right: bool) -> None:
    game.players[player].right_guesses += right
    game.tell(Marked(round=game.round, player=player, guess=guess, target=target, right=right, audience=[]))
