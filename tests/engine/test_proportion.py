"""Work and memory stay in proportion to the job."""

import gc
import tracemalloc
import unicodedata

import pytest

from companion.engine.errors import Refusal
from tests.games.killers.tables import fight
from tests.scripts import Script

# In this order every mark has to be moved past all that came before it.
MARKS = "a" + "\u0301" * 32_000 + "\u0316" * 32_000


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Script("basic", ("Ana", MARKS)),
        lambda: Script("basic", teams={MARKS: "Red"}),
        lambda: Script("basic").do("put-out", player=MARKS),
        lambda: Script("basic").do("join", player=MARKS),
        lambda: Script("open-table").do("ask", question=MARKS),
        lambda: Script("open-table").do("count", player="Ana", counter=MARKS, by=1),
        lambda: fight().do("attack", target=MARKS),
        lambda: fight(pack={"note": MARKS}),
    ],
)
def test_a_heap_of_combining_marks_is_refused_without_being_normalised(attempt, monkeypatch):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    with pytest.raises(Refusal, match=r"characters|Nobody called"):
        attempt()
    assert max(lengths) < 100


def test_a_script_of_fifty_players_keeps_little_for_each_move():
    script = Script("open-table", [f"Player {n}" for n in range(50)])
    script.do("count", player="Player 0", by=1)
    tracemalloc.start()
    try:
        for n in range(100):
            script.do("count", player=f"Player {n % 50}", by=1)
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 100 * 4000
    assert script.do("undo").do("undo").do("redo").each("counters")[-2:] == [{"Score": 2}, {"Score": 1}]
