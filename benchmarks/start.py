"""How long the command takes until the app answers, against a bare import of its dependencies.

    python -m benchmarks.start

"Answers" is that the home screen has arrived over Flet's socket, after `/api/health`. The bare import is
of the libraries that the command loads and no others, so Alembic counts only against a first start, which makes the
database. Runs alternate, and the figures are medians, on the clock and, on Linux, in CPU time, which a busy machine
disturbs less. It exits with 1 if a ratio on the clock is over 1.5.
"""

import asyncio
import json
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

MOST, RUNS = 1.5, 7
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


def started(database: Path) -> tuple[float, float]:
    began = time.perf_counter()
    with Server(database) as server:
        asyncio.run(home(server))
        return time.perf_counter() - began, cpu_seconds(server.process)


def main() -> int:
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            database = Path(folder, "games.db")
            runs.append([bare(f"{LIBRARIES}, alembic.command"), started(database), bare(LIBRARIES), started(database)])
    medians = [[statistics.median(figures) for figures in zip(*kind, strict=True)] for kind in zip(*runs, strict=True)]
    report = {
        f"{name}, {clock}": {"bare_s": round(base, 2), "app_s": round(app, 2), "ratio": round(app / base, 2)}
        for name, pair in (("first start", medians[:2]), ("later start", medians[2:]))
        for clock, base, app in zip(("clock", "cpu"), *pair, strict=True)
    }
    print(json.dumps(report, indent=1))
    return int(any(figures["ratio"] > MOST for name, figures in report.items() if name.endswith("clock")))


if __name__ == "__main__":
    sys.exit(main())
