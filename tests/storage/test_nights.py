"""A night's points and awards, and what becomes of it in an archive, a backup and a merge."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import update

from companion.engine.errors import Refusal
from companion.storage import backups, restoring
from companion.storage.exchange import additions
from companion.storage.nights import summary
from companion.storage.records import roster
from companion.tables import guests, places
from models import Game, Guest, Night
from tests.storage.nights import challenge, edited, exported, id_of, imported, make, names, room_at, stop, table_of

pytestmark = pytest.mark.anyio

FOUR = ["Ana", "Ben", "Cy", "Di"]


def put_out(name):
    return {"do": "put-out", "player": name}


def standings(night):
    return [(each.place, each.person.name, each.points) for each in night.summary.standings]


async def played_night(room):
    night = await room.begin_night()
    await guests.add(room, night, "Watcher")
    await table_of(room, put_out("Ben"), put_out("Cy"))
    await room.end_night(night)
    return night


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([put_out("Ben"), put_out("Ana"), put_out("Di")], [(1, "Cy", 3), (2, "Di", 2), (3, "Ana", 1), (4, "Ben", 0)]),
        ([put_out("Ana"), stop("Di")], [(1, "Di", 3), (2, "Ben", 1), (2, "Cy", 1), (4, "Ana", 0)]),
        ([put_out("Ana"), stop("Ana", "Ben")], [(1, "Ana", 2), (1, "Ben", 2), (3, "Cy", 0), (3, "Di", 0)]),
        (
            [put_out("Ana"), put_out("Ben"), {"do": "bring-back", "player": "Ana"}, put_out("Ana"), stop("Cy")],
            [(1, "Cy", 3), (2, "Di", 2), (3, "Ana", 1), (4, "Ben", 0)],
        ),
    ],
)
async def test_winners_come_first_and_then_whoever_lasted_longer(room, moves, expected):
    night = await room.begin_night()
    await table_of(room, *moves, players=FOUR)
    assert standings(night) == expected


async def test_the_open_table_ranks_by_its_first_counter(room):
    night = await room.begin_night()
    scores = [{"do": "count", "player": name, "by": by} for name, by in (("Ben", 5), ("Cy", 9), ("Di", 20))]
    await table_of(room, *scores, put_out("Di"), stop("Ana"), game="open-table", players=FOUR)
    assert standings(night) == [(1, "Ana", 3), (2, "Cy", 2), (3, "Ben", 1), (4, "Di", 0)]


async def test_wins_break_a_tie_on_points_and_awards_come_from_what_happened(room):
    night, life = await room.begin_night(), {"do": "flip", "value": "life"}
    for _ in range(2):
        await table_of(room, challenge("Ben"), life, players=["Ana", "Ben"])
    await table_of(room, put_out("Ben"), put_out("Di"), put_out("Ana"), put_out("Eve"), players=[*FOUR, "Eve"])
    await room.end_night(night)
    assert standings(night)[:2] == [(1, "Ana", 4), (2, "Cy", 4)]
    assert str(night.summary.verdict) == "Ana takes the night"
    assert [(str(award.title), award.person.name, str(award.words)) for award in night.summary.awards] == [
        ("Deadliest", "Ana", "2 kills"),
        ("Unluckiest", "Ben", "lost 2 coin flips"),
        ("Luckiest", "Ana", "won 2 coin flips"),
        ("Most wanted", "Ben", "died 2 times"),
    ]


async def test_a_night_that_nobody_ended_is_over_by_next_week_and_its_champion_reigns(room):
    night = await room.begin_night()
    await table_of(room, stop("Ben"))
    then = (datetime.now(UTC) - timedelta(days=7)).isoformat()

    def age(session):
        session.exec(update(Night).values(started_at=then))
        session.exec(update(Guest).values(joined_at=then))
        session.exec(update(Game).values(played_at=then, opened_at=then))

    await room.database.write(age)
    await room.refresh()
    assert await room.tonight() is None and night.summary.over
    assert (await table_of(room)).saved.row.night_id is None
    for reign in (room.database.read_now(summary.reign), (await room.begin_night()).summary.reign):
        assert [person.name for person in reign.champions] == ["Ben"]
    with pytest.raises(Refusal, match="Another game night has begun"):
        await room.reopen_night(night)


async def test_a_game_that_is_resumed_joins_the_night_with_tonights_phones(room):
    table = await table_of(room, challenge("Ben"))
    night = await room.begin_night()
    await guests.join(room, night, "phone", "", "Ana", None)
    await room.gather(table)
    place = await places.of_phone(room, night.granted["phone"])
    assert (place.table, place.viewer, table.notices[-1]["about"]) == (table, "p1", "claimed")
    await make(table, stop("Cy"))
    assert standings(night)[0] == (1, "Cy", 2)


async def test_an_archive_carries_nights_once_with_no_token_and_can_be_taken_back(room, tmp_path):
    ended, tonight = await played_night(room), await room.begin_night()
    await guests.join(room, tonight, "phone", "", "Ana", None)
    data = exported(room)
    assert json.loads(data)["version"] == 2 and tonight.granted["phone"].encode() not in data
    async with room_at(tmp_path / "other.db") as other:
        assert "Added 2 game nights." in str((await imported(other, data)).words)
        assert str((await imported(other, data)).words) == "Nothing in the archive is new."
        assert exported(other) == data and (await other.tonight()).code == tonight.code
        assert (await other.night(ended.code)).summary == ended.summary
        await additions.take_back(
            other.database, "archive", other.database.read_now(additions.last, "archive").additions
        )
        await other.refresh()
        assert (names(other), json.loads(exported(other))["nights"], await other.tonight()) == ([], [], None)

        own = await other.begin_night()
        await imported(other, data)
        assert await other.tonight() is own and (await other.night(tonight.code)).summary.over


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda archive: archive.pop("nights"), "its night is not in the archive"),
        (lambda archive: archive["nights"].append(archive["nights"][0]), "two nights"),
        (lambda archive: archive["nights"][0]["guests"][0].update(person_id="x"), "a guest who is not in it"),
        (lambda archive: archive["nights"][0].update(started_at="Friday"), "should be a time"),
    ],
)
async def test_an_archive_whose_nights_make_no_sense_is_refused(room, change, why):
    await played_night(room)
    with pytest.raises(Refusal, match=why):
        await imported(room, edited(exported(room), change))


async def test_a_restore_keeps_the_guests_phones_and_ends_a_night_that_it_lacks(room):
    path, night = room.database.path, await room.begin_night()
    await guests.add(room, night, "Ana")
    backup = backups.take(path, "before-update")
    await guests.join(room, night, "phone", "", "Ana", None)
    later = await room.begin_night()
    await room.database.write(restoring.restore, path, str(backup))
    await room.refresh()
    assert later.summary.over and (await places.of_phone(room, night.granted["phone"])).night is await room.tonight()


async def test_a_guest_who_is_merged_keeps_their_phone_and_one_who_is_deleted_is_gone(room):
    night = await played_night(room)
    await room.refresh(await room.database.write(roster.remove, id_of(room, "Watcher")) or [])
    assert [guest.person.name for guest in night.summary.guests] == ["Ana", "Ben", "Cy"]
    tonight = await room.begin_night()
    await guests.join(room, tonight, "phone", "", "Anna", None)
    await room.refresh(await room.database.write(roster.merge, id_of(room, "Anna"), id_of(room, "Ana")))
    assert (await places.of_phone(room, tonight.granted["phone"])).person_id == id_of(room, "Ana")


async def test_a_restore_does_not_let_the_phone_of_a_removed_guest_back_in(room):
    path, night = room.database.path, await room.begin_night()
    await guests.join(room, night, "phone", "", "Prank", None)
    backup = backups.take(path, "before-update")
    await guests.remove(room, night, id_of(room, "Prank"))
    await room.database.write(restoring.restore, path, str(backup))
    await room.refresh()
    assert [(guest.person.name, guest.has_phone) for guest in night.summary.guests] == [("Prank", False)]
