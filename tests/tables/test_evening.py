"""What surrounds the moves on a long night: changing games, the timer, late joiners, and moves that nobody sees."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import update

from companion.engine.errors import Refusal
from companion.engine.model import REFEREE, TABLE
from companion.storage.journal import journal
from companion.storage.records import lobby
from companion.tables import seats, viewing
from models import Game
from tests.tables.test_table import UNDO, challenge, logged, table_of
from tests.web.hosting import NAMES, eventually, order

pytestmark = pytest.mark.anyio

SUBURBS, LOCK = "suburban-assassin", {"do": "lock"}


async def suburb(room, **options):
    return await room.start({"game": SUBURBS, "players": NAMES, "options": options})


async def timed(room, seconds):
    """The first order starts the first round's timer."""
    table = await suburb(room, order_seconds=seconds)
    await table.play(REFEREE, {"do": "order", "player": NAMES[0], "action": "nothing"})
    return table


async def opened(room, game, *moves, **more):
    table = await table_of(room, game, *moves, **more)
    await room.gather(table)
    return table


async def phone(table, player):
    ticket = await seats.claim(table, player)
    if ticket in table.seat_requests:
        await seats.admit(table, ticket)
    return seats.admission(table, ticket)


async def last_weeks(room):
    table, then = await opened(room, "basic", challenge("Ben")), (datetime.now(UTC) - timedelta(7)).isoformat()
    aged = update(Game).where(Game.code == table.code).values(started_at=then, played_at=then, opened_at=then)
    await room.database.write(lambda session: session.exec(aged).close())
    await table.reload()
    return table


async def tap(table, do):
    button = getattr(viewing.scene(table, REFEREE), do)
    await table.play(REFEREE, {"do": do}, button.id)
    return str(button.label)


def orders(table):
    return [seated.order and seated.order.action for seated in table.game.players.values()]


async def test_the_tv_and_phones_come_back_from_a_look_at_an_old_game(room):
    old, tonights = await last_weeks(room), await opened(room, "basic")
    await room.gather(old)
    await room.gather(tonights)
    assert [viewing.scene(table, TABLE).followed_by for table in (old, tonights)] == [tonights.code, None]


async def test_reloading_the_referees_page_does_not_give_a_held_seat_to_an_earlier_phone(room):
    first = await opened(room, "basic")
    borrowed = await phone(first, "p3")
    second = await opened(room, SUBURBS, players=("Ana", "Ben"))
    await second.play(REFEREE, {"do": "join", "player": "Cy"})
    own = await phone(second, "p3")
    await room.gather(second)
    assert (await room.seat(own), await room.seat(borrowed)) == ((second, "p3"), (first, "p3"))
    await room.gather(first)
    assert await room.seat(own) == (first, "p3")


async def test_a_phone_that_follows_the_group_into_a_game_under_way_is_announced_once(room):
    paused = await opened(room, SUBURBS, order("Ana", "kill", "Ben"))
    token = await phone(await opened(room, "basic"), "p1")
    for _ in range(2):
        await room.gather(paused)
    assert await room.seat(token) == (paused, "p1")
    assert [*map(str, viewing.scene(paused, "p2").notices)] == ["Ana has joined by phone."]


async def test_an_old_game_that_is_played_on_is_tonights(room):
    table = await last_weeks(room)
    await table.play(REFEREE, {"do": "stop", "winners": ["Ana"]})
    stored = (await room.database.read(journal.load, table.code)).row
    apart = datetime.fromisoformat(table.saved.row.played_at) - datetime.fromisoformat(stored.played_at)
    assert abs(apart) < timedelta(hours=1)


async def test_the_same_players_are_those_still_at_the_table(room):
    await table_of(room, "basic", {"do": "leave", "player": "Ben"}, {"do": "join", "player": "Di"}, UNDO)
    (last,) = await room.database.read(lobby.recent, 1)
    assert list(last.names.values()) == ["Ana", "Cy"]


async def test_nothing_of_a_joining_that_was_undone_passes_to_the_next_to_join(room):
    table = await table_of(room, SUBURBS, {"do": "join", "player": "Di"})
    await table.announce("shown", "p4")
    dis = await seats.claim(table, "p4")
    for move in (UNDO, {"do": "join", "player": "Eli"}):
        await table.play(REFEREE, move)
    assert not viewing.scene(table, REFEREE).seat_requests
    assert not [line for line in await logged(table) if "Eli's seat" in line]
    with pytest.raises(Refusal, match="Pick your seat again"):
        seats.admission(table, dis)


async def test_the_undo_button_takes_back_the_move_it_names_whatever_was_done_unseen_since(room):
    table = await suburb(room, managerless=True)
    for player, move in (("p1", order("Ana")), ("p2", order("Ben")), ("p1", order("Ana", "defend"))):
        await table.play(player, move)
    assert (await tap(table, "undo"), orders(table)) == ("Ben's order", ["nothing", None, None])
    assert (await tap(table, "redo"), orders(table)) == ("Ben's order", ["defend", "nothing", None])
    assert viewing.scene(table, REFEREE).redo is None
    await table.play(REFEREE, UNDO)
    assert orders(table) == ["nothing", "nothing", None]


async def test_undoing_the_lock_takes_its_secret_spins_with_it_and_the_table_is_told(room):
    table = await table_of(room, SUBURBS, order("Ana", "defend"), order("Ben", "defend"), LOCK)
    for player, name in (("p1", "Ana"), ("p2", "Ben")):
        await table.play(player, {"do": "spin", "by": name})
    assert (await tap(table, "undo"), table.game.phase) == ("the night", "orders")
    assert [*map(str, viewing.scene(table, TABLE).notices)] == ["The referee took back the night, which had been seen."]


async def test_a_pawns_spin_outlasts_a_reload_and_does_not_give_away_a_hidden_move(room):
    table = await suburb(room, hidden_assassins=True)
    for move in ({"do": "children", "player": "Ben", "count": 1}, LOCK):
        await table.play(REFEREE, move)
    await table.play("p1", {"do": "free-spin", "by": "Ana"}, key="once")
    spun = viewing.scene(table, TABLE)
    await room.gather(table)
    assert viewing.scene(table, TABLE) == spun
    await table.play("p2", {"do": "place", "player": "Ben", "squares": ["7"]})
    await table.play("p1", {"do": "free-spin", "by": "Ana"}, key="once")
    assert viewing.scene(table, TABLE) == spun


async def test_the_timer_waits_while_the_group_plays_another_game(room):
    table = await timed(room, 60)
    await room.gather(table)
    await opened(room, "basic")
    assert viewing.scene(table, TABLE).deadline is None
    await room.gather(table)
    assert viewing.scene(table, TABLE).deadline


async def test_a_timer_whose_move_cannot_be_saved_locks_the_round_once_it_can(room, caplog):
    def refuse_writes(refuse):
        with room.database._writer.connect() as connection:
            connection.connection.cursor().execute(f"PRAGMA query_only = {refuse}")

    table = await timed(room, 1)
    # The refusal makes the database connect afresh, which mends it.
    refuse_writes(1)
    await eventually(lambda: "timer ran out" in caplog.text)
    async with asyncio.timeout(5):
        await eventually(lambda: table.game.phase != "orders")


async def test_a_timer_that_runs_out_behind_an_undo_does_not_lock_the_round_before(room):
    table = await timed(room, 1)
    for move in (LOCK, *({"do": "land", "player": name} for name in NAMES)):
        await table.play(REFEREE, move)
    slow_disk = table.in_turn(lambda: asyncio.sleep(1.1))
    await asyncio.gather(slow_disk, *(table.play(REFEREE, UNDO) for _ in range(4)))
    await table.reload()
    assert (table.game.round, table.game.phase) == (1, "orders")


async def test_the_timer_spins_for_the_dead_who_do_not_though_it_has_just_locked_the_round(room, monkeypatch):
    monkeypatch.setattr("companion.games.suburban_assassin.game.REVIVAL_SECONDS", 0.05)
    table = await suburb(room, guided=True, order_seconds=1)
    for move in (LOCK, {"do": "land", "player": "Ana", "ambush": "Ben"}, {"do": "moved"}):
        await table.play(REFEREE, move)
    async with asyncio.timeout(5):
        await eventually(lambda: table.game.revival_spun)
    assert (table.saved.head.actor, viewing.scene(table, TABLE).deadline) == ("timer", None)
