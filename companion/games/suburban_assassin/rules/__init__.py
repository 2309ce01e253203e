"""The rules of Suburban Assassin. `advance` takes the game through the phases of `track`, and then of `finale`."""

from collections.abc import Sequence

from companion.engine.chance import Request, Value
from companion.engine.model import PlayerId
from companion.games.suburban_assassin.rules import finale, track
from companion.games.suburban_assassin.state import Suburb


def advance(game: Suburb) -> None:
    """Take every step that needs nobody, until the game waits or is over."""
    while not game.over and _step(game):
        pass


def _step(game: Suburb) -> bool:
    if len(game.still_in) <= 1:
        game.end(game.still_in)
    elif game.in_finale:
        return finale.step(game)
    elif not game.yet_to_retire:
        finale.begin(game)
    elif game.phase == "orders" and game.locks_itself:
        track.lock(game)
    elif game.phase == "spins" and not game.spinning:
        track.resolve_orders(game)
    elif unasked := game.nothing_to_decide:
        track.return_unasked(game, unasked[0])
    elif game.phase == "revival" and not (game.lying_low or game.returning or game.spinning):
        track.resolve_revenge(game)
    elif game.awaits_mover:
        return track.call_mover(game)
    else:
        return False
    return True


def spins_due(game: Suburb) -> Sequence[Request]:
    return finale.requests(game) if game.in_finale else track.requests(game)


def take_spin(game: Suburb, request: Request, value: Value) -> None:
    player, spin = request.by, int(value)
    assert player is not None
    if game.contest:
        if winner := game.contest.record(player, spin):
            win_spin_off(game, winner)
    elif request.secret:
        track.spin_in_secret(game, player, spin)
    elif request.purpose == "revival":
        track.spin_to_revive(game, player, spin)
    elif request.purpose == "surprise":
        finale.surprise(game, player, spin)
    else:
        finale.block(game, spin)
    advance(game)


def win_spin_off(game: Suburb, winner: PlayerId) -> None:
    game.contest = None
    if game.phase == "money":
        finale.crown(game, winner)
    elif game.in_finale:
        finale.take_strike(game, winner)
    else:
        track.win_knife_fight(game, winner)
