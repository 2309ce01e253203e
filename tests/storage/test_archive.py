import asyncio
import json
import random
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as limited
from hypothesis import strategies as st
from sqlmodel import SQLModel

from companion.engine.errors import Malformed
from companion.engine.model import REFEREE
from companion.games import GAMES
from companion.storage import settings
from companion.storage.exchange import additions
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_export import for_the_app
from companion.storage.exchange.archive_format import NoticeEntry, read_shapes
from companion.storage.exchange.archive_import import foresee, import_archive
from companion.storage.journal.fairness import check_game
from companion.storage.records import history, replay, roster
from companion.storage.titles import Title
from companion.tables import notices, viewing
from companion.tables.table import Stale
from tests.contract.bots import NAMES
from tests.storage import nights
from tests.storage.nights import (
    FLIP,
    UNDO,
    assert_totals_equal_a_recount,
    challenge,
    edited,
    exported,
    id_of,
    imported,
    make,
    names,
    stop,
    table_of,
)

pytestmark = pytest.mark.anyio


@pytest.fixture
async def elsewhere(tmp_path):
    async with nights.room_at(tmp_path / "elsewhere.db") as room:
        yield room


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    async def night():
        async with nights.room_at(tmp_path_factory.mktemp("sample") / "games.db") as room:
            await table_of(room, challenge("Ben"), FLIP, UNDO, FLIP, stop("Ana"))
            await table_of(room, challenge("Cy"), game="basic")
            return exported(room)

    with nights.fixed_seeds():
        return asyncio.run(night())


def rows(session):
    """All that is stored, but for what belongs to this computer's phones and screens."""
    local = {"token", "claimed", "serials", "opened_at", "followed_by"}
    found = {}
    for table in SQLModel.metadata.sorted_tables:
        stored = session.connection().execute(table.select().order_by(*table.primary_key)).mappings()
        found[table.name] = [
            {
                name: json.loads(it) if isinstance(it, str) and it[:1] in ("{", "[") else it
                for name, it in row.items()
                if name not in local
            }
            for row in stored
            if row.get("shelf") != "secrets"
        ]
    return found


@pytest.mark.parametrize("game_id", GAMES)
async def test_an_archive_moves_everything_to_an_empty_database(room, elsewhere, game_id):
    rng = random.Random(game_id)
    live, finished, reopened, deleted = [await nights.random_table(room, game_id, rng, n, 0.15) for n in (9, 25, 6, 0)]
    await nights.finish(finished)
    await nights.play_on(await make(await nights.finish(reopened), UNDO), rng, 5)
    await make(deleted, stop())
    await room.database.write(history.delete_game, deleted.code)
    await live.announce("claimed", "p1")
    await room.database.write(settings.keep, "notes", "Zoë's", {"text": "李明"})
    await room.refresh(await room.database.write(roster.rename, id_of(room, "Ben"), "=SUM(A1)"))
    twin = await room.database.write(roster.add, "Anna")
    await room.database.write(roster.merge, twin.id, id_of(room, "Ana"))
    data = exported(room)

    assert len((await imported(elsewhere, data)).added) == 4
    assert exported(elsewhere) == data
    assert elsewhere.database.read_now(rows) == room.database.read_now(rows)
    for either in (room, elsewhere):
        assert str((await imported(either, data)).words) == "Nothing in the archive is new."
        assert exported(either) == data
    there = await elsewhere.table(live.code)
    assert there.game == live.game
    assert await viewing.log(there, REFEREE, 99) == await viewing.log(live, REFEREE, 99)
    assert not [fault for game in read_shapes(data).games for fault in check_game(game).faults]
    kept_back = [room.key, *(seat.token for seat in live.saved.seats.values())]
    assert not [secret for secret in kept_back if secret.encode() in data]


def test_an_archive_can_hold_every_kind_of_notice():
    assert get_args(NoticeEntry.model_fields["about"].annotation) == get_args(notices.Occasion)
    assert set(NoticeEntry.model_fields) - {"kind"} == set(notices.Notice.model_fields) - {"audience"}


async def test_the_apps_export_leaves_out_unfinished_managerless_games_and_says_so(room):
    secret, over, managed = [await table_of(room, managerless=without) for without in (True, True, False)]
    await make(over, stop("Ana"))
    data, report = await room.database.read(for_the_app)
    assert [game.code for game in read_archive(data).games] == [over.code, managed.code]
    assert f"Left out 1 unfinished game with no manager, to keep the secrets: {secret.code}." in str(report.words)


async def test_a_live_table_takes_up_a_game_that_went_further_elsewhere(room, elsewhere):
    here, bystander = await table_of(room), await table_of(room)
    old = exported(room)
    await imported(elsewhere, old)
    there = await make(await elsewhere.table(here.code), {"do": "join", "player": "Di"}, challenge("Ben"), FLIP)
    tokens = [seat.token for seat in here.saved.seats.values()]
    asked = viewing.scene(here, REFEREE).frame.prompts[0].id
    report, _ = await asyncio.gather(imported(room, exported(elsewhere)), make(bystander, challenge("Cy")))
    assert (report.added, report.moved_on, report.people) == ([], [here.code], 1)
    assert here.game == there.game
    assert [seat.token for seat in here.saved.seats.values()][:3] == tokens
    with pytest.raises(Stale):
        await here.play(REFEREE, challenge("Di"), asked)
    await make(here, stop("Di"))
    before = exported(room)
    assert (await imported(room, old)).changed == []
    assert exported(room) == before
    assert bystander.saved.head.number == 1


async def test_a_later_undo_elsewhere_stands(room, elsewhere):
    here = await table_of(room, stop("Ana"))
    await imported(elsewhere, exported(room))
    await make(await elsewhere.table(here.code), UNDO)
    await imported(room, exported(elsewhere))
    assert exported(room) == exported(elsewhere)
    assert not here.game.over
    assert room.database.read_now(assert_totals_equal_a_recount).players == []


async def test_a_game_that_went_on_differently_is_kept_both_ways_once(room, elsewhere):
    here = await table_of(room)
    await imported(elsewhere, exported(room))
    await make(here, stop("Ana"))
    await make(await elsewhere.table(here.code), stop("Ben"))
    assert "went on differently" in str((await imported(room, exported(elsewhere))).notes[0])
    for target, source in ((room, elsewhere), (elsewhere, room)) * 2:
        await imported(target, exported(source))
    for either in (room, elsewhere):
        assert sorted(game.winners for game in either.database.read_now(history.page).games) == [["Ana"], ["Ben"]]


async def test_codes_and_names_that_clash(room, elsewhere):
    here = await table_of(room, players=["ANA", "Sam"])
    await imported(elsewhere, exported(room))
    await elsewhere.database.write(roster.rename, id_of(elsewhere, "Sam"), "Samuel")
    await room.database.write(roster.add, "ben")
    await table_of(elsewhere, stop("Sam"), players=["Samuel", "Sam", "Ben"])
    data = edited(exported(elsewhere), lambda archive: archive["games"][1].update(code=here.code))
    report = await imported(room, data)
    assert names(room) == ["ANA", "ben", "Sam", "Sam (2)"]
    assert "is now Sam (2)" in str(report.notes[0])
    assert f"The code {here.code} is taken" in str(report.notes[1])
    assert list((await room.table(report.added[0])).game.names.values()) == ["Sam", "Sam (2)", "Ben"]
    await room.database.write(roster.rename, id_of(room, "Ben"), "Benjamin")
    assert str((await imported(room, data)).words) == "Nothing in the archive is new."


async def test_a_merge_or_a_deletion_here_is_not_undone_by_an_older_archive(room, elsewhere):
    gone = await table_of(room, stop("Ana"))
    await table_of(room, players=["Anna", "Ben"])
    await imported(elsewhere, old := exported(room))
    await room.database.write(roster.merge, id_of(room, "Anna"), id_of(room, "Ana"))
    await room.database.write(history.delete_game, gone.code)
    before = exported(room)
    assert "stays deleted" in str((await imported(room, old)).notes[0])
    assert exported(room) == before
    await table_of(elsewhere, stop("Anna"), players=["Ana", "Anna"])
    await imported(room, exported(elsewhere))
    assert names(room) == ["Ana", "Anna", "Ben", "Cy"]
    room.database.read_now(assert_totals_equal_a_recount)


async def test_an_archive_that_another_program_saved_again_is_the_same_archive(room, elsewhere):
    here = await table_of(room, stop("Ana"), players=NAMES)
    resaved = json.dumps(json.loads(exported(room)), sort_keys=True, indent=2).replace("\n", "\r\n")
    await imported(elsewhere, resaved.encode("utf-16"))
    assert list((await elsewhere.table(here.code)).game.names.values()) == NAMES
    assert json.loads(exported(elsewhere)) == json.loads(exported(room))


def at(*path, **fields):
    def change(archive):
        for key in path:
            archive = archive[key]
        archive.update(fields)

    return lambda data: edited(data, change)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-3], "cut short"),
        (lambda _: b"", "cut short"),
        (lambda _: b"\x89PNG\xff\xfe", "not a whole Companion archive"),
        (lambda _: b"[" * 100_000, "not a whole Companion archive"),
        (lambda _: b'{"players": [], "games": []}', "not a Companion archive"),
        (at(version=3), "newer Companion"),
        (at(shelves={"secrets": {"referee-key": "mine"}}), "referee's key"),
        (at("people", 1, name="ana"), "two people called"),
        (at("people", 0, name="\ud800"), "The archive"),
        (at("games", 1, rule_set="chess"), "does not know its rules"),
        (at("games", 1, head=9), "head, step 9, is missing"),
        (at("games", 1, status="finished"), "marked finished"),
        (at("games", 1, started_at="yesterday"), "should be a time"),
        (at("games", 1, "seats", 0, person_id="nobody"), "seat 1"),
        (at("games", 0, "steps", 2, parent=99), "parent is not an earlier step"),
        (at("games", 0, "steps", 1, parent=2), "parent is not an earlier step"),
        (at("games", 0, "steps", 0, parent=0), "parent is not an earlier step"),
        (at("games", 0, "steps", 1, state={}), "step 1 do not load"),
        (at("games", 0, "steps", 1, events=[{"kind": "went-out", "player": "p9"}]), "step 1 do not load"),
        (at("games", 0, "steps", -1, "state", "players", "p1", kills=10**30), "far too large"),
    ],
)
def test_a_spoilt_archive_is_refused_in_one_line_before_the_database_is_touched(sample, spoil, cause):
    with pytest.raises(Malformed, match=cause) as refusal:
        read_archive(spoil(sample))
    assert "\n" not in str(refusal.value)


# For each game: where in a state a figure is that cannot be negative.
FIGURES = {
    "basic": ("players", "hand"),
    "true-killer": ("players", "hand"),
    "assassins-greed": ("players", "pile"),
    "blind-bastard": ("players", "hand"),
    "suburban-assassin": ("players", "children"),
    "killers": ("killers", "full_health"),
    "munchkin": ("players", "level"),
    "munchkin-cthulhu": ("players", "level"),
}


@pytest.mark.parametrize("game_id", GAMES)
async def test_an_impossible_state_is_refused_at_the_head_and_where_undo_would_lead(room, game_id):
    table = await nights.random_table(room, game_id, rng := random.Random(1), 2)
    while game_id == "killers" and len(table.game.killers) < 2:
        await nights.play_on(table, rng, 1)
    await nights.play_on(table, rng, 1)
    data = exported(room)
    read_archive(data)
    holders, figure = FIGURES.get(game_id, ("players", "deaths"))
    first = next(iter(getattr(table.game, holders)))
    for step in (-1, -2):
        state = "games", 0, "steps", step, "state"
        with pytest.raises(Malformed, match='impossible, since "turn" names "p9"'):
            read_archive(at(*state, turn="p9")(data))
        with pytest.raises(Malformed, match=f'impossible, since "{figure}" is below 0'):
            read_archive(at(*state, holders, first, **{figure: -1})(data))


@pytest.mark.parametrize(
    ("game", "moves", "path", "fields", "cause"),
    [
        ("basic", [], (), {"turn": None}, "nobody can move|do not load"),
        ("basic", [], ("players", "p1"), {"out": True}, "a player who is out"),
        ("basic", [challenge("Ben")], ("duel",), {"target": "p7"}, "not at the table"),
        ("basic", [challenge("Ben")], (), {"turn": None}, "nobody's turn"),
        ("killers", [], ("killers", "Ana's"), {"charmed_by": "Nobody"}, "not in the game"),
        ("killers", [], ("killers", "Ana's"), {"full_health": 0}, "full health"),
    ],
)
async def test_a_state_whose_parts_do_not_fit_together_is_refused(room, game, moves, path, fields, cause):
    killers = {name: [{"name": f"{name}'s", "health": 9, "attack": 3, "block": 1}] for name in NAMES[:4]}
    await table_of(room, *moves, game=game, players=NAMES[:4], **({"killers": killers} if game == "killers" else {}))
    with pytest.raises(Malformed, match=cause):
        read_archive(at("games", 0, "steps", -1, "state", *path, **fields)(exported(room)))


JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    "",
    "p2",
    "p9",
    "\0",
    "\ud800",
    "x" * 500,
    [],
    [[]],
    ["p9"],
    {},
    {"p9": 1},
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@limited(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=True))
def test_any_archive_is_refused_or_can_be_imported_and_opened(database, sample, rng):
    def spoil(archive):
        holder, key = rng.choice(list(places(archive)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(JUNK)

    def open_all(session, report):
        history.page(session)
        assert_totals_equal_a_recount(session)
        for code in report.added:
            replay.course(session, code)
            replay.moment(session, code, replay.standing(session, code)[-1])
        read_archive(for_the_app(session)[0])

    def empty(session):
        for table in ("result", "game", "alias", "person", "kept"):
            session.connection().exec_driver_sql(f"DELETE FROM {table}")

    data = edited(sample, spoil)
    with suppress(Malformed):
        for game in read_shapes(data).games:
            check_game(game)
    try:
        archive = read_archive(data)
    except Malformed as refusal:
        assert "\n" not in str(refusal)
    else:
        database.read_now(open_all, asyncio.run(import_archive(database, archive)))
        database.write_now(empty)


async def test_an_import_is_foreseen_without_a_trace_and_taken_back_whole(room, sample):
    await table_of(room, stop("Di"), players=["Di", "Ben"])
    await room.database.write(roster.add, "Cy")
    data = edited(sample, lambda archive: archive["shelves"].update(packs={"ours": {"name": "Ours"}}))
    before, totals = json.loads(exported(room)), await room.database.read(assert_totals_equal_a_recount)
    forecast = await foresee(room.database, read_archive(data))
    assert forecast.games == {Title("sudden-death"): 1, Title("basic"): 1}
    assert (forecast.people, forecast.kept) == (["Ana"], 1)
    assert json.loads(exported(room)) == before

    await imported(room, data)
    assert not await foresee(room.database, read_archive(data))
    last = await room.database.read(additions.last, "archive")
    assert await additions.take_back(room.database, "archive", last.additions) == []
    assert json.loads(exported(room)) == before
    assert await room.database.read(assert_totals_equal_a_recount) == totals
    assert len((await imported(room, data)).added) == 2


async def test_taking_an_import_back_spares_a_game_that_went_on_and_its_players(room, sample):
    finished, live = (await imported(room, sample)).added
    await make(await room.table(live), UNDO)
    last = await room.database.read(additions.last, "archive")
    notes = await additions.take_back(room.database, "archive", last.additions)
    assert live in str(notes[0]) and finished not in str(notes[0])
    assert [game.code for game in (await room.database.read(history.page)).games] == [live]
    assert names(room) == ["Ana", "Ben", "Cy"]
