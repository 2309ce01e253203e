"""How long a live move waits while 1,000 games are imported: `python -m benchmarks.importing [GAMES]`.

It imports once as the app's screen does, in the process that holds the table, and once with `companion import` beside
a real server. The exit status is 1 if a move took more than a second.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.records import build
from companion.engine.model import REFEREE
from companion.storage.database import Database
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_export import write_archive
from companion.storage.exchange.archive_import import import_archive
from tests.servers import ROOT, Server
from tests.storage import nights

MOVE = {"do": "adjust", "player": "Ana", "figure": "kills", "by": 1}
PAUSE_SECONDS = 0.1
# The command, which also says how much memory it took at most. Linux alone keeps that figure here.
MEASURED = """import atexit, pathlib
from companion.cli.main import main
status = pathlib.Path("/proc/self/status")
peak = lambda: print(*(line for line in status.read_text().splitlines() if line.startswith("VmHWM")))
status.exists() and atexit.register(peak)
main()"""


def _report(way: str, began: float, waits: list[float]) -> bool:
    figures = f"median {1000 * median(waits):.0f} ms, slowest {1000 * max(waits):.0f} ms"
    print(f"{way}: {time.perf_counter() - began:.1f} s, beside {len(waits)} moves: {figures}")
    return max(waits) <= 1


async def _in_the_app(archive: bytes, path: Path, games: int) -> bool:
    async with nights.room_at(path) as room:

        async def importing():
            return await import_archive(room.database, await room.database.platform.compute(read_archive, archive))

        table, waits, began = await nights.table_of(room), [], time.perf_counter()
        task = asyncio.create_task(importing())
        while not task.done():
            # From when the move is due, so that a stalled event loop counts too.
            due = time.perf_counter() + PAUSE_SECONDS
            await asyncio.sleep(PAUSE_SECONDS)
            await table.play(REFEREE, MOVE)
            waits.append(time.perf_counter() - due)
        assert len(task.result().added) == games
        return _report("In the app", began, waits)


def _beside_the_app(archive: Path, path: Path) -> bool:
    with Server(path) as server, server.client() as referee:
        code, waits, began = server.table("sudden-death", ["Ana", "Ben"]), [], time.perf_counter()
        command = [sys.executable, "-c", MEASURED, "import", archive, "--db", path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as importing:
            while importing.poll() is None:
                time.sleep(PAUSE_SECONDS)
                sent = time.perf_counter()
                answer = referee.post(f"/api/tables/{code}/moves", json=MOVE)
                assert answer.is_success, answer.text
                waits.append(time.perf_counter() - sent)
            print(" ".join(importing.stdout.read().replace("VmHWM:", "Peak memory:").split()))
        assert importing.returncode == 0
        return _report("companion import", began, waits)


def main(games: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source, archive = Path(folder, "source.db"), Path(folder, "archive.json")
        build(source, games)
        with closing(Database(source)) as database, archive.open("wb") as out:
            print(f"{games:,} games, {database.read_now(write_archive, out).size / 2**20:.0f} MB")
        holds = asyncio.run(_in_the_app(archive.read_bytes(), Path(folder, "app.db"), games))
        holds &= _beside_the_app(archive, Path(folder, "served.db"))
    return 0 if holds else 1


if __name__ == "__main__":
    raise SystemExit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
