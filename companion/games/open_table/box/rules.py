"""When the sealed box opens, and what it then holds."""

from collections.abc import Iterable

from companion.engine.model import PlayerId
from companion.engine.names import name_key
from companion.games.open_table.box import events
from companion.games.open_table.box.state import Box, Said, is_brief
from companion.games.open_table.state import Tabletop


def judge(game: Tabletop) -> None:
    """Drop the answers of and about those who are out, and open the box when nobody is awaited."""
    box, still_in = game.box, set(game.still_in)
    if box is None or not box.sealed:
        return
    box.answers = {player: said for player, said in box.answers.items() if player in still_in}
    if box.takes == "player":
        gone = [player for player in game.players if player not in still_in and player in box.answers.values()]
        box.answers = {player: said for player, said in box.answers.items() if said not in gone}
        for player in gone:
            game.tell(events.AskedAgain(named=player))
    if not game.awaited:
        open_box(game)


def open_box(game: Tabletop) -> None:
    box = game.sealed_box
    given = [said for said in box.answers.values() if said is not None]
    box.sealed, box.abstained = False, len(box.answers) - len(given)
    if box.opens == "tally" or (box.opens == "together" and box.takes != "text"):
        box.tally = _tallied(given)
    if box.opens == "tally":
        box.answers = {}
    _tell_what_it_held(game, box)


def _tell_what_it_held(game: Tabletop, box: Box) -> None:
    # Of numbers that open together, such as bids, the commonest is seldom the point.
    is_vote = box.opens == "tally" or box.takes == "player"
    leaders = [row for row in box.tally if is_vote and row[1] == box.tally[0][1]]
    leader = leaders[0] if len(leaders) == 1 and is_brief(leaders[0][0]) else None
    game.tell(events.Opened(opens=box.opens, takes=box.takes, leader=leader))
    for answer, votes in box.tally if is_vote else ():
        game.tell(events.Tallied(takes=box.takes, said=answer, count=votes))
    if box.opens == "tally" and box.abstained:
        game.tell(events.Abstentions(count=box.abstained))
    audience: list[PlayerId] | None = [] if box.opens == "referee" else None
    for player in game.in_seat_order(box.answers):
        if (said := box.answers[player]) is None:
            game.tell(events.Abstained(player=player, audience=audience))
        else:
            game.tell(events.Answered(player=player, takes=box.takes, said=said, audience=audience))


def _tallied(answers: Iterable[Said]) -> list[tuple[Said, int]]:
    """Most first. Neither the order nor the spelling kept depends on who answered, or when."""
    alike: dict[Said, list[Said]] = {}
    for said in sorted(answers):
        alike.setdefault(name_key(said) if isinstance(said, str) else said, []).append(said)
    return sorted(((same[0], len(same)) for same in alike.values()), key=lambda row: -row[1])


def empty_box(game: Tabletop) -> None:
    game.box = None
    game.tell(events.Emptied())
