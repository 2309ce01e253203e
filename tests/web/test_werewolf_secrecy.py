"""At a real table, two games of Werewolf that differ only in some players' secrets send the rest the same."""

import pytest

from companion.engine.chance import Seed
from companion.engine.model import REFEREE, TABLE
from companion.tables import viewing
from tests.games.werewolf.village import DEAL, SEVEN, pick, vote
from tests.storage.nights import UNDO, make, table_of
from tests.web.test_secrecy import overheard, signals

pytestmark = pytest.mark.anyio

LOCK = {"do": "lock"}
# Ana and Cy swap roles, and so do Ben and Di.
SWAPPED = DEAL | {"Ana": "seer", "Cy": "werewolf", "Ben": "doctor", "Di": "werewolf"}
FOUR = SEVEN[:4]
THE_REST = [{"do": "put-out", "player": "Flo"}, LOCK, vote("Ana", "Ben"), vote("Ben", None), LOCK]
# In one the doctor saves Eve. In the other the pack goes for a player who is put out, after some second thoughts.
SAVED = [*map(pick, FOUR, ("Eve", "Eve", "Ana", "Eve")), *THE_REST, pick("Ana", "Gus"), pick("Cy", "Di"), LOCK]
WASTED = [
    *map(pick, FOUR, ("Gus", "Ana", "Ben", "Flo")),
    pick("Cy", "Flo"),
    *THE_REST[:2],
    vote("Ana", "Gus"),
    *THE_REST[2:],
    pick("Ana", "Ben"),
    pick("Cy", "Gus"),
    LOCK,
]


@pytest.fixture(autouse=True)
def one_seed(monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"the same for both"))


async def test_phones_the_tv_and_the_api(site):
    first, second = [
        await overheard(
            site, {"game": "werewolf", "players": SEVEN, "options": {"deal": deal, "managerless": True}}, moves
        )
        for deal, moves in ((DEAL, SAVED), (SWAPPED, WASTED))
    ]
    for place in first:
        assert (first[place] == second[place]) == (place[0] not in FOUR), place
    for name in FOUR:
        assert signals(first[name, "seat"]) == signals(second[name, "seat"]) != []


async def test_undo_labels_notices_and_the_log(room):
    async def heard(deal, moves):
        table, found = await table_of(room, game="werewolf", players=SEVEN, deal=deal, managerless=True), []
        for move in [*moves, UNDO, {"do": "redo"}]:
            await make(table, move)
            now = []
            for viewer in (REFEREE, TABLE, "p5"):
                scene, log = viewing.scene(table, viewer), await viewing.log(table, viewer, 99, secrets=True)
                now += [scene.undo, scene.redo, scene.notices, scene.frame, [(entry.lines, entry.by) for entry in log]]
            found += [now] * (found[-1:] != [now])
        return found

    first = await heard(DEAL, SAVED)
    assert first == await heard(SWAPPED, WASTED)
    assert [str(now[0].label) for now in first[3:6]] == ["Di's pick", "the correction", "the end of the wait"]
