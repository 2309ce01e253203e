"""Phones at a table: claiming a seat, being let in, being connected, and being freed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import PlayerId
from companion.storage.journal import seating
from companion.storage.nights import attendance
from companion.tables.seat_requests import require_room
from companion.tables.table import Table


def same_secret(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())


def holder(table: Table, token: str) -> PlayerId | None:
    seats = table.saved.seats
    return next((player for player in table.game.players if same_secret(token, seats[player].token)), None)


def token_of(table: Table, player: PlayerId) -> str:
    return table.saved.seats[player].token


def free_seats(table: Table) -> list[PlayerId]:
    players = table.game.players
    return [player for player in players if not table.saved.seats[player].claimed and not players[player].left]


async def take(table: Table, player: PlayerId) -> bool:
    """Mark a seat as held, and tell the table. False if it already was."""

    async def work() -> bool:
        seat = table.saved.seats[player]
        if seat.claimed:
            return False
        await table.database.write(seating.claim, seat.game_id, player)
        seat.claimed = True
        return True

    taken = not table.saved.seats[player].claimed and await table.in_turn(work)
    if taken:
        await table.announce("claimed", player)
        await table.tell_the_night()
    return taken


async def claim(table: Table, player: PlayerId, even_if_taken: bool = False) -> str:
    """Ask for a seat, and get a ticket to take to `admission`. Before play begins a free one is granted at once."""
    is_free = player in free_seats(table)
    table.game.require(player, not table.game.players[player].left, message("{player} has left this game."))
    require(
        is_free or even_if_taken, message("That seat has just been taken. If it is yours, tap it to ask the referee.")
    )
    require_room(table.seat_requests)
    ticket = seating.new_token()
    is_hosts = player == await table.database.read(attendance.hosts_seat, table.saved.row)
    if is_free and not table.has_begun and not is_hosts:
        await _grant(table, ticket, player)
    else:
        table.seat_requests[ticket] = player
        table.publish()
    return ticket


async def admit(table: Table, ticket: str) -> None:
    """Any other phone that asks for the same seat is turned away."""
    player = table.seat_requests.asked_for(ticket)
    try:
        await _grant(table, ticket, player)
        table.seat_requests.keep_only(table.game.players.keys() - {player})
    finally:
        turn_away(table, ticket)


async def _grant(table: Table, ticket: str, player: PlayerId) -> None:
    require(await take(table, player), message("That seat has just been taken."))
    table.seat_requests.granted[ticket] = token_of(table, player)


def turn_away(table: Table, ticket: str) -> None:
    table.seat_requests.pop(ticket, None)
    table.publish()


def granted(table: Table, ticket: str) -> str | None:
    """The token of the seat that this ticket was given, unless the seat has been freed since."""
    token = table.seat_requests.granted.get(ticket)
    return token if token and holder(table, token) else None


def admission(table: Table, ticket: str) -> str | None:
    """The seat's token, or None while the referee has yet to answer."""
    token = granted(table, ticket)
    require(
        token or ticket in table.seat_requests, message("The referee has not let this phone in. Pick your seat again.")
    )
    return token


@contextmanager
def connected(table: Table, player: PlayerId) -> Iterator[None]:
    table.connected[player] = table.connected.get(player, 0) + 1
    table.publish()
    try:
        yield
    finally:
        table.connected[player] -= 1
        table.publish()
