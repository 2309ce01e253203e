"""Guests who came after a game began. Each is offered to it once, and joins as soon as its rules allow."""

from companion.engine.errors import Refusal
from companion.engine.model import REFEREE, Json
from companion.engine.play import check, read_move
from companion.storage.nights.scoring import Attendee
from companion.tables.night import Night
from companion.tables.table import Table


def offered(night: Night, table: Table) -> list[Attendee]:
    """Those about whom the referee has yet to decide."""
    game = table.game
    seated = sum(not player.left for player in game.players.values()) + len(promised(night, table))
    if seated >= game.about.given(dict(game.options)).most:
        return []
    undecided = (person for person in _late(night, table) if (table.code, person.person_id) not in night.latecomers)
    return [person for person in undecided if not game.between_rounds or _may_join(table, person)]


def promised(night: Night, table: Table) -> list[Attendee]:
    """Those who join when the round is over."""
    return [person for person in _late(night, table) if night.latecomers.get((table.code, person.person_id))]


async def answer(night: Night, table: Table, person: Attendee, joins: bool) -> None:
    night.latecomers[table.code, person.person_id] = joins
    try:
        await seat_promised(night, table)
    finally:
        night.watchers.publish()


async def seat_promised(night: Night, table: Table) -> None:
    while table.game.between_rounds and (waiting := promised(night, table)):
        # The promise is used up first, so that neither a second screen nor an undo seats them again.
        night.latecomers[table.code, waiting[0].person_id] = False
        await table.play(REFEREE, _joining(waiting[0]))


def _late(night: Night, table: Table) -> list[Attendee]:
    row, seated = table.saved.row, {table.saved.seats[player].person_id for player in table.game.players}
    if table.game.over or row.followed_by:
        return []
    late = (guest.person for guest in night.summary.guests if guest.joined_at > row.started_at)
    return [person for person in late if person.person_id not in seated]


def _joining(person: Attendee) -> Json:
    return {"do": "join", "player": person.name}


def _may_join(table: Table, person: Attendee) -> bool:
    try:
        check(table.game, read_move(table.game, _joining(person)))
    except Refusal:
        return False
    return True
