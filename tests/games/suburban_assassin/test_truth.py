"""The screens and the reveal say what happened, and ask only what can be answered."""

import pytest

from companion.engine.errors import Refusal
from companion.engine.model import REFEREE, TABLE
from companion.engine.panels import Waiting
from tests.games.suburban_assassin.suburb import FOUR, TWO, Table
from tests.scripts import in_english
from tests.storage.nights import make, table_of

pytestmark = pytest.mark.anyio


def kill(player, target):
    return {"do": "order", "player": player, "action": "kill", "target": target}


def spin(player, value):
    return {"do": "spin", "by": player, "value": value}


def land(player, **more):
    return {"do": "land", "player": player, **more}


LOCK = {"do": "lock"}


async def last_chapter(room, *moves):
    table = await table_of(room, *moves, {"do": "stop"}, game="suburban-assassin")
    await table.retell()
    return in_english(table.playback.chapters[-1])


async def test_nobody_has_a_charmed_life_in_a_round_that_killed_them(room):
    whole = await last_chapter(room, kill("Ana", "Cy"), kill("Ben", "Cy"), LOCK, spin("Ana", 1), spin("Ben", 2))
    assert [beat.text.split(":")[0] for beat in whole.beats[:2]] == ["Deadliest on the track", "Most wanted"]
    assert not any("Charmed life" in beat.text for beat in whole.beats)


async def test_the_reveal_leaves_out_a_mistaken_kill_and_seats_a_latecomer_in_their_place(room):
    joins, back = {"do": "join", "player": "Di", "after": "Ana"}, {"do": "bring-back", "player": "Cy", "mistake": True}
    whole = await last_chapter(room, joins, kill("Ana", "Cy"), LOCK, spin("Ana", 1), back)
    assert [(pawn.name, pawn.figure) for pawn in whole.pawns] == [(name, "0") for name in ("Ana", "Di", "Ben", "Cy")]


def test_a_mistake_does_not_name_the_attacker_and_a_retirement_takes_back_no_earlier_death():
    table = Table().kills(Ana="Ben").do("bring-back", player="Ben", mistake=True)
    assert (table.each("kills"), table.view("Ben")["players"]["Ben"]["killer"]) == ([0, 0, 0], None)
    table = Table().kills(Ana="Ben").do("bring-back", player="Ben").do("give-turn", player="Ben")
    assert table.do("retire", player="Ben").do("bring-back", player="Ben", mistake=True).each("kills") == [1, 0, 0]


def test_the_dead_are_not_told_to_hand_in_orders():
    table = Table().kills(Ana="Ben").moves_on()
    told = [any("order" in line.text for line in table.frame(viewer).news) for viewer in ("Ana", "Ben", TABLE)]
    assert told == [True, False, True]


def test_the_referee_and_the_tv_say_who_is_deciding_on_revenge():
    table = Table(managerless=True).kills(Ana="Ben").moves_on().do("lock").spins(Ben=9)
    [asked], waiting = table.asked(), "Waiting for Ben to decide on revenge"
    # A question whose answers are all links is drawn without its words.
    assert (asked.question, [(a.label, a.style) for a in asked.answers]) == (waiting, [("Skip Ben's revenge", "plain")])
    assert table.frame(TABLE).waiting == Waiting(["p2"], f"{waiting}.")


def ambushed_by_a_retired_player(**options):
    table = Table(FOUR, real_chance=True, managerless=True, **options).do("lock")
    return table.do("land", player="Ana", ambush="Ben").do("retire", player="Ben").moves_on().do("lock").spins(Ana=9)


def test_a_guided_table_does_not_wait_for_a_revenge_that_everyone_knows_is_impossible():
    table = ambushed_by_a_retired_player(guided=True)
    assert table.at == (2, "moving", "Cy")
    assert "Ana's killer is out of reach, so there is no revenge." in table.news
    table.refuses("no revenge", "return", player="Ana", revenge=True).do("return", player="Ana", square=7)
    assert table.refuses("not waiting", "return", player="Ana").each("square")[0] == "7"


def test_another_table_asks_only_for_the_pawn_and_in_the_open():
    table = ambushed_by_a_retired_player()
    assert (table.frame().awaited, [a.label for a in table.asked("Ana")[0].answers]) == ([], ["My pawn is up"])
    assert table.tap("Ana's pawn is up").at == (2, "moving", "Cy")


def test_a_hidden_killer_who_has_retired_is_still_waited_for():
    assert ambushed_by_a_retired_player(guided=True, hidden_assassins=True).frame(TABLE).awaited == ["p1"]


def test_retiring_is_confirmed_on_a_phone_but_not_by_the_referee():
    table = Table(TWO).do("lock")
    assert [bool(table.asked(viewer)[0].answers[-1].confirm) for viewer in ("Ana", REFEREE)] == [True, False]


@pytest.mark.parametrize(("said", "left"), [({}, ["3", "5"]), ({"from": 3}, ["5", "8"]), ({"square": 5}, ["3", "8"])])
def test_an_ambush_sends_one_tiny_assassin_home(said, left):
    table = Table().do("children", player="Cy", count=3).do("place", player="Cy", squares=[3, 5, 8]).do("lock")
    table.refuses("no tiny assassin on 4", "land", player="Ana", ambush="Cy", **{"from": 4})
    assert table.do("land", player="Ana", ambush="Cy", **said).each("placed")[2] == left
    assert table.do("undo").tap("A tiny assassin strikes", "Cy", "5").each("placed")[2] == ["3", "8"]


async def answer_to(table, move):
    try:
        await table.play(REFEREE, move)
    except Refusal as refusal:
        return type(refusal), str(refusal)
    return table.position.view(REFEREE)


async def test_a_host_who_plays_learns_nothing_by_sending_another_players_spin_or_return(room):
    async def twin(*moves):
        options = {"managerless": True, "hidden_assassins": True}
        return await table_of(room, *moves, game="suburban-assassin", players=FOUR, **options)

    # Ben has a spin to make in only one of the two.
    idle = {"do": "order", "player": "Ben", "action": "nothing"}
    twins = [await twin(kill("Di", "Ana"), order, LOCK) for order in (kill("Ben", "Ana"), idle)]
    for move in ({"do": "spin", "by": "Ben"}, spin("Ben", 2), spin("Ben", 2)):
        assert await answer_to(twins[0], move) == await answer_to(twins[1], move)
    # Cy's killer is alive in only one of the two.
    twins = [await twin(LOCK, land("Ana", ambush="Di"), land("Ben"), land("Cy", ambush=by)) for by in ("Di", "Ana")]
    revenge = {"do": "return", "player": "Cy", "revenge": True}
    for table in twins:
        await make(table, land("Di"), LOCK, spin("Ana", 1), spin("Cy", 9))
    assert await answer_to(twins[0], revenge) == await answer_to(twins[1], revenge)
    await twins[0].play("p3", revenge)
    assert twins[0].game.players["p3"].avenges
