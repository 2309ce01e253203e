"""The small game that docs/adding-a-game.md builds, read from that page."""

import re
import sys
from functools import cache
from types import ModuleType

from tests.servers import ROOT

GAME_ID = "first-to-three"
_PAGE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
_FILES = dict(re.findall(r"^`([\w/.-]+)`[^\n]*\n\n```\w+\n(.*?)^```", _PAGE, re.MULTILINE | re.DOTALL))


@cache
def rules():
    module = sys.modules["first_to_three"] = ModuleType("first_to_three")
    exec(_FILES["companion/games/first_to_three.py"], vars(module))
    return module.FirstToThree


def write_assets(folder):
    for name, text in _FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "assets"
