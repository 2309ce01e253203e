"""The finale: the count of money, the brawl and the boss."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.chance import Contest, Request
from companion.engine.events import WentOut
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.games.suburban_assassin import events
from companion.games.suburban_assassin.rules import guesses
from companion.games.suburban_assassin.state import BLOCKS, SURPRISES, WOUND, Phase, Suburb

BLOCK_ODDS = message("A spin of 8 or more blocks the strike. Otherwise it costs {wound} hit points.", wound=WOUND)


def begin(game: Suburb) -> None:
    game.phase, game.turn, game.contest, game.bout = "money", None, None, 0
    game.spinning, game.lying_low, game.returning, game.movers = [], [], [], []
    guesses.mark_all_suspects(game)
    game.tell(events.TrackEnded())
    absent = [
        player
        for player in game.still_in
        if game.players[player].buried or (game.players[player].dead and game.options.dead_stay_out)
    ]
    # If the house rules would leave nobody to fight it, everybody does.
    for player in absent if absent != game.still_in else ():
        game.players[player].out = True
        game.tell(WentOut(player=player))
    for player in game.still_in:
        seated = game.players[player]
        seated.get_up()
        seated.loses_next_round = seated.loses_this_round = False
    if len(game.still_in) > 1:
        game.tell(events.CountMoney())


def step(game: Suburb) -> bool:
    """Take the next step that needs nobody, if there is one. Return whether another may follow."""
    if game.boss is None:
        return find_richest(game)
    phase: Phase = "brawl" if len(game.brawlers) > 1 else "boss"
    if phase != game.phase:
        game.phase = phase
        call_off(game)
        game.tell(events.TakePlaces(boss=game.boss, survivor=game.brawlers[0] if phase == "boss" else None))
    if game.turn is None and game.contest is None and not game.surprise_is_due:
        spin_off(game, game.fighters)
    elif game.turn and game.target is None and len(game.rivals) == 1:
        aim(game, game.rivals[0])
    return False


def find_richest(game: Suburb) -> bool:
    if game.contest or game.yet_to_count:
        return False
    most = max(game.players[player].money or 0 for player in game.still_in)
    richest = [player for player in game.still_in if game.players[player].money == most]
    if len(richest) == 1:
        crown(game, richest[0])
    else:
        spin_off(game, richest)
    return True


def crown(game: Suburb, player: PlayerId) -> None:
    game.boss = player
    game.tell(events.BecameBoss(player=player))


def spin_off(game: Suburb, players: list[PlayerId]) -> None:
    game.bout += 1
    game.contest = Contest(players=players)


def call_off(game: Suburb) -> None:
    game.contest = game.turn = game.target = None


def take_strike(game: Suburb, player: PlayerId) -> None:
    game.turn = player
    if len(game.rivals) > 1:
        game.tell(events.Strikes(player=player))


def aim(game: Suburb, target: PlayerId) -> None:
    assert game.turn is not None
    game.target = target
    game.tell(events.Strikes(player=game.turn, target=target))


def requests(game: Suburb) -> Sequence[Request]:
    """On the screens no spin waits for a tap, so the finale stops only for a choice of target."""
    return [replace(spin, follows=True) for spin in _spins(game)]


def _spins(game: Suburb) -> Sequence[Request]:
    if game.contest and game.boss is None:
        ask, hint = message("A tie for richest"), message("The highest spin is the boss.")
        return game.contest.requests("richest", game.bout, ask, hint)
    if game.contest:
        ask, hint = message("Who strikes?"), message("Whoever spins highest strikes.")
        return game.contest.requests("strike", game.bout, ask, hint)
    if game.target:
        ask = message("Does {player} block?", player=game.name(game.target))
        return [Request("spinner", "block", game.bout, game.target, 1, ask, BLOCK_ODDS, succeeds=BLOCKS)]
    if game.surprise_is_due:
        ask = message("A surprise attack")
        hint = message("A spin of 7 or more takes {wound} hit points from the boss.", wound=WOUND)
        return [Request("spinner", "surprise", 1, game.brawlers[0], 1, ask, hint, succeeds=SURPRISES)]
    return ()


def block(game: Suburb, spin: int) -> None:
    assert game.turn is not None and game.target is not None
    land_blow(game, game.turn, game.target, hit=spin not in BLOCKS)
    call_off(game)


def surprise(game: Suburb, player: PlayerId, spin: int) -> None:
    assert game.boss is not None
    game.surprise_tried = True
    land_blow(game, player, game.boss, hit=spin in SURPRISES, surprise=True)


def land_blow(game: Suburb, player: PlayerId, target: PlayerId, hit: bool, surprise: bool = False) -> None:
    seated = game.players[target]
    seated.hp = max(seated.hp - WOUND * hit, 0)
    game.tell(events.Struck(player=player, target=target, hit=hit, surprise=surprise, left=seated.hp))
    if not seated.hp:
        game.knock_out(target, player)
