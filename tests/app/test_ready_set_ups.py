"""Any other game opens with ready set-ups, which are saved ones like any other."""

import pytest

from companion.app import slips
from companion.engine.language import PSEUDO_TAG, languages
from companion.engine.messages import message
from companion.storage import settings
from companion.storage.records import lobby
from companion.tables import guests
from tests.app.test_set_up import night_with
from tests.app.wire import controls, opened, settled

pytestmark = pytest.mark.anyio

READY = ["Score sheet", "Life counter", "Secret roles", "Ring of targets", "Vote"]
FOUR = ["Ana", "Ben", "Cy", "Di"]


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    monkeypatch.setattr(slips, "SETTLE_SECONDS", 0)


class Referee:
    def __init__(self, site, wire):
        self.site, self.wire = site, wire

    @classmethod
    async def at(cls, site, route="/new/open-table", **how):
        referee = cls(site, await (await opened(site, route, key=site.key, **how)).until("'value'"))
        await settled(site, [referee.wire])
        return referee

    async def tap(self, *labels):
        for label in labels:
            await self.wire.tap(label, wait=0)
            await settled(self.site, [self.wire])

    async def type(self, label, text):
        await self.wire.type(label, text)
        await settled(self.site, [self.wire])

    async def switch(self, label):
        rows = [each for each in controls(self.wire.page) if each["_c"] == "MergeSemantics" and label in repr(each)]
        await self.wire.fire(rows[-1]["content"]["_i"], "tap")
        await settled(self.site, [self.wire])

    def sees(self, text):
        return text in repr(self.wire.page)

    async def start(self, label="'Start'"):
        await self.tap(label)
        (game,) = await self.site.room.database.read(lobby.recent, 1)
        await self.wire.until(f"/table/{game.code}")
        return (await self.site.room.table(game.code)).game.options


async def saved(site):
    return await site.room.database.read(settings.fetch_all, "set-ups")


async def test_each_ready_set_up_starts_for_those_who_are_here_in_two_taps(site):
    await night_with(site, *FOUR)
    started = {}
    for name in READY:
        referee = await Referee.at(site, "/night")
        await referee.tap(f"'{name}'")
        started[name] = await referee.start()
    sheet, life, roles, ring, vote = started.values()
    assert [options.name for options in started.values()] == READY
    assert [options.managerless for options in started.values()] == [False, False, True, True, False]
    assert (sheet.layout, life.layout, life.counters[0].start, life.counters[1].out_at) == ("sheet", "life", 20, 10)
    assert ([card.name for card in roles.deal.deck(3)], ring.deal.ring) == (["Spy", "Citizen", "Citizen"], True)
    # Nothing of the game before comes along.
    assert (vote.question.opens, vote.deal, vote.counters, vote.layout) == ("tally", None, [], "counters")
    assert await saved(site) == {}


async def test_a_ready_set_up_is_taken_in_the_referees_language(site):
    def pseudo(english):
        return message(english).words(languages()[PSEUDO_TAG])

    await night_with(site, *FOUR)
    words = []
    for name in "Life counter", "Secret roles", "Vote":
        referee = await Referee.at(site, languages=[PSEUDO_TAG])
        await referee.tap(pseudo(name))
        options = await referee.start(f"'{pseudo('Start')}'")
        words += [options.name, *(counter.name for counter in options.counters)]
        words += [card.name for card in options.deal.deck(2)] if options.deal else []
        words += [options.question.question] if options.question else []
    english = ["Life counter", "Life", "Poison", "Secret roles", "Spy", "Citizen", "Vote", "Who gets your vote?"]
    assert words == [*map(pseudo, english)]


async def test_the_games_own_name_outlasts_a_choice_of_set_up_and_an_empty_field_leaves_the_ready_one(site):
    await night_with(site, *FOUR)
    referee = await Referee.at(site)
    await referee.type("The game's name", "Hearts")
    await referee.tap("Life counter", "Score sheet")
    assert referee.sees("Results are kept under Hearts.") and referee.sees("Score sheet, chosen")
    await referee.type("The game's name", " ")
    assert referee.sees("Results are kept under Score sheet.")
    await referee.type("The game's name", "Dominoes")
    assert (await referee.start()).name == "Dominoes"

    # The name of the last game was not typed here, so it goes with that game's set-up.
    referee = await Referee.at(site)
    assert referee.sees("Results are kept under Dominoes.")
    await referee.tap("Life counter")
    assert (await referee.start()).name == "Life counter"


async def test_a_saved_set_up_keeps_every_option_and_is_on_the_shelf(site):
    await night_with(site, *FOUR)
    referee = await Referee.at(site)
    await referee.tap("Score sheet")
    assert not referee.sees("Counter 1")
    await referee.type("The game's name", "Hearts")
    await referee.tap("Change the details")
    for label in "The lowest total wins", "It ends at a total", "Out at a limit", "A turn marker", "A ready question":
        await referee.switch(label)
    await referee.type("The game ends at", "50")
    await referee.type("Counter 1 puts a player out at", "200")
    await referee.type("What is the question?", "Who shot the moon?")
    await referee.tap("'A player'", "'A ring'", "Save this set-up")
    assert referee.sees("'Saved'")

    referee = await Referee.at(site, "/")
    await referee.tap("'Hearts'")
    options = await referee.start()
    assert (options.name, options.layout, options.lowest_wins, options.ends_at) == ("Hearts", "sheet", True, 50)
    assert (options.counters[0].out_at, options.turn_marker, options.deal.ring) == (200, True, True)
    assert (options.question.question, options.question.takes) == ("Who shot the moon?", "player")
    assert options.managerless


async def test_a_set_up_of_the_first_release_loads_and_a_broken_one_harms_no_other(site):
    old = {"name": "Catan", "counters": [{"name": "Points", "start": 2, "out_at_zero": False}], "turn_marker": True}
    for name, setup in ("Catan", old), ("Broken", {"counters": 7}):
        await site.room.database.write(settings.keep, "set-ups", name, setup)
    await night_with(site, *FOUR)
    referee = await Referee.at(site)
    await referee.tap("Secret roles", "'Broken'")
    assert referee.sees("The set-up: ") and referee.sees("Secret roles, chosen")
    await referee.tap("'Catan'")
    assert not referee.sees("Save the changes")
    options = await referee.start()
    assert (options.name, options.counters[0].start, options.turn_marker) == ("Catan", 2, True)
    assert (options.deal, options.managerless) == (None, False)


async def test_a_ready_set_up_can_be_changed_for_good_and_comes_back_when_that_is_removed(site):
    referee = await Referee.at(site)
    await referee.tap("Life counter", "'40'", "Save the changes")
    assert (await saved(site))["Life counter"]["counters"][0]["start"] == 40
    await referee.tap("'Vote'", "Life counter")
    assert referee.sees("Everyone starts with 40 Life")
    await referee.tap("Change the details", "Remove this set-up", "Life counter, chosen")
    assert referee.sees("Everyone starts with 20 Life") and await saved(site) == {}


async def test_the_referee_may_manage_the_roles_unless_they_play(site):
    night = await night_with(site, *FOUR)
    referee = await Referee.at(site)
    await referee.tap("Secret roles")
    await referee.switch("No manager")
    assert not (await referee.start()).managerless
    await guests.set_host(site.room, night, night.summary.guests[0].person.person_id)
    referee = await Referee.at(site)
    assert referee.sees("Secret roles, chosen") and not referee.sees("No manager")
    assert (await referee.start()).managerless


async def test_what_could_not_be_played_is_refused_at_start_with_the_reason(site):
    await night_with(site, "Ana", "Ben")
    referee = await Referee.at(site)
    await referee.tap("Ring of targets", "'Start'")
    assert referee.sees("A ring needs at least three players.")
    await referee.tap("Score sheet", "Change the details", "Add a counter", "Hide the details", "'Start'")
    assert referee.sees("Counter 2 has no name.")
    assert await site.room.database.read(lobby.recent, 1) == []
