"""Home, history and statistics with 5,000 finished games against 50: `python -m benchmarks.records`.

It times their queries, and then the screens themselves on two real servers.

`build` makes such a database for other benchmarks.
"""

import asyncio
import random
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from uuid import UUID

from sqlmodel import select
from websockets.asyncio.client import connect

from companion.app.screens import home, setup
from companion.app.screens.records.history import page_with_nights
from companion.engine.model import REFEREE
from companion.games import GAMES
from companion.storage import titles
from companion.storage.codes import CODE_LETTERS, unused_code
from companion.storage.database import Database
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_format import Archive
from companion.storage.exchange.archive_import import import_archive
from companion.storage.records import history, roster, statistics
from companion.storage.titles import Title
from companion.tables.room import Room
from models import Game, Night
from tests.app.wire import Wire
from tests.contract.bots import NAMES
from tests.servers import KEY, Server
from tests.storage import nights

A_NIGHT = 5
# Sits in the first game only, so that finding them means looking past all the others.
GUEST = "A guest"
OWN_NAME = "Hearts"


def _history(person=None, **search):
    def query(session):
        person_id = roster.named(session, person).id if person else None
        # A narrow search gets a short page, so that the small database fills one too.
        return page_with_nights(session, history.Search(person_id, **search), most=4 if search else history.PAGE)

    return query


def _set_up(session):
    return setup.earlier_games(session, "basic"), roster.regulars(session)


QUERIES = {
    "home": home.stored,
    "set-up": _set_up,
    "history": _history(),
    "history of a regular": _history("Ana"),
    "history of a guest": _history(GUEST),
    "history of a game": _history(title=Title("basic")),
    "history of a named game": _history(title=Title("open-table", OWN_NAME)),
    "history of a regular in a name": _history("Ana", title=Title("open-table", OWN_NAME)),
    "games' own names": titles.own_names,
    "history of a regular in a game": _history("Ana", title=Title("basic")),
    "history up to last week": _history(until=date.today() - timedelta(7)),  # noqa: DTZ011
    "deleted games": _history(deleted=True),
    "statistics": statistics.statistics,
}

# Each screen's address, and words that come only with the last of its parts.
SCREENS = {
    "home": ("/", "You need the games themselves"),
    "history": ("/history", "Older"),
    "statistics": ("/stats", "Coin luck of"),
}


def build(path: Path, games: int, rule_sets: Sequence[str] = (), samples: int = 2, moves: int = 40) -> None:
    """So many finished games, five a night up to tonight, among twelve regulars. Ana is in all of them.

    The bots play `samples` games of each rule set, which the referee stops after `moves`. The rest are copies of
    those, with their whole journals, under other players and dates.
    """
    rng = random.Random(0)
    with nights.fixed_seeds():
        played = asyncio.run(_samples(rng, rule_sets or list(GAMES), samples, moves))
    people, tonight = {person.name: person for person in played.people}, datetime.now(UTC)
    codes, originals = set(), list(played.games)

    def copy(age):
        game = originals[age % len(originals)]
        names = ["Ana", *rng.sample(NAMES[1:], len(game.seats) - 1)]
        rng.shuffle(names)
        if age == games - 1:
            names[names.index("Ana") - 1] = GUEST
        start = tonight - timedelta(days=age // A_NIGHT, minutes=30 * (age % A_NIGHT + 1))
        times = [(start + timedelta(seconds=20 * step.number)).isoformat("T", "microseconds") for step in game.steps]
        while (code := "".join(rng.choices(CODE_LETTERS, k=5))) in codes:
            pass
        codes.add(code)
        seats = [
            seat.model_copy(update={"name": name, "person_id": people[name].id})
            for seat, name in zip(game.seats, names, strict=True)
        ]
        steps = [step.model_copy(update={"at": at}) for step, at in zip(game.steps, times, strict=True)]
        fields = {"id": str(UUID(int=rng.getrandbits(128))), "code": code, "seats": seats, "steps": steps}
        return game.model_copy(update=fields | {"started_at": times[0], "played_at": times[-1]})

    with closing(Database(path)) as database:
        for oldest in range(games, 0, -250):
            batch = [copy(age) for age in reversed(range(max(0, oldest - 250), oldest))]
            asyncio.run(import_archive(database, replace(played, games=batch)))
        database.write_now(_group_into_nights)


def _group_into_nights(session) -> None:
    games = session.exec(select(Game).order_by(Game.started_at)).all()
    for first in range(0, len(games), A_NIGHT):
        its = games[first : first + A_NIGHT]
        times = {"started_at": its[0].started_at, "ended_at": its[-1].played_at}
        session.add(night := Night(id=str(UUID(int=first)), code=unused_code(session), **times))
        session.flush()
        for game in its:
            game.night_id = night.id


async def _samples(rng, rule_sets, samples, moves) -> Archive:
    with tempfile.TemporaryDirectory() as folder:
        async with nights.room_at(Path(folder, "samples.db")) as room:
            for name in (*NAMES, GUEST):
                await room.database.write(roster.add, name)
            for rule_set in [*rule_sets] * samples:
                named = {"name": OWN_NAME} if rule_set == "open-table" else {}
                table = await nights.random_table(room, rule_set, rng, moves, **named)
                if table.saved.row.status == "abandoned":
                    await nights.make(table, nights.UNDO)
                await nights.finish(table)
            return read_archive(nights.exported(room))


def _compare(name, runs, measure, small, large) -> bool:
    # In turns, so that other load on the machine falls on both alike.
    few, many = map(median, zip(*((measure(small), measure(large)) for _ in range(runs)), strict=True))
    print(f"{name:32}{few:8.2f}{many:8.2f}{many / few:8.2f}")
    return many <= 2 * few


def _reading(query, database: Database) -> float:
    began = time.perf_counter()
    database.read_now(query)
    return 1000 * (time.perf_counter() - began)


def _queries(few: Path, many: Path) -> bool:
    print(f"{'queries: median of 101, in ms':32}{'50':>8}{'5,000':>8}{'ratio':>8}")
    with closing(Database(few)) as small, closing(Database(many)) as large:
        holds = [_compare(name, 101, partial(_reading, query), small, large) for name, query in QUERIES.items()]
    return all(holds)


async def _opening(server: Server, route: str, words: str) -> float:
    """From a new client's first message until it holds the whole screen. A browser's drawing is not counted."""
    async with connect(f"ws://127.0.0.1:{server.port}/ws", max_size=None, proxy=None) as socket:
        began = time.perf_counter()
        wire = await Wire.open(socket, route, 360, 740, key=KEY)
        seen, taken = 0, 0.0
        async with asyncio.timeout(30):
            # Not `wire.until`, whose 10 ms between looks would blur the figures.
            while words not in repr(wire.patches[seen : (seen := len(wire.patches))]):
                await asyncio.sleep(0.0005)
                taken = time.perf_counter() - began
    return 1000 * taken


def _screens(few: Path, many: Path) -> bool:
    print(f"\n{'screens: median of 41, in ms':32}{'50':>8}{'5,000':>8}{'ratio':>8}")
    with Server(few) as small, Server(many) as large:
        holds = [
            _compare(name, 41, lambda server, shown=shown: asyncio.run(_opening(server, *shown)), small, large)
            for name, shown in SCREENS.items()
        ]
    return all(holds)


async def _moves_beside_a_backup(path: Path, size: int) -> None:
    async def moves(table, until):
        taken = []
        while not until(taken):
            began = time.perf_counter()
            await table.play(REFEREE, {"do": "adjust", "player": "Ana", "figure": "kills", "by": 1})
            taken.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.01)
        taken.sort()
        return f"{len(taken)} moves, p50 {median(taken):.1f} ms, p95 {taken[len(taken) * 95 // 100]:.1f} ms"

    began = time.perf_counter()
    with closing(Database(path)) as database, closing(Room(database)) as room:
        print(f"\nOpening {size / 2**20:.0f} MB: {1000 * (time.perf_counter() - began):.0f} ms")
        backup = asyncio.create_task(asyncio.to_thread(database.daily.wait))
        table = await nights.table_of(room)
        print("During the day's backup:", await moves(table, lambda taken: taken and backup.done()))
        print("After it:", await moves(table, lambda taken: len(taken) == 200))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.db"), Path(folder, "many.db")
        build(few, 50)
        build(many, 5000)
        holds = _queries(few, many)
        # This makes the day's backup, which would otherwise run beside the screens.
        asyncio.run(_moves_beside_a_backup(many, many.stat().st_size))
        with closing(Database(few)) as database, closing(Room(database)) as room:
            # The larger one now has a game to resume on its home screen.
            asyncio.run(nights.table_of(room))
        holds &= _screens(few, many)
    return 0 if holds else 1


if __name__ == "__main__":
    raise SystemExit(main())
