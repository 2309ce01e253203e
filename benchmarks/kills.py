"""Kills the server 200 times under traffic: every acknowledged move must survive, and no game be half-written.

python -m benchmarks.kills
"""

import json
import tempfile
from pathlib import Path

from tests.crashes import survive

KILLS = 200

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps({"kills": KILLS, "acknowledged_moves": survive(Path(folder, "games.db"), KILLS)}))
