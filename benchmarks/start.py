"""How long the command takes until the app answers, against a bare import of its dependencies.

    python -m benchmarks.start

It is timed until `/api/health` answers, and on until the home screen has arrived over Flet's socket. The bare import
is of the libraries that the command loads and no others, so Alembic counts only against a first start, which makes
the database. Runs alternate, and the figures are medians, on the clock and, on Linux, in CPU time, which a busy
machine disturbs less. It exits with 1 if answering takes over 1.5 times as long on the clock.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

from tests.app.wire import Wire
from tests.servers import KEY, Server

MOST, RUNS = 1.5, 5
LIBRARIES = (
    "fastapi, flet, flet_audio, flet_web.fastapi, ifaddr, platformdirs, qrcode, sqlmodel, typer, uvicorn, wsproto"
)


def cpu_seconds(process: subprocess.Popen) -> float:
    stat = Path(f"/proc/{process.pid}/stat")
    return sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK") if stat.exists() else float("nan")


def bare(libraries: str) -> tuple[float, float]:
    began, command = time.perf_counter(), [sys.executable, "-c", f"import {libraries}; print(flush=True); input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        taken = time.perf_counter() - began, cpu_seconds(process)
        process.kill()
    return taken


async def home(server: Server) -> None:
    async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as socket:
        await (await Wire.open(socket, "/", key=KEY)).until("Companion is unofficial")


def started(database: Path) -> list[tuple[float, float]]:
    began = time.perf_counter()
    with Server(database) as server:
        answers = time.perf_counter() - began, cpu_seconds(server.process)
        asyncio.run(home(server))
        return [answers, (time.perf_counter() - began, cpu_seconds(server.process))]


def main() -> int:
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        # Both sides get compiled files, as an installed app has. The first round makes them, and is not counted.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        for number in range(RUNS + 1):
            database = Path(folder, f"{number}.db")
            first = bare(f"{LIBRARIES}, alembic.command"), *started(database)
            runs.append([*first, bare(LIBRARIES), *started(database)])
    del runs[0]
    medians = [[statistics.median(figures) for figures in zip(*kind, strict=True)] for kind in zip(*runs, strict=True)]
    slow = False
    for name, kinds in ("first start", medians[:3]), ("later start", medians[3:]):
        for clock, base, answers, shown in zip(("clock", "CPU"), *kinds, strict=True):
            figures = f"answers {answers:.2f} s ({answers / base:.2f}x), home {shown:.2f} s ({shown / base:.2f}x)"
            print(f"{name}, {clock}: import {base:.2f} s, {figures}")
            slow |= clock == "clock" and answers > MOST * base
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
