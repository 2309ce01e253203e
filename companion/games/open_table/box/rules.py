"""When the sealed box opens, and what it then holds."""

from collections.abc import Iterable

from companion.engine.model import PlayerId
from companion.engine.names import name_key
from companion.games.open_table.box import events
from companion.games.open_table.box.state import Said
from companion.games.open_table.state import Tabletop


def judge(game: Tabletop) -> None:
    """Open the box when nobody is awaited."""
    if game.box and game.box.sealed:
        game.box.answers = {player: said for player, said in game.box.answers.items() if player in game.still_in}
        if not game.awaited:
            open_box(game)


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
