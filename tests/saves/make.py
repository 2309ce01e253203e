"""Keeps a database and an archive of this version, with a night that has every game both in play and finished.

    python -m tests.saves.make

The open table also has a named sheet, a draw, a shared loss and both kinds of deal.

Run it for each release that changes what is stored. The folders of earlier releases are never changed.
"""

import asyncio
import json
import lzma
import random
import tempfile
import tomllib
from pathlib import Path

from sqlmodel import delete

from companion.engine.model import REFEREE, TABLE
from companion.games import GAMES
from companion.games.killers.pack import starter_pack
from companion.storage import pack_shelf, settings
from companion.storage.exchange import results
from companion.storage.records.statistics import statistics
from models import Setting
from tests.servers import ROOT
from tests.storage.nights import UNDO, exported, finish, fixed_seeds, make, random_table, room_at, sheet_of, table_of


def views(table):
    return {viewer: table.game.view(viewer) for viewer in (REFEREE, TABLE, *table.game.players)}


def tallies(room):
    players = room.database.read_now(statistics).players
    return {player.name: [player.games, player.wins, player.kills, player.deaths] for player in players}


def placings(room):
    plays = room.database.read_now(results.plays)
    return {
        play.code: [str(play.title.words()), play.ending, [[each.rank, each.score] for each in play.scores]]
        for play in plays
    }


def points(night):
    return [[each.person.name, each.points, each.wins, each.games] for each in night.summary.standings]


async def fill(room):
    rng, tables = random.Random(0), []
    night = await room.begin_night()
    for game_id in GAMES:
        # A short game gets fewer moves at each try, until it is still in play.
        for moves in (12, 6, 3, 2, 2, 2, 2):
            live = await random_table(room, game_id, rng, moves, slips=0.1)
            if not live.game.over and live.saved.head.number:
                break
            tables.append(live)
        # One in play has a move to redo.
        tables += [await make(live, UNDO), await finish(await random_table(room, game_id, rng, 400, slips=0.03))]
    roles = {"do": "deal", "cards": [{"name": "Spy", "count": 2, "knows": ["Spy"]}], "rest": "Agent"}
    whisper = {"do": "whisper", "to": ["Ana"], "text": "Trust nobody."}
    tables += [
        await sheet_of(room, "Hearts", 104, 41, -3, lowest_wins=True),
        await sheet_of(room, "hearts", 26, 26, 26, result="draw", lowest_wins=True),
        await sheet_of(room, "Flood", 7, 2, result="lost"),
        await table_of(room, roles, whisper, game="open-table", name="Spies", managerless=True),
        await table_of(room, {"do": "deal", "ring": True}, {"do": "caught", "player": "Ben"}, game="open-table"),
    ]
    await room.end_night(night)
    await room.database.write(settings.keep, "settings", "mild", True)
    await room.database.write(pack_shelf.add, starter_pack())
    await room.database.write(lambda session: session.exec(delete(Setting).where(Setting.shelf == "secrets")))
    nights = {night.code: points(night)}
    seen = {table.code: views(table) for table in tables}
    return {"views": seen, "tallies": tallies(room), "placings": placings(room), "nights": nights}


async def store(path):
    async with room_at(path) as room:
        expected = await fill(room)
        return {"archive.json": exported(room), "expected.json": json.dumps(expected).encode()}


if __name__ == "__main__":
    folder = Path(__file__).parent / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, fixed_seeds():
        files = asyncio.run(store(path := Path(scratch, "games.db"))) | {"games.db": path.read_bytes()}
    for name, data in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))
