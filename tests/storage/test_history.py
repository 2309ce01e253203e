import random
from datetime import UTC, date, datetime, timedelta

import pytest

from companion.engine.errors import Refusal
from companion.engine.frames import frame
from companion.engine.model import REFEREE, TABLE
from companion.games import GAMES
from companion.storage.journal import journal
from companion.storage.records import history, replay
from companion.storage.records.history import Search
from companion.storage.titles import Title
from companion.tables import viewing
from companion.tables.room import NoSuchTable
from tests.storage.nights import UNDO, challenge, finish, id_of, make, random_table, stop, table_of

pytestmark = pytest.mark.anyio


def codes(room, **search):
    found, after = [], None
    while True:
        page = room.database.read_now(history.page, Search(**search), after, 2)
        found += [game.code for game in page.games]
        if not (after := page.more):
            return found


async def test_games_are_found_by_player_game_and_local_day_newest_first(room, monkeypatch):
    async def on(day, hour, **setup):
        at = datetime(2026, 3, day, hour, 59).astimezone(UTC).isoformat(timespec="microseconds")
        monkeypatch.setattr(journal, "now", lambda: at)
        return (await table_of(room, **setup)).code

    a, b = await on(1, 23), await on(2, 0, game="basic")
    c, d = await on(2, 23, players=["Ana", "Di"], game="basic"), await on(3, 0, players=["Di", "Ben"])
    e = await on(4, 12)
    assert codes(room) == [e, d, c, b, a]
    assert codes(room, person_id=id_of(room, "Di")) == [d, c]
    assert codes(room, title=Title("basic")) == [c, b]
    assert codes(room, person_id=id_of(room, "Ben"), title=Title("sudden-death")) == [e, d, a]
    assert codes(room, since=date(2026, 3, 2), until=date(2026, 3, 2)) == [c, b]
    assert codes(room, since=date.min, until=date.max) == codes(room)
    assert (
        codes(room, title=Title("open-table", "' OR 1=1 --"))
        == codes(room, since=date(2026, 3, 4) + timedelta(1))
        == []
    )


async def test_someone_whose_joining_was_undone_did_not_play(room):
    await table_of(room, {"do": "join", "player": "Di"}, UNDO, stop("Ben"))
    (game,) = (await room.database.read(history.page)).games
    assert ([player.name for player in game.players], game.winners) == (["Ana", "Ben", "Cy"], ["Ben"])
    assert codes(room, person_id=id_of(room, "Di")) == []


async def test_a_deleted_game_is_gone_from_its_table_until_it_is_brought_back(room):
    table = await table_of(room, challenge("Ben"))
    before = table.game
    await room.database.write(history.delete_game, table.code)
    # A move that was on its way, before the table has been told.
    with pytest.raises(Refusal):
        await make(table, stop("Ana"))
    with pytest.raises(NoSuchTable):
        await room.table(table.code)
    assert (codes(room), codes(room, deleted=True)) == ([], [table.code])
    await room.database.write(history.undelete_game, table.code)
    assert (codes(room), codes(room, deleted=True)) == ([table.code], [])
    assert (await room.table(table.code)).game == before


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_replay_shows_what_the_table_sees_until_the_end_opens_everything(room, game_id):
    async def replayed():
        steps = await room.database.read(replay.standing, table.code)
        moments = [room.database.read_now(replay.moment, table.code, number) for number in steps]
        return moments, [line for moment in moments for line in moment.lines]

    async def logged():
        notices = {notice["at"] for notice in table.notices}
        entries = await viewing.log(table, TABLE, 999)
        steps = [entry for entry in entries if entry.at not in map(datetime.fromisoformat, notices)]
        return [line for entry in reversed(steps) for line in entry.lines]

    table = await random_table(room, game_id, random.Random(game_id), 30, slips=0.15, managerless=True)
    if table.game.over:
        await make(table, UNDO)
    moments, lines = await replayed()
    assert lines == await logged()
    assert not any(line.secret for line in lines)
    assert all(moment.frame.viewer == TABLE and not moment.frame.board.secrets for moment in moments)
    await finish(table)
    moments, lines = await replayed()
    assert lines == await logged()
    assert moments[-1].frame.view == table.game.view_for(REFEREE)
    assert moments[-1].frame.board.tiles == frame(table.game, REFEREE, ()).board.tiles
    course = await room.database.read(replay.course, table.code, 5)
    assert 2 <= len(course.rounds) <= 5
    for track in course.tracks:
        assert len(track.figures) == len(course.rounds)
        assert (track.out_at is not None) == table.game.players[track.player].out


async def test_a_figure_that_only_the_finale_has_is_plotted_move_by_move(room):
    table = await random_table(room, "suburban-assassin", random.Random("suburban-assassinx"), 500, real_chance=False)
    course = await room.database.read(replay.course, table.code)
    (winner,) = (track for track in course.tracks if track.player in table.game.outcome.winners)
    left = table.game.players[winner.player].hp
    assert (str(course.unit), course.by, winner.figures[-1]) == ("hit points", "move", left)
    assert any(len(set(track.figures) - {None}) > 1 for track in course.tracks)


async def test_an_undone_step_is_not_replayed(room):
    table = await table_of(room, challenge("Ben"), UNDO, challenge("Cy"))
    assert await room.database.read(replay.standing, table.code) == [0, 2]
    with pytest.raises(Refusal, match="no longer part"):
        await room.database.read(replay.moment, table.code, 1)


async def test_the_course_has_each_hand_after_each_round_and_keeps_both_ends_when_thinned(room):
    table = await table_of(room, game="basic", deal=2)
    hands = [[2, 2, 2]]
    while not table.game.over:
        rng, round = random.Random(table.game.round), table.game.round
        target = rng.choice([player for player in table.game.still_in if player != table.game.turn])
        await make(table, challenge(table.game.name(target)), {"do": "throw", "levels": rng.sample([2, 3, 4], 2)})
        assert table.game.over or table.game.round == round + 1
        hands.append([None if seated.out else seated.hand for seated in table.game.players.values()])
    course = await room.database.read(replay.course, table.code, 999)
    assert (str(course.unit), course.rounds) == ("cards", list(range(len(hands))))
    assert [list(point) for point in zip(*(track.figures for track in course.tracks), strict=True)] == hands
    thin = await room.database.read(replay.course, table.code, 3)
    assert thin.rounds == [0, (len(hands) - 1) // 2, len(hands) - 1]
    assert thin.tracks[0].figures == [hands[round][0] for round in thin.rounds]
