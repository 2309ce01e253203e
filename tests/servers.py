"""The real command, in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.glossary import Glossary

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "companion"]
# The same, but every game gets one seed, so that a test which follows the draws always takes as long.
SEED = b"seed"
SEEDED = [
    sys.executable,
    "-c",
    "from companion.cli.main import main; from companion.engine.chance import Seed\n"
    f"Seed.fresh = lambda: Seed({SEED!r}); main()",
]
KEY = "the-referees-key"


def companion(*arguments, **options):
    """Run a sub-command to its end."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, **{"cwd": ROOT, **options})


def _keeping_notes(command, file):
    program = command[-1] if command[1] == "-c" else "from companion.cli.main import main; main()"
    return [sys.executable, "-c", f"from tests.glossary import keep_notes; keep_notes({str(file)!r})\n{program}"]


class Server:
    # Of the referee's screens that a test opens on it. `--language` sets this one.
    language = None

    def __init__(self, database, command=COMMAND, cwd=ROOT, language=None):
        self.database, self.command, self.cwd = database, command, cwd
        self.language, self.glossary = language or self.language, None
        if self.language:
            self.glossary = Glossary(Path(database).with_suffix(".glossary"))
            self.command = _keeping_notes(command, self.glossary.file)
        self.output = Path(database).with_suffix(".log")
        self.port = 0

    def start(self):
        """After a kill, it comes back on the same port."""
        arguments = ["--host", "127.0.0.1", "--port", str(self.port), "--db", str(self.database), "--no-browser"]
        with self.output.open("a") as output:
            before = output.tell()
            self.process = subprocess.Popen(
                [*self.command, *arguments],
                stdout=output,
                stderr=output,
                cwd=self.cwd,
                env=os.environ | {"COMPANION_KEY": KEY, "PYTHONUTF8": "1"},
            )
        deadline = time.monotonic() + 60
        while not (found := re.search(rb"127\.0\.0\.1:(\d+)/", self.output.read_bytes()[before:])):
            assert self.process.poll() is None and time.monotonic() < deadline, self.printed
            time.sleep(0.02)
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"
        assert httpx.get(f"{self.url}/api/health", timeout=30, trust_env=False).status_code == 200
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self, token=KEY):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False)

    def table(self, game, players, **options):
        """Set a game up through the API, and give its code."""
        with self.client() as client:
            made = client.post("/api/tables", json={"game": game, "players": players, "options": options})
        assert made.status_code == 201, made.text
        return made.json()["code"]

    def view(self, code):
        with self.client() as client:
            return client.get(f"/api/tables/{code}").json()

    @property
    def printed(self):
        return self.output.read_text(encoding="utf-8")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.printed, self.printed
