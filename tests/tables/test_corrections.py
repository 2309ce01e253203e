"""What the referee's corrections leave in the log, the statistics and the archive."""

import json
import random

import pytest
from sqlmodel import func, select, update

from companion.engine.model import REFEREE
from companion.games import GAMES
from companion.games.killers.pack import LONGEST_TEXT, MOST_CARDS
from companion.storage.records import history
from companion.storage.records.statistics import statistics
from companion.tables import viewing
from models import Game, Result, Step
from tests.games.killers.tables import FIGURES, FOUR, card
from tests.storage.nights import (
    REDO,
    UNDO,
    challenge,
    exported,
    imported,
    make,
    random_table,
    room_at,
    stop,
    table_of,
)

pytestmark = pytest.mark.anyio

LIFE = {"do": "flip", "value": "life"}
LAST_YEAR = "2020-03-01T20:15:00.000000+00:00"


def records(room):
    return {record.name: record for record in room.database.read_now(statistics).players}


@pytest.mark.parametrize(("mistake", "counted"), [(True, 0), (False, 1)])
async def test_a_mistaken_elimination_leaves_the_statistics(room, mistake, counted):
    back = {"do": "bring-back", "player": "Ben", "mistake": mistake}
    await table_of(room, challenge("Ben"), LIFE, back, stop("Cy"))
    ana, ben = records(room)["Ana"], records(room)["Ben"]
    assert (ana.kills, ben.deaths, bool(ana.favourite_victim), bool(ben.nemesis)) == (counted,) * 4


async def test_adjusting_a_finished_game_leaves_one_seed_one_win_and_its_day(room):
    table = await table_of(room, challenge("Ben"), LIFE, players=("Ana", "Ben"))

    def age(session):
        session.exec(update(Step).values(at=LAST_YEAR))
        session.exec(update(Game).values(played_at=LAST_YEAR))
        history.count_again(session, history.stored(session, table.code))

    await room.database.write(age)
    await table.reload()
    await make(table, *[{"do": "adjust", "player": "Ana", "figure": "kills", "by": 1}] * 3, UNDO, REDO)
    told = [str(line.text) for entry in await viewing.log(table, REFEREE, 50) for line in entry.lines]
    await table.reload()
    assert (len(table.saved.seeds), told.count("Ana wins"), records(room)["Ana"].kills) == (1, 1, 4)
    assert room.database.read_now(lambda session: set(session.exec(select(Result.finished_at)))) == {LAST_YEAR}
    assert table.saved.row.played_at[:19] == LAST_YEAR[:19]
    assert not room.database.read_now(statistics).tonight
    await make(table, {"do": "bring-back", "player": "Ben"})
    assert (len(table.saved.seeds), table.saved.row.played_at > "2021") == (2, True)


async def test_a_latecomers_seat_survives_an_archive_whose_keys_were_sorted(room, tmp_path):
    table = await table_of(room, {"do": "join", "player": "Di", "after": "Ana"}, {"do": "join", "player": "Eli"})
    async with room_at(tmp_path / "elsewhere.db") as elsewhere:
        await imported(elsewhere, json.dumps(json.loads(exported(room)), sort_keys=True).encode())
        assert list((await elsewhere.table(table.code)).game.names.values()) == ["Ana", "Di", "Ben", "Cy", "Eli"]


@pytest.mark.parametrize("game_id", GAMES)
async def test_every_game_seats_a_latecomer_after_the_named_player(room, game_id):
    table = await random_table(room, game_id, random.Random(1), 0)
    await make(table, {"do": "join", "player": "Late", "after": "Ana"})
    await table.reload()
    assert list(table.game.view(REFEREE)["players"])[:3] == ["Ana", "Late", "Ben"]


async def test_killing_your_own_other_killer_is_no_kill_in_the_statistics(room):
    killers = {player: [card(name), card(f"{name} II", health=1)] for player, name in zip(FOUR, FIGURES, strict=True)}
    own, other = (
        {"do": "attack", "killer": "Axe", "target": "Axe II"},
        {"do": "attack", "killer": "Brute", "target": "Doll"},
    )
    await table_of(room, own, other, stop("Ana"), game="killers", players=FOUR, killers=killers, double_trouble=True)
    assert [(records(room)[name].kills, records(room)[name].deaths) for name in ("Ana", "Ben")] == [(0, 1), (1, 0)]


async def test_the_largest_pack_is_stored_once_and_not_with_each_move(room, tmp_path):
    words = "x" * LONGEST_TEXT
    pack = {
        "killers": [card(f"Killer {n}", skill=words) for n in range(MOST_CARDS)],
        "events": [{"name": f"Card {n}", "text": words} for n in range(MOST_CARDS)],
    }
    moves = {"do": "give-turn", "player": "Ana"}, {"do": "pick", "killer": "Killer 7"}, UNDO, REDO
    table = await table_of(room, *moves, game="killers", players=FOUR, pack=pack)
    assert room.database.read_now(lambda session: session.exec(select(func.max(func.length(Step.state)))).one()) < 5000
    async with room_at(tmp_path / "elsewhere.db") as elsewhere:
        await imported(elsewhere, exported(room))
        for game in (table.game, (await elsewhere.table(table.code)).game):
            assert len(game.undrafted) == MOST_CARDS - 1
