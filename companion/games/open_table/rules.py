"""The rules of an open table that several moves share."""

from collections.abc import Iterable, Sequence

from companion.engine.chance import Request, Value
from companion.engine.corrections import GiveTurn
from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.engine.moves import Move
from companion.engine.names import name_key
from companion.games.open_table import events
from companion.games.open_table.state import Said, Tabletop


def begin(game: Tabletop) -> None:
    game.options.check()
    for player in game.players:
        welcome(game, player)
    if game.options.counters:
        game.tell(events.SetOut(counters=game.options.counters))
    if not game.options.turn_marker:
        game.turn = None


def judge(game: Tabletop) -> None:
    """End the game when one player is left, and open the box when nobody is awaited."""
    if len(game.still_in) <= 1:
        game.end(game.still_in)
    if game.box and game.box.sealed:
        game.box.answers = {player: said for player, said in game.box.answers.items() if player in game.still_in}
        if not game.awaited:
            open_box(game)


def require_marker(game: Tabletop) -> None:
    require(game.options.turn_marker, message("This table has no turn marker."))


def count(game: Tabletop, player: PlayerId, counter: str, by: int) -> None:
    game.players[player].counters[counter] += by
    if game.spent(player) and not game.players[player].out:
        game.knock_out(player, None)
        if game.turn == player:
            game.pass_turn()


# Chance


def draws_due(game: Tabletop) -> Sequence[Request]:
    if game.draw is None or game.draw.value is not None:
        return ()
    # The label leaves out the player, or undoing and drawing in another name would buy a second try.
    return [Request(game.draw.device, game.draw.device, game.draws[game.draw.device])]


def take_draw(game: Tabletop, request: Request, value: Value) -> None:
    assert game.draw is not None
    game.draw.value = value
    game.tell(events.Drew(device=game.draw.device, by=game.draw.by, value=value))


# The box


def open_box(game: Tabletop) -> None:
    box = game.sealed_box
    box.sealed = False
    if box.opens == "tally":
        box.tally, box.answers = _tallied(box.answers.values()), {}
    leaders = [row for row in box.tally if row[1] == box.tally[0][1]]
    game.tell(events.Opened(opens=box.opens, takes=box.takes, leader=leaders[0] if len(leaders) == 1 else None))
    for said, votes in box.tally:
        game.tell(events.Tallied(takes=box.takes, said=said, count=votes))
    audience: list[PlayerId] | None = [] if box.opens == "referee" else None
    for player in game.in_seat_order(box.answers):
        game.tell(events.Answered(player=player, takes=box.takes, said=box.answers[player], audience=audience))


def _tallied(answers: Iterable[Said]) -> list[tuple[Said, int]]:
    """Most first. Neither the order nor the spelling kept depends on who answered, or when."""
    alike: dict[Said, list[Said]] = {}
    for said in sorted(answers):
        alike.setdefault(name_key(said) if isinstance(said, str) else said, []).append(said)
    return sorted(((same[0], len(same)) for same in alike.values()), key=lambda row: -row[1])


def empty_box(game: Tabletop) -> None:
    game.box = None
    game.tell(events.Emptied())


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
        game.players[player].counters[counter.name] = 1


def welcome(game: Tabletop, player: PlayerId) -> None:
    seated = game.players[player]
    seated.counters = seated.counters or {counter.name: counter.start for counter in game.options.counters}
    bring_back(game, player)
