"""The rules of an open table that several moves share."""

from collections.abc import Sequence

from companion.engine.chance import Request, Value
from companion.engine.corrections import GiveTurn
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import LARGEST_FIGURE, PlayerId
from companion.engine.moves import Move
from companion.games.open_table import events
from companion.games.open_table.box import rules as box_rules
from companion.games.open_table.deals import rules as deal_rules
from companion.games.open_table.sheet import rules as sheet_rules
from companion.games.open_table.state import Counter, Tabletop


def begin(game: Tabletop) -> None:
    game.options.check()
    for player in game.players:
        welcome(game, player)
    # An empty sheet says as much.
    if any(counter.start or not sheet_rules.is_in_use(game) for counter in game.options.counters):
        game.tell(events.SetOut(counters=game.options.counters))
    if not game.options.turn_marker:
        game.turn = None


def judge(game: Tabletop) -> None:
    """End the game if it is over, and open the box when nobody is awaited."""
    if not game.still_in:
        game.end([], shared="draw")
    # Someone who plays alone has outlasted nobody.
    elif len(game.still_in) == 1 < len(game.players) or sheet_rules.has_run_out(game):
        game.end(sheet_rules.leaders(game))
    deal_rules.judge(game)
    box_rules.judge(game)


def require_marker(game: Tabletop) -> None:
    require(game.options.turn_marker, message("This table has no turn marker."))


def after_change(game: Tabletop, player: PlayerId, counter: Counter, by: int) -> int:
    """Where this change leaves the counter. It is refused beyond what a counter holds."""
    after = counter.stopped(game.figure(player, counter.name) + by)
    too_far = message("A counter goes no further than {most:,} either way.", most=LARGEST_FIGURE)
    require(abs(after) <= LARGEST_FIGURE, too_far)
    return after


def count(game: Tabletop, player: PlayerId, counter: str, by: int) -> None:
    game.players[player].counters[counter] += by
    if game.spent(player) and not game.players[player].out:
        game.knock_out(player, None)
        if game.turn == player:
            game.pass_turn()


# Chance


def draws_due(game: Tabletop) -> Sequence[Request]:
    if game.draw is None or game.draw.value is not None:
        return deal_rules.draws_due(game)
    # The label leaves out the player, or undoing and drawing in another name would buy a second try.
    return [Request(game.draw.device, game.draw.device, game.draws[game.draw.device])]


def take_draw(game: Tabletop, request: Request, value: Value) -> None:
    if request.device == "card":
        deal_rules.take_draw(game, value)
        return
    assert game.draw is not None
    game.draw.value = value
    game.tell(events.Drew(device=game.draw.device, by=game.draw.by, value=value))


# Corrections


def check_correction(game: Tabletop, correction: Move) -> None:
    if isinstance(correction, GiveTurn):
        require_marker(game)


def adjust(game: Tabletop, player: PlayerId, figure: str, by: int) -> None:
    was_spent = game.spent(player)
    count(game, player, figure, by)
    if was_spent and not game.spent(player) and not game.players[player].left:
        bring_back(game, player)


def bring_back(game: Tabletop, player: PlayerId) -> None:
    game.players[player].out = False
    for counter in game.spent(player):
        held = game.players[player].counters
        held[counter.name] += -1 if held[counter.name] == counter.out_at else 1


def welcome(game: Tabletop, player: PlayerId) -> None:
    seated = game.players[player]
    seated.counters = seated.counters or {counter.name: counter.start for counter in game.options.counters}
    bring_back(game, player)
