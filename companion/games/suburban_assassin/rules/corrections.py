"""What the referee's corrections do, on the track and in the finale."""

from companion.engine.corrections import Adjust, GiveTurn, Join
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.games.suburban_assassin.rules import finale, track, win_spin_off
from companion.games.suburban_assassin.state import Suburb


def check_correction(game: Suburb, correction: Move) -> None:
    if isinstance(correction, Join):
        track.require_track(game)
    elif isinstance(correction, Adjust) and correction.figure == "hp":
        require(game.in_finale, message("Nobody is wounded before the finale."))
        game.require_in(correction.player)
    elif isinstance(correction, GiveTurn) and game.in_finale:
        require(game.phase != "money" and not game.surprise_is_due, message("The striking has not begun."))
        require(correction.player in game.fighters, message("The boss waits for whoever survives the brawl."))
    elif isinstance(correction, GiveTurn):
        track.require_moving(game)
        track.require_on_the_track(game, correction.player)


def adjust(game: Suburb, player: PlayerId, figure: str, by: int) -> None:
    seated = game.players[player]
    if figure == "kills":
        seated.kills += by
    elif figure == "children":
        track.set_children(game, player, seated.children + by)
    else:
        seated.hp += by
        if not seated.hp:
            game.knock_out(player, None)
            put_out(game, player)


def put_out(game: Suburb, player: PlayerId) -> None:
    seated = game.players[player]
    seated.out = True
    if not game.in_finale:
        if not seated.dead:
            seated.killer = seated.killed_by = None
        seated.fall()
        seated.order, seated.avenges = None, False
    for waiting in (game.spinning, game.lying_low, game.returning, game.movers, game.knife_fighters):
        if player in waiting:
            waiting.remove(player)
    if player in (game.turn, game.target):
        finale.call_off(game)
        game.knife_fighters = []
    elif game.contest and (winner := game.contest.drop(player)):
        win_spin_off(game, winner)


def bring_back(game: Suburb, player: PlayerId) -> None:
    seated = game.players[player]
    if not (seated.out or seated.dead):
        seated.retired = False
    seated.out, seated.hp = False, max(seated.hp, 1)
    seated.get_up()
    if player in game.lying_low:
        game.lying_low.remove(player)
    if game.in_finale:
        # Any spin-off is held again, with them in it.
        game.contest = None


def give_turn(game: Suburb, player: PlayerId) -> None:
    if game.in_finale:
        finale.call_off(game)
        game.bout += 1
        finale.take_strike(game, player)
    else:
        game.movers = [player, *(other for other in game.movers if other != player)]
