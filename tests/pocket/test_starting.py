"""What the pocket edition imports before Home, since that is most of the time that a start takes."""

import subprocess
import sys

from tests.servers import ROOT

UNTIL_HOME = """
import sys, companion.host.pocket.start
from companion.app.boards.shortcuts import shortcuts_of
from companion.games import GAMES
assert [id for id, rules in GAMES.items() if shortcuts_of(rules.about)] == ["open-table"]
print(*sys.modules)
"""


def test_home_needs_no_board_and_none_of_the_screens_that_can_wait():
    done = subprocess.run([sys.executable, "-c", UNTIL_HOME], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    loaded = set(done.stdout.split())
    boards = {name.split(".")[3] for name in loaded if name.startswith("companion.app.boards.")}
    assert boards == {"shortcuts"}
    assert not loaded & {"companion.app.screens.night", "companion.app.screens.packs", "alembic", "openpyxl", "babel"}
