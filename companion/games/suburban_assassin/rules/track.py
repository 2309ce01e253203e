"""A round on the track: orders, spins, revival and moving."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.engine.chance import Request
from companion.engine.errors import require
from companion.engine.messages import Text, message
from companion.engine.model import PlayerId
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.rules import finale, guesses
from companion.games.suburban_assassin.state import AVENGES, ODD, REVIVES, Means, Suburb, same_square


class Attack(NamedTuple):
    attacker: PlayerId
    target: PlayerId
    spin: int | None
    hits: bool


def require_track(game: Suburb) -> None:
    require(not game.in_finale, message("The track has ended, and this is the finale."))


def require_on_the_track(game: Suburb, player: PlayerId) -> None:
    game.require_in(player)
    game.require(player, not game.players[player].dead, message("{player} is dead."))
    game.require(player, not game.players[player].retired, message("{player} has retired."))


def require_orders(game: Suburb) -> None:
    require_track(game)
    require(game.phase == "orders", message("This round's orders are locked."))


def require_moving(game: Suburb) -> None:
    require_track(game)
    require(game.phase == "moving", message("It is not yet time to move the pawns."))
    require(game.contest is None, message("The knife fight comes first."))


def require_mover(game: Suburb, player: PlayerId) -> None:
    require_moving(game)
    if game.moves_together:
        game.require(player, player in game.movers, message("{player} has no move left this round."))
    else:
        game.require(game.turn, player == game.turn, message("It is {player}'s move."))


# Orders


def begin_round(game: Suburb) -> None:
    game.phase, game.turn, game.bout = "orders", None, 0
    game.came_back, game.revival_spun = [], False
    game.lying_low = [player for player in game.yet_to_retire if game.players[player].dead]
    for seated in game.players.values():
        seated.loses_this_round, seated.loses_next_round = seated.loses_next_round, False
        seated.order, seated.defended, seated.avenges = None, False, False
    game.tell(events.RoundBegan(round=game.round))
    if game.active and not game.locks_itself:
        game.tell(events.OrdersDue(excused=[player for player in game.players if player not in game.active]))


def lock(game: Suburb) -> None:
    game.phase = "spins"
    game.tell(events.Locked())
    for seated in game.players.values():
        seated.spin = seated.revenge_spin = None
    game.spinning = [
        player
        for player in ([] if game.skips_orders else game.active)
        if game.options.everyone_spins or game.order_of(player).action != "nothing"
    ]


def spin_in_secret(game: Suburb, player: PlayerId, spin: int) -> None:
    game.spinning.remove(player)
    if game.phase == "spins":
        game.players[player].spin = spin
    elif game.players[player].avenges:
        game.players[player].revenge_spin = spin


def resolve_orders(game: Suburb) -> None:
    attacks, skipped = [], game.skips_orders
    for player in [] if skipped else game.active:
        seated, order = game.players[player], game.order_of(player)
        seated.defended = order.action == "defend" and seated.spin in ODD
        game.tell(
            events.CarriedOut(
                round=game.round,
                player=player,
                action=order.action,
                target=order.target,
                spin=None if order.action == "nothing" else seated.spin,
                defended=seated.defended,
                audience=[player],
            )
        )
        if order.target:
            attacks.append(Attack(player, order.target, seated.spin, seated.spin in ODD))
    victims = resolve_attacks(game, "order", attacks)
    if not victims and not skipped:
        game.tell(events.NobodyDied(round=game.round))
    guesses.mark_predictions(game, victims)
    begin_revival(game)


def resolve_attacks(game: Suburb, means: Means, attacks: Sequence[Attack]) -> list[PlayerId]:
    """Resolve these together, given in seat order, and return who died."""
    defence_helps = means == "order" or (means == "ambush" and game.options.defence_stops_assassins)
    killers: dict[PlayerId, PlayerId] = {}
    for attacker, target, spin, hits in sorted(attacks, key=lambda attack: -(attack.spin or 0)):
        if not game.players[target].on_the_track:  # put out by the referee since
            continue
        result: events.Result
        if not hits:
            result = "missed"
        elif defence_helps and game.players[target].defended:
            result = "stopped"
        else:
            result = "killed" if killers.setdefault(target, attacker) == attacker else "outdone"
        game.tell(
            events.Attacked(
                round=game.round,
                means=means,
                attacker=attacker,
                target=target,
                spin=spin,
                result=result,
                audience=[],
            )
        )
    victims, for_good = game.in_seat_order(killers), means == "revenge" and game.options.permanent_revenge
    for victim in victims:
        seated = game.players[victim]
        seated.fall()
        seated.killer, seated.killed_by, seated.buried = killers[victim], means, for_good
        seated.fell_in = game.round
        game.players[killers[victim]].revenges += means == "revenge"
        game.credit(killers[victim], victim)
    if victims:
        game.tell(events.Died(round=game.round, means=means, players=victims))
        game.tell(events.LayDown(players=victims, for_good=for_good))
    return victims


# Revival


def begin_revival(game: Suburb) -> None:
    game.phase = "revival"
    most = game.options.most_misses
    for player in [player for player in game.lying_low if most and game.players[player].misses >= most]:
        come_back(game, player)


def spin_to_revive(game: Suburb, player: PlayerId, spin: int) -> None:
    game.revival_spun = True
    if spin in REVIVES:
        come_back(game, player)
    else:
        game.lying_low.remove(player)
        game.players[player].misses += 1
        game.tell(events.StayedDead(round=game.round, player=player))


def come_back(game: Suburb, player: PlayerId) -> None:
    seated = game.players[player]
    guesses.mark_suspect(game, player)
    seated.get_up()
    seated.comebacks += 1
    game.lying_low.remove(player)
    game.came_back.append(player)
    game.unasked = [other for other in game.unasked if other != player]
    game.returning = game.in_seat_order([*game.returning, player])
    game.tell(events.CameBack(round=game.round, player=player))
    pawns = sum(not game.players[other].buried for other in game.still_in)
    game.tell(events.StandUp(player=player, other_pawns=pawns - 1))
    if seated.killer:
        game.tell(events.LearnedKiller(player=player, killer=seated.killer, audience=[player]))


def return_unasked(game: Suburb, player: PlayerId) -> None:
    game.tell(events.HasNoRevenge(player=player, for_revenge=game.players[player].killed_by == "revenge"))
    return_to_track(game, player, None, revenge=False)
    game.unasked = game.in_seat_order([*game.unasked, player])


def return_to_track(game: Suburb, player: PlayerId, square: str | None, revenge: bool) -> None:
    seated = game.players[player]
    seated.square, seated.avenges = square or seated.square, revenge
    game.returning.remove(player)
    game.tell(events.Returned(player=player, square=square))
    if revenge and seated.killer:
        game.tell(events.SworeRevenge(round=game.round, player=player, target=seated.killer, audience=[player]))
    # Even trying is a secret, for it would tell the table that the killer is alive and has not retired.
    if revenge or (game.options.everyone_spins and seated.killed_by != "revenge"):
        game.spinning = game.in_seat_order([*game.spinning, player])


def resolve_revenge(game: Suburb) -> None:
    attacks = [
        Attack(player, seated.killer, seated.revenge_spin, seated.revenge_spin in AVENGES)
        for player, seated in game.players.items()
        if seated.avenges and seated.killer
    ]
    resolve_attacks(game, "revenge", attacks)
    game.phase, game.movers = "moving", game.due_to_move


# Moving


def call_mover(game: Suburb) -> bool:
    """Give the turn to the next to move. If all have moved, begin the next round and return True."""
    game.turn = next(iter(game.movers), None)
    if game.turn is None:
        game.round += 1
        begin_round(game)
    return game.phase == "orders"


def land(
    game: Suburb,
    player: PlayerId,
    square: str | None,
    ambush: PlayerId | None,
    post: str | None,
    meets: Sequence[PlayerId],
) -> None:
    """`post` is the square of the tiny assassin that strikes, if the table says so."""
    game.unasked, game.turn = [], player
    game.movers.remove(player)
    game.players[player].square = square
    game.tell(events.Landed(player=player, square=square))
    waiting = (owner for owner in game.still_in if owner != player and game.assassin_on(owner, square))
    owner = ambush or next(waiting, None)
    if owner and resolve_ambush(game, owner, player, post or square):
        return
    there = [other for other in game.others_on_the_track(player) if same_square(game.players[other].square, square)]
    if there or meets:
        game.knife_fighters = game.in_seat_order([player, *there, *meets])
        finale.spin_off(game, list(game.knife_fighters))
        game.tell(events.KnivesOut(players=list(game.knife_fighters)))


def all_have_moved(game: Suburb) -> None:
    for player in game.movers:
        game.players[player].square = None
    game.unasked, game.movers = [], []
    game.tell(events.AllMoved())


def resolve_ambush(game: Suburb, owner: PlayerId, player: PlayerId, square: str | None) -> bool:
    """Return whether the player died."""
    if not resolve_attacks(game, "ambush", [Attack(owner, player, None, hits=True)]):
        if not game.options.hidden_assassins:
            game.tell(events.FoughtOff(player=player))
        return False
    if placed := game.assassin_on(owner, square) or next(reversed(game.players[owner].placed), None):
        game.players[owner].placed.remove(placed)
    game.tell(events.WentHome(player=owner, square=placed, audience=game.who_sees_assassins(owner)))
    return True


def retire(game: Suburb, player: PlayerId) -> None:
    game.movers.remove(player)
    game.players[player].retired, game.players[player].square = True, None
    game.tell(events.Retired(player=player))


def set_children(game: Suburb, player: PlayerId, count: int) -> None:
    seated = game.players[player]
    for square in seated.placed[count:]:
        game.tell(events.WentHome(player=player, square=square, audience=game.who_sees_assassins(player)))
    seated.children, seated.placed = count, seated.placed[:count]


def win_knife_fight(game: Suburb, winner: PlayerId) -> None:
    losers, game.knife_fighters = [player for player in game.knife_fighters if player != winner], []
    for loser in losers:
        game.players[loser].loses_next_round = True
    game.players[winner].knife_wins += bool(losers)
    game.tell(events.WonKnifeFight(round=game.round, player=winner, losers=losers))
    if losers:
        game.tell(events.LostTurn(players=losers))


# Chance


def requests(game: Suburb) -> Sequence[Request]:
    if game.contest:
        purpose, hint = f"knife-{game.turn}-{game.bout}", message("The highest spin wins, and the rest lose a round.")
        spins = game.contest.requests(purpose, game.round, message("Knife fight"), hint)
        return [replace(spin, follows=True) for spin in spins]
    if game.phase == "spins":
        hint = message("Everyone spins out of sight. An odd number succeeds.")
        return _secret_spins(game, "order", message("Secret spins"), hint)
    if game.phase == "revival" and game.lying_low:
        ask, hint = message("Only lying low?"), message("Spin a 9 or 10 to come back to life.")
        return [
            Request("spinner", "revival", game.round, player, 1, ask, hint, succeeds=REVIVES)
            for player in game.lying_low
        ]
    if game.phase == "revival" and not game.returning:
        hint = message("Spin out of sight. A 7 or more gets your revenge.")
        return _secret_spins(game, "revenge", message("Revenge?"), hint)
    return ()


def _secret_spins(game: Suburb, purpose: str, ask: Text, hint: Text) -> list[Request]:
    return [Request("spinner", purpose, game.round, player, 1, ask, hint, secret=True) for player in game.spinning]
