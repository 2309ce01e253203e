"""Dealing from the seed, and keeping the ring closed as players go and come."""

from collections.abc import Sequence

from companion.engine.chance import Request, Value
from companion.engine.dealing import Deal
from companion.engine.errors import Impossible
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.games.open_table.deals import events
from companion.games.open_table.deals.plan import DealPlan
from companion.games.open_table.deals.state import Hand
from companion.games.open_table.state import Tabletop


def deal(game: Tabletop, plan: DealPlan) -> None:
    """It replaces the last deal, of either kind. The draws follow within the same move."""
    secrets, players = game.secrets, game.still_in
    secrets.deals += 1
    secrets.plan, secrets.hands, secrets.ring, secrets.hunters = plan, {}, [], []
    secrets.dealing = Deal(players=players, cards=len(players) if plan.ring else len(plan.deck(len(players))))
    game.tell(events.Dealt(ring=plan.ring))
    game.tell(events.TimeToLook(ring=plan.ring))


def draws_due(game: Tabletop) -> Sequence[Request]:
    secrets = game.secrets
    if secrets.dealing and secrets.plan:
        return secrets.dealing.requests("ring" if secrets.plan.ring else "deal", secrets.deals)
    if not game.over and (place := _next_place(game)):
        # The label leaves out who comes, or undoing and joining under another name would buy a second try.
        return place.requests(f"ring-{secrets.deals}-place", len(secrets.ring) + 1)
    return ()


def take_draw(game: Tabletop, value: Value) -> None:
    secrets = game.secrets
    if secrets.dealing is None:
        _put_into_the_ring(game, value)
    elif places := secrets.dealing.record(value):
        secrets.dealing = None
        _hand_out(game, places)


def _hand_out(game: Tabletop, places: dict[PlayerId, int]) -> None:
    secrets = game.secrets
    assert secrets.plan is not None
    if secrets.plan.ring:
        secrets.ring, secrets.hunters = sorted(places, key=places.__getitem__), game.still_in
        _tell_targets(game, {})
        return
    deck = secrets.plan.deck(len(places))
    for player, place in places.items():
        secrets.hands[player] = Hand(card=deck[place].name, knows=deck[place].knows)
        game.tell(events.Received(player=player, card=deck[place].name, audience=[player]))


def _next_place(game: Tabletop) -> Deal | None:
    """For someone in the game who is not in the ring: one card for each player who could come to hunt them."""
    ring, still_in = game.secrets.ring, game.still_in if game.secrets.ring else []
    outside = [player for player in still_in if player not in ring]
    return Deal(players=outside[:1], cards=max(len(still_in) - len(outside), 1)) if outside else None


def _put_into_the_ring(game: Tabletop, value: Value) -> None:
    place, ring = _next_place(game), game.secrets.ring
    assert place is not None
    behind = [number for number, player in enumerate(ring, 1) if not game.players[player].out] or [0]
    ring.insert(behind[int(value) - 1], place.players[0])
    judge(game)


def judge(game: Tabletop) -> None:
    """Tell the table when someone has left the ring or entered it, in whatever way."""
    secrets = game.secrets
    if not secrets.ring or game.over or _next_place(game) or set(secrets.hunters) == set(game.still_in):
        return
    before, secrets.hunters = secrets.targets(secrets.hunters), game.still_in
    game.tell(events.RingChanged())
    _tell_targets(game, before)


def _tell_targets(game: Tabletop, before: dict[PlayerId, PlayerId]) -> None:
    targets = game.secrets.targets(game.still_in)
    for player in game.in_seat_order(targets):
        if targets[player] != before.get(player):
            game.tell(events.Hunts(player=player, target=targets[player], audience=[player]))


def catch(game: Tabletop, player: PlayerId) -> None:
    hunter = next(hunter for hunter, target in game.secrets.targets(game.still_in).items() if target == player)
    # Not `knock_out`, whose public event names the killer.
    game.credit(hunter, player)
    game.put_out(player)
    game.tell(events.WasCaught(player=player))
    game.tell(events.Catches(player=hunter, target=player, audience=[hunter]))


def check_sound(game: Tabletop) -> None:
    secrets = game.secrets
    if draws_due(game) or secrets.dealing:
        raise Impossible(message("it stops in the middle of a deal"))
    if len(set(secrets.ring)) < len(secrets.ring):
        raise Impossible(message("a player is in its ring twice"))
