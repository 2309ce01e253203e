"""The form for a deal, at the table."""

import pytest

from tests.app.test_ready_set_ups import FOUR, Referee, quick_fingers  # noqa: F401

pytestmark = pytest.mark.anyio

SAVED = {"cards": [{"name": "Wolf", "knows": ["wolf", "Cub", "Sheep"]}, {"name": "Cub"}], "rest": "Sheep"}


async def dealt(site, code):
    plan = (await site.room.table(code)).game.secrets.plan
    return plan and plan.model_dump(exclude_defaults=True)


async def test_whom_a_role_knows_follows_a_new_name_and_is_not_handed_on_to_a_new_role(site):
    code, _ = await site.start("open-table", FOUR, deal=SAVED)
    referee = await Referee.at(site, f"/table/{code}")
    await referee.tap("'Secrets'", "Deal roles or a ring", "Remove Cub", "Add a role", "Add a role")
    await referee.type("Role 2", "Owl")
    await referee.type("Role 1", " Grey  wolf ")
    await referee.wire.tap("Grey wolf: more", times=2, wait=0)
    # A look at the ring loses nothing, and the row that has no name is left out.
    await referee.tap("'A ring'", "'Roles'", "'Deal'")
    wolf = {"name": "Grey wolf", "count": 3, "knows": ["Grey wolf", "Sheep"]}
    assert await dealt(site, code) == {"cards": [wolf, {"name": "Owl"}], "rest": "Sheep"}


async def test_a_saved_deal_that_does_not_go_round_opens_in_the_form(site):
    code, _ = await site.start("open-table", FOUR, deal={"cards": [{"name": "Spy", "count": 3}]})
    referee = await Referee.at(site, f"/table/{code}")
    await referee.tap("Deal the cards")
    assert referee.sees("1 card is missing") and await dealt(site, code) is None
    await referee.tap("Spy: more", "'Deal'")
    assert referee.sees("Pass to Ana") and await dealt(site, code) == {"cards": [{"name": "Spy", "count": 4}]}
