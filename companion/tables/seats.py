"""Phones at a table: claiming a seat, being let in, being connected, and being freed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.errors import Refusal, require
from companion.engine.model import PlayerId
from companion.storage import seating
from companion.tables.table import Table

MOST_KNOCKS = 24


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
    return taken


async def claim(table: Table, player: PlayerId) -> str:
    """Ask for a seat, and get a ticket to take to `admission`. Before play begins it is granted at once."""
    if player not in free_seats(table):
        raise Refusal("That seat is taken. If it is yours, ask the referee to free it.")
    require(len(table.knocks) < MOST_KNOCKS, "Too many phones are waiting for the referee. Try again in a moment.")
    ticket = seating.new_token()
    table.knocks[ticket] = player
    if table.saved.steps == 1:
        await admit(table, ticket)
    else:
        table.publish()
    return ticket


async def admit(table: Table, ticket: str) -> None:
    player = table.knocks.get(ticket)
    try:
        require(player and await take(table, player), "That seat has just been taken.")
        table.admitted[ticket] = token_of(table, str(player))
    finally:
        turn_away(table, ticket)


def turn_away(table: Table, ticket: str) -> None:
    table.knocks.pop(ticket, None)
    table.publish()


def admission(table: Table, ticket: str) -> str | None:
    """The seat's token, or None while the referee has yet to answer."""
    if ticket in table.admitted:
        return table.admitted[ticket]
    require(ticket in table.knocks, "The referee has not let this phone in. Pick your seat again.")
    return None


@contextmanager
def connected(table: Table, player: PlayerId) -> Iterator[None]:
    table.connected[player] = table.connected.get(player, 0) + 1
    table.publish()
    try:
        yield
    finally:
        table.connected[player] -= 1
        table.publish()
