import tomllib
from pathlib import Path

import pytest

from companion.engine.errors import Refusal
from tests.scripts import THREE, Script

CASES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))["case"]


def part(view, expected):
    return {key: part(view[key], expected[key]) for key in expected} if isinstance(expected, dict) else view


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_worked_example(case):
    script = Script(case["game"], case.get("players", THREE), **case.get("options", {}))
    *moves, last = case["moves"]
    for move in moves:
        script.make(move)
    if case.get("refused"):
        with pytest.raises(Refusal):
            script.make(last)
    else:
        script.make(last)
        assert part(script.view(), case["expect"]) == case["expect"]
