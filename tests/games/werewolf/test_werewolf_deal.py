"""The app's own deal: what it holds, that it is fair, and that it can be checked."""

import json
from collections import Counter

import pytest

from companion.engine.chance import Seed, draw
from tests.commands.runs import printed, run
from tests.games.werewolf.village import SEVEN, Village
from tests.storage import nights

DEALS = 10_000


@pytest.mark.parametrize(("seats", "werewolves", "doctors"), [(5, 1, 0), (6, 1, 1), (7, 1, 1), (8, 2, 1), (24, 6, 1)])
def test_the_suggested_roles_are_dealt_unless_others_are_chosen(seats, werewolves, doctors):
    dealt = Counter(Village([f"P{seat}" for seat in range(seats)], deal=None).each("role"))
    assert dealt == Counter(werewolf=werewolves, seer=1, doctor=doctors, villager=seats - werewolves - 1 - doctors)


def test_chosen_roles_replace_the_suggested_ones():
    table = Village(deal=None, roles={"jester": 1, "werewolf": 3, "seer": 0, "villager": 1})
    assert Counter(table.each("role")) == Counter(werewolf=3, jester=1, villager=3)
    assert table.frame("Ana").board.facts == ["Roles: 3 werewolves, 1 jester and 3 villagers"]


def test_each_seat_gets_each_role_as_often_as_chance_predicts():
    """Chi-squared, at one in a thousand: for seats and roles with 30 degrees of freedom, and for packs with 20."""
    roles = {"werewolf": 2, "seer": 1, "doctor": 1, "hunter": 1, "jester": 1, "villager": 1}
    game, held, packs = Village(deal=None, roles=roles).game, Counter(), Counter()
    for number in range(DEALS):
        # One game is dealt again and again, which saves seating it each time.
        seed = str(number).encode()
        game.begin()
        for request in game.requests():
            game.on_chance(request, draw([Seed(seed)], request)[0])
        game.take_events()
        assert number >= 20 or game.players == Village(deal=None, roles=roles, seed=seed).game.players
        held.update((player, seated.role) for player, seated in game.players.items())
        packs[tuple(game.holders("werewolf"))] += 1
    assert (len(held), len(packs)) == (7 * 6, 21)
    expected = {role: DEALS * count / 7 for role, count in roles.items()}
    # A deal's seats are not independent: each role is dealt a fixed number of times, which widens the sum by 7/6.
    assert sum((count - expected[role]) ** 2 / expected[role] for (_, role), count in held.items()) * 6 / 7 < 59.7
    assert sum((count - DEALS / 21) ** 2 / (DEALS / 21) for count in packs.values()) < 45.3


@pytest.mark.anyio
async def test_verify_checks_every_card(room, tmp_path):
    await nights.table_of(room, nights.stop("Ana"), game="werewolf", players=SEVEN)
    (archive := tmp_path / "archive.json").write_bytes(data := nights.exported(room))
    assert "Checked 7 digital draws" in printed("verify", archive)
    whole = json.loads(data)
    first = next(event for event in whole["games"][0]["steps"][0]["events"] if event["kind"] == "chance")
    first["value"] = first["value"] % 7 + 1
    archive.write_text(json.dumps(whole))
    done = run("verify", archive)
    assert done.status == 1 and 'the draw "roles/1/-/1" shows' in done.out
