import random
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks.records import QUERIES, build
from companion.engine.errors import Refusal
from companion.games import GAMES
from companion.storage.database import Database
from companion.storage.journal import journal
from companion.storage.records import history, roster
from companion.storage.records.statistics import Luck, Rival, Tally, statistics
from tests.storage import nights
from tests.storage.nights import REDO, UNDO, assert_totals_equal_a_recount, challenge, make, stop, table_of

pytestmark = pytest.mark.anyio


def coin(face):
    return {"do": "flip", "value": face}


async def test_the_figures_of_an_evening(room, monkeypatch):
    yesterday = (datetime.now(UTC) - timedelta(hours=13)).isoformat()
    with monkeypatch.context() as patch:
        patch.setattr(journal, "now", lambda: yesterday)
        await table_of(room, stop("Ben"), game="basic")
    for _ in range(2):
        await table_of(room, challenge("Ben"), coin("life"), players=["Ana", "Ben"])
    winner, loser = "Ana", "Ben"
    await table_of(room, stop(loser), UNDO)
    await table_of(room, stop())
    found = await room.database.read(statistics)
    records = {record.name: record for record in found.players}
    first, second = records[winner], records[loser]
    assert (first.games, first.kills, first.deaths, first.by_game["sudden-death"]) == (3, 2, 0, Tally(2, 2, 2, 0))
    assert (first.favourite_victim, first.nemesis, second.nemesis) == (Rival(loser, 2), None, Rival(winner, 2))
    assert (first.luck, second.luck, first.luck.expected) == (Luck(2, 2), Luck(2, 0), 1)
    assert (first.streak, first.best_streak, second.streak, second.best_streak) == (2, 2, 0, 1)
    assert found.games == {"sudden-death": Tally(2, 2, 2, 2), "basic": Tally(1, 1, 0, 0)}
    assert [(standing.name, standing.games, standing.wins) for standing in found.tonight] == [
        (winner, 2, 2),
        (loser, 2, 0),
    ]
    assert Luck(100, 60).deviations == 2


async def test_the_totals_always_equal_a_recount(tmp_path):
    rng, done = random.Random(0), set()
    people = ["Ana", "Ben", "Cy", *(f"Guest {number}" for number in range(9))]

    async def act(what, room, other):
        write = room.database.write
        listed = room.database.read_now(history.page, history.Search(deleted=what == "undelete"), None, 99).games
        code = rng.choice(listed).code if listed else ""
        if what == "finish":
            players = rng.sample(people[:3], 2) + rng.sample(people[3:], rng.randint(0, 1))
            await nights.finish(await nights.play_on(await table_of(room, players=players), rng, 6))
        elif what == "sheet":
            name, result = rng.choice(["Hearts", " HEARTS", "sudden death", None]), rng.choice([None, "draw", "lost"])
            players = rng.sample(people[:3], 1) + rng.sample(people[3:], rng.randint(0, 2))
            scores = (rng.randint(-2, 2) for _ in players)
            await nights.sheet_of(room, name, *scores, players=players, result=result, lowest_wins=rng.random() < 0.5)
        elif what == "any game":
            await nights.finish(await nights.random_table(room, rng.choice(list(GAMES)), rng, 8))
        elif what in ("undo", "redo", "abandon"):
            await make(await room.table(code), {"undo": UNDO, "redo": REDO, "abandon": stop()}[what])
        elif what in ("delete", "undelete"):
            await room.refresh(await write(getattr(history, f"{what}_game"), code))
        elif what == "merge":
            everyone = [person.id for person in room.database.read_now(roster.everyone)] or [""]
            await room.refresh(await write(roster.merge, rng.choice(everyone), rng.choice(everyone)))
        else:
            await nights.imported(room, nights.exported(other))

    acts = {"finish": 6, "any game": 1, "undo": 3, "redo": 3, "abandon": 2, "delete": 2, "undelete": 2, "merge": 3}
    async with nights.room_at(tmp_path / "a.db") as a, nights.room_at(tmp_path / "b.db") as b:
        for what in rng.choices([*acts, "sheet", "import"], [*acts.values(), 6, 1.5], k=130):
            room, other = rng.sample([a, b], 2)
            with suppress(Refusal):
                await act(what, room, other)
                done.add(what)
            room.database.read_now(assert_totals_equal_a_recount)
    assert done >= {"finish", "sheet", "undo", "delete", "undelete", "merge", "import"}


def test_the_work_behind_home_history_and_statistics_does_not_grow_with_the_games_stored(tmp_path):
    """SQLite's own count of instructions, which no other load on the machine changes."""

    def instructions(session, query):
        ticks = []
        connection = session.connection().connection.driver_connection
        query(session)
        connection.set_progress_handler(lambda: ticks.append(1), 10)
        query(session)
        connection.set_progress_handler(None, 0)
        return len(ticks)

    counts = []
    for games in (60, 360):
        build(path := tmp_path / f"{games}.db", games, rule_sets=["basic", "open-table"], samples=2, moves=8)
        with closing(Database(path)) as database:
            database.daily.skip_today()
            counts.append({name: database.read_now(instructions, query) for name, query in QUERIES.items()})
    assert [name for name in QUERIES if counts[1][name] > 1.5 * counts[0][name] + 5] == []
