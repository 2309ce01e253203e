import asyncio
import random
import re
from contextlib import closing, suppress

import pytest
from sqlmodel import select

from companion.engine.chance import seed_hash
from companion.engine.errors import Forbidden, Malformed, Refusal
from companion.engine.model import REFEREE, TABLE
from companion.games import GAMES
from companion.storage.database import Database
from companion.storage.journal import journal
from companion.tables import viewing
from companion.tables.room import Room
from companion.tables.table import Stale
from models import Result, Step
from tests.contract.bots import random_correction, random_move, random_setup

pytestmark = pytest.mark.anyio

UNDO, REDO, FLIP, TIE = {"do": "undo"}, {"do": "redo"}, {"do": "flip"}, {"do": "throw", "result": "tie"}


def challenge(target):
    return {"do": "challenge", "target": target}


async def table_of(room, game, *moves, players=("Ana", "Ben", "Cy")):
    table = await room.start({"game": game, "players": list(players)})
    for move in moves:
        await table.play(REFEREE, move)
    return table


def question(table):
    return viewing.scene(table, REFEREE).frame.prompts[0].id


def hands(table):
    return [seated.hand for seated in table.game.players.values()]


async def logged(table):
    return [str(line.text) for entry in await viewing.log(table, REFEREE, 50) for line in entry.lines]


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_game_reopened_after_any_move_undo_or_redo_shows_the_same(room, game_id):
    rng = random.Random(game_id)
    table = await room.start(random_setup(game_id, rng))
    for _ in range(40):
        luck = rng.random()
        if table.game.over or luck < 0.3:
            move = rng.choice([UNDO, UNDO, REDO])
        else:
            move = random_correction(table.game, rng) if luck < 0.4 else random_move(table.game, rng)[3]
        if move["do"] == "free-spin":
            continue
        with suppress(Refusal):
            await table.play(REFEREE, move)
        reopened = await Room(room.database).table(table.code)
        reopened.timer.deadline = table.timer.deadline
        assert reopened.game == table.game
        assert viewing.scene(reopened, REFEREE) == viewing.scene(table, REFEREE)
        reopened.close()


async def test_a_move_is_on_the_disk_before_anyone_is_told(room):
    table, heads = await table_of(room, "basic"), []

    def look():
        with closing(Database(room.database.path)) as other:
            heads.append(other.read_now(journal.load, table.code).head.number)
        return table.position.view(TABLE)

    with table.watch(look):
        await table.play(REFEREE, challenge("Ben"))
    assert heads == [0, 1]


async def test_a_double_tap_is_one_move(room):
    table = await table_of(room, "basic", challenge("Ben"))
    taps = [table.play(REFEREE, TIE, question(table)) for _ in range(2)]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first, type(second), hands(table)) == (None, Stale, [5, 5, 6])


async def test_a_question_answered_from_elsewhere_or_undone_has_a_new_id(room):
    table = await table_of(room, "basic", challenge("Ben"))
    ids = [question(table)]
    for move in (TIE, UNDO, REDO, UNDO, UNDO, challenge("Cy")):
        await table.play(REFEREE, move)
        ids.append(question(table))
    assert len(set(ids)) == len(ids)


async def test_undo_names_its_move_and_is_refused_once_another_has_landed(room):
    table = await table_of(room, "basic", challenge("Ben"))
    undo = viewing.scene(table, REFEREE).undo
    assert str(undo.label) == "Ana's challenge"
    await table.play(REFEREE, TIE)
    with pytest.raises(Stale):
        await table.play(REFEREE, UNDO, undo.id)
    assert hands(table) == [5, 5, 6]


async def test_redo_ends_with_a_new_move_and_the_log_holds_only_what_stands(room):
    table = await table_of(room, "basic", challenge("Ben"), TIE, UNDO, UNDO, challenge("Cy"))
    with pytest.raises(Refusal, match="nothing to redo"):
        await table.play(REFEREE, REDO)
    assert await logged(table) == ["Ana challenges Cy.", "Ana, Ben and Cy sit down.", "Deal 6 cards to each player."]


async def test_undo_buys_no_second_flip_even_once_the_seed_has_been_shown(room):
    table = await table_of(room, "sudden-death", challenge("Ben"), FLIP, players=("Ana", "Ben"))
    first = viewing.scene(table, TABLE)
    assert [seed_hash(bytes.fromhex(seed)) for seed in first.seeds] == first.seed_hashes
    for reopened in range(1, 13):
        await table.play(REFEREE, UNDO)
        scene = viewing.scene(table, TABLE)
        assert (len(set(scene.seed_hashes)), len(scene.seeds)) == (reopened + 1, reopened)
        assert str(scene.notices[-1]) == "The referee took back the coin flip, which had been seen."
        await table.play(REFEREE, FLIP)
        assert table.game.view(TABLE)["winners"] == [first.frame.names[player] for player in first.frame.winners]


async def test_the_log_says_whether_a_coin_was_real(room):
    table = await table_of(
        room, "sudden-death", challenge("Ben"), {"do": "flip", "value": "life"}, challenge("Ana"), FLIP
    )
    sources = [line[line.index("(") :] for line in await logged(table) if line.startswith("The coin shows")]
    assert sources == ["(flipped by the app).", "(a real coin)."]


async def test_finishing_writes_results_and_undo_or_abandoning_leaves_none(room):
    def results():
        return room.database.read_now(lambda session: [(r.won, r.kills) for r in session.exec(select(Result))])

    table = await table_of(room, "sudden-death", challenge("Ben"), FLIP | {"value": "death"}, players=("Ana", "Ben"))
    assert results() == [(False, 0), (True, 1)]
    for move in (UNDO, {"do": "stop"}):
        await table.play(REFEREE, move)
        assert results() == []


async def test_a_retry_counts_once_even_after_a_restart(room):
    table = await table_of(room, "basic", challenge("Ben"))
    await table.play(REFEREE, TIE, key="one")
    table = await Room(room.database).table(table.code)
    await table.play(REFEREE, TIE, key="one")
    assert hands(table) == [5, 5, 6]
    with pytest.raises(Malformed, match="different move"):
        await table.play(REFEREE, UNDO, key="one")


async def test_a_retry_succeeds_though_its_prompt_has_closed_or_the_rules_would_now_refuse_it(room):
    table = await table_of(room, "basic")
    behind, asked = await Room(room.database).table(table.code), question(table)
    for copy, prompt in ((table, asked), (table, asked), (table, ""), (behind, asked)):
        assert await copy.play(REFEREE, challenge("Ben"), prompt, key="one") is None
    for _ in range(2):
        await table.play(REFEREE, UNDO, key="two")
    assert (table.saved.steps, table.saved.head.number, behind.saved.steps) == (2, 0, 2)


async def test_a_key_that_comes_again_with_another_legal_move_saves_nothing(room):
    table = await table_of(room, "basic")
    await table.play(REFEREE, challenge("Ben"), key="one")
    with pytest.raises(Malformed, match="different move"):
        await table.play(REFEREE, TIE, key="one")
    assert (await Room(room.database).table(table.code)).saved.head.number == table.saved.head.number == 1


@pytest.mark.parametrize(
    ("actor", "move"), [("p2", challenge("Cy")), ("p1", UNDO), ("p1", {"do": "stop"}), (TABLE, FLIP)]
)
async def test_only_the_referee_makes_other_peoples_moves(room, actor, move):
    table = await table_of(room, "basic")
    with pytest.raises(Forbidden):
        await table.play(actor, move)


async def test_a_query_is_answered_and_not_stored(room):
    table = await table_of(room, "true-killer")
    reply = await table.play("p2", {"do": "debt", "claim": 5, "stake": [3], "hand": [1, 1, 2, 4]})
    assert str(reply) == "2 is owed. Pay the 2: 1 card."
    assert len(room.database.read_now(lambda session: session.exec(select(Step)).all())) == 1


async def test_a_stale_copy_of_the_app_is_refused_and_catches_up(room):
    table = await table_of(room, "basic")
    stale = await Room(room.database).table(table.code)
    await table.play(REFEREE, challenge("Ben"))
    with pytest.raises(Refusal, match="Another copy"):
        await stale.play(REFEREE, challenge("Cy"))
    assert stale.game == table.game


async def test_a_seat_whose_joining_was_undone_goes_to_the_next_to_join_with_a_new_token(room):
    table = await table_of(room, "basic", {"do": "join", "player": "Di"})
    token = table.saved.seats["p4"].token
    for move in (UNDO, {"do": "join", "player": "Eli"}):
        await table.play(REFEREE, move)
    assert (await Room(room.database).table(table.code)).game.name("p4") == "Eli"
    assert table.saved.seats["p4"].token != token


async def test_a_caller_who_hangs_up_does_not_leave_the_table_behind_the_database(room):
    table = await table_of(room, "basic")
    caller = asyncio.create_task(table.play(REFEREE, challenge("Ben")))
    await asyncio.sleep(0)
    caller.cancel()
    await table.play(REFEREE, TIE)
    assert hands(table) == [5, 5, 6]


async def test_the_spin_that_moves_a_pawn_is_shown_to_all_until_the_next_move_and_not_stored(room):
    table = await table_of(room, "suburban-assassin", {"do": "lock"})
    for key in ("first", "second", "second"):
        await table.play("p1", {"do": "free-spin", "by": "Ana"}, key=key)
    assert re.fullmatch(r"Ana spins \d+ \(spin 2\)", str(viewing.scene(table, TABLE).frame.news[-1].text))
    assert table.saved.steps == 2
    await table.play("p1", {"do": "land", "player": "Ana"})
    assert not any("spins" in str(line.text) for line in viewing.scene(table, TABLE).frame.news)


async def test_trying_another_players_question_id_tells_nothing(room):
    table = await table_of(room, "suburban-assassin")
    bens = viewing.scene(table, "p2").frame.prompts[0].id
    with pytest.raises(Stale):
        await table.play("p1", {"do": "order", "player": "Ana", "action": "defend"}, bens)
