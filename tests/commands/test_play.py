import json
import os
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.engine.errors import Refusal
from companion.engine.model import REFEREE, TABLE
from companion.engine.moves import Query
from companion.engine.play import read_move
from companion.engine.script import Run
from companion.games import GAMES
from tests.commands.runs import printed, refusal, run
from tests.contract.bots import random_move, random_setup
from tests.servers import companion
from tests.storage.nights import fixed_seeds

SCRIPT = """\
{"game": "basic", "players": ["Ana", "Ben", "Zoë"], "options": {"deck": 54}}
{"do": "challenge", "target": "Ben"}
{"do": "throw", "levels": [5, 3]}
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "script.jsonl").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return save


def views(*arguments):
    with fixed_seeds():
        return [json.loads(line) for line in printed("play", *arguments).splitlines()]


def random_script(game_id, moves=25):
    """Its lines, and the game after each."""
    rng = random.Random(game_id)
    lines = [random_setup(game_id, rng)]
    with fixed_seeds():
        played = Run(GAMES, lines[0])
    games = [played.game]
    for _ in range(moves):
        move = {"do": "undo"} if played.game.over else random_move(played.game, rng)[3]
        try:
            if not isinstance(read_move(played.game, move), Query):
                played.make(move)
                lines.append(move)
                games.append(played.game)
        except Refusal:
            continue
    return lines, games


def test_it_prints_the_final_view_or_one_after_every_line(saved):
    each = views(saved(SCRIPT), "--each")
    assert [view["turn"] for view in each] == ["Ana", "Ana", "Ben"]
    assert views(saved(SCRIPT)) == each[-1:]
    assert (each[-1]["over"], each[-1]["winners"], list(each[-1]["players"])) == (False, [], ["Ana", "Ben", "Zoë"])
    assert views(saved(SCRIPT + '{"do": "undo"}\n' * 2 + '{"do": "redo"}')) == each[1:2]


@pytest.mark.parametrize("game_id", GAMES)
def test_each_viewer_gets_their_own_view(saved, game_id):
    lines, games = random_script(game_id)
    path = saved("\n".join(map(json.dumps, lines)))
    for flags, viewer in (([], REFEREE), (["--as-table"], TABLE), (["--as", lines[0]["players"][1].lower()], "p2")):
        assert views(path, "--each", *flags) == [json.loads(json.dumps(game.view(viewer))) for game in games]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_script_saved_on_windows_reads_the_same(saved, encoding):
    assert views(saved(SCRIPT.replace("\n", "\r\n\r\n"), encoding)) == views(saved(SCRIPT))


@pytest.mark.parametrize(
    ("text", "flags", "start"),
    [
        (SCRIPT + '\n{"do": "challenge", "target": "Ben"}', [], "line 5: "),
        (SCRIPT + '{"do": "flip"', [], "line 4: This is not JSON"),
        (SCRIPT.replace("basic", "chess"), [], "line 1: There is no game"),
        (SCRIPT.encode("cp1252"), [], "line 1: This is not Unicode"),
        ("", [], "line 1: The script is empty"),
        (SCRIPT, ["--as", "Di"], 'Nobody called "Di"'),
        (SCRIPT, ["--as", "Ana", "--as-table"], "Choose one"),
        (SCRIPT, ["--loud"], "No such option"),
    ],
    ids=range(8),
)
def test_a_refusal_is_one_line_and_status_2(saved, text, flags, start):
    assert refusal("play", saved(text), *flags).startswith(start)


def test_the_views_before_a_refused_move_are_printed(saved):
    done = run("play", saved(SCRIPT + '{"do": "flip"}'), "--each")
    assert (done.status, len(done.out.splitlines())) == (2, 3)


def test_it_loads_neither_flet_nor_the_database(saved):
    done = companion("play", saved(SCRIPT), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "pydantic" in loaded) == (0, True)
    assert not loaded & {"flet", "fastapi", "sqlalchemy", "sqlmodel", "sqlite3", "models"}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["Ana", "Ben", "\ud800", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["Ana", "name"]), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("game_id", GAMES)
def test_no_script_gives_a_traceback(saved, game_id):
    lines, _ = random_script(game_id, 12)

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def check(data):
        spoilt = json.loads(json.dumps(lines))
        holder = data.draw(st.sampled_from([*spoilt, spoilt[0]["options"]]))
        holder[data.draw(st.sampled_from(list(holder)))] = data.draw(JSON)
        text = "\n".join(map(json.dumps, spoilt)).encode()
        at = data.draw(st.integers(0, len(text)))
        with fixed_seeds():
            done = run("play", saved(text[:at] + data.draw(st.just(b"") | st.binary(max_size=3)) + text[at:]))
        assert done.status == 0 or (done.status, done.err[:5], done.err.count("\n")) == (2, "line ", 1)

    check()
