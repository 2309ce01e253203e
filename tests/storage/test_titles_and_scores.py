"""Results keep what was played: the game's own name, scores, ranks, draws and shared losses."""

import csv
import io
import json
import lzma
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from openpyxl import load_workbook

from companion.engine.errors import Refusal
from companion.engine.language import ENGLISH
from companion.storage import backups, restoring, titles
from companion.storage.exchange import results
from companion.storage.records import history, lobby
from companion.storage.records.history import Search
from companion.storage.records.statistics import Tally, statistics
from companion.storage.titles import Title
from companion.tables.poster import Words, poster
from tests.commands.runs import printed
from tests.saves.make import placings, points
from tests.servers import ROOT
from tests.storage import nights
from tests.storage.nights import REDO, UNDO, assert_totals_equal_a_recount, make, sheet_of, stop, table_of

pytestmark = pytest.mark.anyio

HEARTS = Title("open-table", "Hearts")


def games_of(room, title, **search):
    found, after = [], None
    while True:
        page = room.database.read_now(history.page, Search(title=title, **search), after, 2)
        found += page.games
        if not (after := page.more):
            return found


def link_of(play):
    return json.loads(parse_qs(urlsplit(results.bgstats_link(play)).query)["data"][0])


@pytest.fixture
async def evening(room):
    night = await room.begin_night()
    await sheet_of(room, "Hearts", 104, -3, 41, lowest_wins=True)
    await sheet_of(room, "  HEARTS ", 26, 26, 26, result="draw", lowest_wins=True)
    await sheet_of(room, "=Flood()", 7, 2, result="lost")
    await sheet_of(room, None, 5, 5, 1)
    await room.end_night(night)
    return night


async def test_history_has_names_ranks_and_scores_and_is_narrowed_by_a_name_in_any_spelling(room, evening):
    live = await table_of(room, game="open-table", name="hearts", players=["Di", "Ana"])
    unfinished, drawn, won = games_of(room, Title("open-table", "hEARTS"))
    assert {game.title for game in (unfinished, drawn, won)} == {HEARTS}
    assert [(it.name, it.won, it.rank, it.score) for it in won.players] == [
        ("Ana", False, 3, 104),
        ("Ben", True, 1, -3),
        ("Cy", False, 2, 41),
    ]
    assert (drawn.status, drawn.result, drawn.winners) == ("finished", "draw", [])
    assert [it.rank for it in drawn.players] == [1, 1, 1]
    assert [game.code for game in games_of(room, HEARTS, person_id=nights.id_of(room, "Di"))] == [live.code]
    (nameless,) = games_of(room, Title("open-table"))
    assert [it.rank for it in nameless.players] == [1, 1, 3]
    assert [title.own for title in await room.database.read(titles.own_names)] == ["=Flood()", "Hearts"]
    assert (await room.database.read(lobby.recent, 1))[0].title.own == "hearts"


async def test_a_name_is_spelled_as_in_the_first_game_that_is_not_deleted(room, evening):
    for game, spelling in zip(reversed(games_of(room, HEARTS)), (["=Flood()", "HEARTS"], ["=Flood()"]), strict=True):
        await room.database.write(history.delete_game, game.code)
        assert [title.own for title in await room.database.read(titles.own_names)] == spelling
    assert await room.database.read(titles.own_names, True) == [HEARTS]
    assert [game.result for game in games_of(room, HEARTS, deleted=True)] == ["draw", "won"]


async def test_a_game_named_after_a_rule_set_counts_with_it(room):
    codes = []
    for _ in range(2):
        codes += [(await sheet_of(room, "sudden  death", 1)).code, (await table_of(room, stop("Ben"))).code]
    assert [game.code for game in games_of(room, Title("sudden-death"))] == codes[::-1]
    found = room.database.read_now(assert_totals_equal_a_recount)
    assert found.titles == {Title("sudden-death"): Tally(4, 4, 0, 0)}
    assert found.games == {"open-table": Tally(2, 2, 0, 0), "sudden-death": Tally(2, 2, 0, 0)}
    assert await room.database.read(titles.own_names) == []


@pytest.mark.parametrize("result", ["draw", "lost"])
async def test_a_shared_ending_is_a_game_played_and_ends_a_streak_until_it_is_undone(room, result):
    def ana():
        record = next(it for it in room.database.read_now(statistics).players if it.name == "Ana")
        return record.games, record.wins, record.streak, record.best_streak

    await sheet_of(room, "Go", 9)
    shared = await sheet_of(room, "Go", 9, result=result)
    assert ana() == (2, 1, 0, 1)
    await sheet_of(room, "Go", 9)
    assert ana() == (3, 2, 1, 1)
    await make(shared, UNDO)
    assert ana() == (2, 2, 2, 2)
    await make(shared, REDO)
    assert ana() == (3, 2, 1, 1)
    await make(shared, UNDO, stop())
    assert ana() == (2, 2, 2, 2)


async def test_the_command_gives_titles_beside_rule_sets(room, evening):
    figures = json.loads(printed("stats", "--db", room.database.path, "--json"))
    nobody_died = {"kills": 0, "deaths": 0}
    assert figures["games"] == {"open-table": {"games": 4, "wins": 3} | nobody_died}
    assert figures["titles"] == {
        "Hearts": {"games": 2, "wins": 1} | nobody_died,
        "=Flood()": {"games": 1, "wins": 0} | nobody_died,
        "Any other game": {"games": 1, "wins": 2} | nobody_died,
    }
    assert figures["form"]["Hearts"]["Ana"] == {"games": 2, "wins": 0} | nobody_died | {
        "draws": 1,
        "shared_losses": 0,
        "average_rank": 2,
        "average_score": 65,
        "best_score": 26,
        "lowest_wins": True,
    }
    lines = [line.split() for line in printed("stats", "--db", room.database.path).splitlines()]
    assert ["2", "1", "0", "0", "Hearts"] in lines
    assert ["1", "0", "0", "1", "-", "7.0", "7", "Ana"] in lines


async def test_the_night_counts_shared_endings_and_gives_no_points_for_them(evening):
    assert points(evening) == [["Ben", 3, 2, 4], ["Ana", 1, 1, 4], ["Cy", 1, 0, 4]]
    assert [str(game.verdict) for game in evening.summary.games[1:3]] == [
        "The game is a draw",
        "Everyone loses together",
    ]
    pictured = [shape.text for shape in poster(evening.summary, ENGLISH).shapes if isinstance(shape, Words)]
    assert {"Hearts", "Ben won", "A draw", "=Flood()", "Everyone lost"} <= set(pictured)


async def test_spreadsheets_add_columns_after_the_old_ones_and_keep_a_name_as_text(room, evening):
    plays = await room.database.read(results.plays)
    headings, *rows = csv.reader(results.as_csv(plays).decode("utf-8-sig").splitlines())
    assert ",".join(headings) == (
        "started,finished,code,game,rounds,seat,player,won,kills,deaths,coin flips,coin flips won,"
        "score,rank,result,lowest wins,rule set"
    )
    assert [(row[3], row[6], row[7], *row[12:16]) for row in (*rows[:2], rows[3], rows[6])] == [
        ("Hearts", "Ana", "0", "104", "3", "lost", "1"),
        ("Hearts", "Ben", "1", "-3", "1", "won", "1"),
        ("Hearts", "Ana", "0", "26", "1", "draw", "1"),
        ("'=Flood()", "Ana", "0", "7", "", "lost together", "0"),
    ]
    cells = list(load_workbook(io.BytesIO(results.as_xlsx(plays)))["Results"].rows)
    assert (cells[7][3].value, cells[7][3].data_type, cells[7][13].value) == ("=Flood()", "s", None)
    assert (cells[2][12].value, cells[2][12].data_type) == (-3, "n")


async def test_bg_stats_gets_a_game_for_each_name_with_its_way_of_scoring(room, evening):
    await table_of(room, stop("Ana"))
    plays = await room.database.read(results.plays)
    file = json.loads(results.as_bgsplay(plays))
    assert [(it["name"], it["highestWins"], it["noPoints"], it["cooperative"]) for it in file["games"]] == [
        ("Hearts", False, False, False),
        ("=Flood()", True, False, True),
        ("Any other game", True, False, False),
        ("Sudden Death", True, True, False),
    ]
    assert len({game["uuid"] for game in file["games"]}) == 4
    assert [play["gameRefId"] for play in file["plays"]] == [1, 1, 2, 3, 4]
    assert [[(it["score"], it["rank"], it["winner"]) for it in play["playerScores"]] for play in file["plays"][:3]] == [
        [("104", 3, False), ("-3", 1, True), ("41", 2, False)],
        [("26", 1, False)] * 3,
        [("7", 0, False), ("2", 0, False), ("0", 0, False)],
    ]
    won, drawn, lost = map(link_of, plays[:3])
    assert won["game"] == drawn["game"] != lost["game"]
    assert (won["game"]["name"], won["game"]["highestWins"], won["game"]["noPoints"]) == ("Hearts", False, False)
    assert [(it["score"], it["rank"]) for it in won["players"]] == [(104, 3), (-3, 1), (41, 2)]
    assert not any(it["winner"] or "rank" in it for it in lost["players"])


async def test_a_crowds_link_does_without_ranks_sooner_than_not_fit(room):
    table = await table_of(room, stop("Guest 0"), players=[f"Guest {number}" for number in range(18)])
    (play,) = await room.database.read(results.plays, table.code)
    assert ["rank" in player for player in link_of(play)["players"]] == [False] * 18


async def test_an_archive_carries_all_of_it(room, evening, tmp_path):
    async with nights.room_at(tmp_path / "other.db") as other:
        await nights.imported(other, nights.exported(room))
        assert placings(other) == placings(room)
        assert other.database.read_now(assert_totals_equal_a_recount).titles[HEARTS].games == 2
        assert points(await other.night(evening.code)) == points(evening)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game, state: game.update(status="abandoned"), "its head is finished"),
        (lambda game, state: state["outcome"].update(winners=["p1"]), "it has winners"),
        (lambda game, state: state["outcome"].update(shared="truce"), "do not load"),
        (lambda game, state: state["players"]["p1"]["counters"].update(Score=-(10**30)), "far too large"),
        (lambda game, state: state["options"].update(name="Spades"), "its name changes"),
    ],
)
async def test_an_archive_with_an_impossible_result_is_refused(room, change, cause):
    await sheet_of(room, "Hearts", 1, result="draw")

    def edit(archive):
        change(archive["games"][0], archive["games"][0]["steps"][-1]["state"])

    with pytest.raises(Refusal, match=cause):
        await nights.imported(room, nights.edited(nights.exported(room), edit))


def released(name):
    return lzma.decompress((ROOT / "tests/saves/0.1.0" / f"{name}.xz").read_bytes())


def as_a_score_game(status, options, states):
    """The open tables that release 0.1.0 left here happen to have no scores, so they are given some in its shapes."""
    counters = [{"name": name, "start": 0, "out_at_zero": False} for name in ("Points", "Bids")]
    for each in (options, *(state["options"] for state in states)):
        each.update(name="Straße" if status == "finished" else "STRASSE", counters=counters)
    for state in states:
        for seat, seated in enumerate(state["players"].values()):
            seated["counters"] = {"Bids": -seat, "Points": 10 * (seat // 2) - 5}


def old_database(path):
    path.write_bytes(released("games.db"))
    with closing(sqlite3.connect(path)) as connection, connection:
        run = connection.execute
        for game, status, stored in run(
            "SELECT id, status, options FROM game WHERE rule_set = 'open-table'"
        ).fetchall():
            steps = run("SELECT state FROM step WHERE game_id = ? ORDER BY number", [game])
            options, states = json.loads(stored), [json.loads(state) for (state,) in steps]
            as_a_score_game(status, options, states)
            run("UPDATE game SET options = ? WHERE id = ?", [json.dumps(options), game])
            for number, state in enumerate(states):
                run("UPDATE step SET state = ? WHERE game_id = ? AND number = ?", [json.dumps(state), game, number])
    return path


def old_archive(archive):
    archive["games"] = [game for game in archive["games"] if game["rule_set"] == "open-table"]
    for game in archive["games"]:
        as_a_score_game(game["status"], game["options"], [step["state"] for step in game["steps"]])


@pytest.mark.parametrize("way", ["database", "backup", "archive"])
async def test_games_of_the_first_release_get_their_names_scores_and_ranks(way, tmp_path):
    """The migration has its own copy of the rules. tests/saves compares the two for every other game."""
    old = old_database(tmp_path / "old.db")
    async with nights.room_at(old if way == "database" else tmp_path / "new.db") as room:
        if way == "backup":
            kept = backups.take(room.database.path, "before-update")
            kept.write_bytes(old.read_bytes())
            await room.database.write(restoring.restore, room.database.path, kept.name)
        elif way == "archive":
            await nights.imported(room, nights.edited(released("archive.json"), old_archive))
        found = room.database.read_now(assert_totals_equal_a_recount)
        (title,) = await room.database.read(titles.own_names)
        named = games_of(room, title, person_id=nights.id_of(room, "Ana"))
        assert title.own.casefold() == "strasse" and {game.status for game in named} == {"live", "finished"}
        assert found.titles[title] == found.games["open-table"]
        (finished,) = (game for game in named if game.status == "finished")
        game = (await room.table(finished.code)).game
        assert [it.score for it in finished.players] == [-5, -5, 5, 5, 15, 15][: len(game.players)]
        assert [it.rank for it in finished.players] == list(game.ranks().values())
