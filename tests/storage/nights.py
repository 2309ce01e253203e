"""Game nights for tests: real tables, played by the bots, and what is stored afterwards."""

import io
import json
import random
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, closing, suppress
from unittest import mock

from sqlmodel import select

from companion.engine.chance import Seed
from companion.engine.errors import Refusal
from companion.engine.model import REFEREE
from companion.engine.names import name_key
from companion.storage.database import Database
from companion.storage.exchange.archive_checks import read_archive
from companion.storage.exchange.archive_export import write_archive
from companion.storage.exchange.archive_import import import_archive
from companion.storage.journal import journal, seating
from companion.storage.records import roster
from companion.storage.records.statistics import statistics
from companion.tables.room import Room
from models import Game
from tests.contract.bots import random_correction, random_move, random_setup

UNDO, REDO, FLIP = {"do": "undo"}, {"do": "redo"}, {"do": "flip"}


def fixed_seeds():
    """While it is entered, new tables get the same seeds on every run."""
    rng = random.Random(0)
    return mock.patch.object(Seed, "fresh", lambda: Seed(rng.randbytes(32)))


@asynccontextmanager
async def room_at(path):
    with closing(Database(path)) as database, closing(Room(database)) as room:
        yield room


async def table_of(room, *moves, game="sudden-death", players=("Ana", "Ben", "Cy"), **options):
    table = await room.start({"game": game, "players": list(players), "options": options})
    return await make(table, *moves)


async def make(table, *moves):
    for move in moves:
        await table.play(REFEREE, move)
    return table


def challenge(target):
    return {"do": "challenge", "target": target}


def stop(*winners):
    return {"do": "stop", "winners": list(winners)}


async def sheet_of(room, name, *scores, players=("Ana", "Ben", "Cy"), result=None, **options):
    """A finished game at the open table, with one round of scores."""
    written = [{"do": "score", "player": name, "value": score} for name, score in zip(players, scores, strict=False)]
    ending = {"do": "finish"} | ({"result": result} if result else {})
    return await table_of(room, *written, ending, game="open-table", players=players, name=name, **options)


async def play_on(table, rng, moves, slips=0.0):
    """`slips` is the share of moves that are undos, redos and corrections."""
    for _ in range(moves):
        if table.game.over:
            break
        if rng.random() < slips:
            move = rng.choice([UNDO, UNDO, REDO, random_correction(table.game, rng)])
        else:
            move = random_move(table.game, rng)[3]
        with suppress(Refusal):
            await table.play(REFEREE, move)
    return table


async def random_table(room, game_id, rng, moves, slips=0.0, **options):
    setup = random_setup(game_id, rng)
    return await play_on(await room.start(setup | {"options": setup["options"] | options}), rng, moves, slips)


async def finish(table):
    return (
        table
        if table.game.over
        else await make(table, stop(table.game.name(next(p for p, s in table.game.players.items() if not s.left))))
    )


def exported(room):
    room.database.read_now(write_archive, out := io.BytesIO())
    return out.getvalue()


async def imported(room, data):
    report = await import_archive(room.database, read_archive(data))
    await room.refresh(report.changed)
    return report


def edited(data, change):
    change(archive := json.loads(data))
    return json.dumps(archive).encode()


def id_of(room, name):
    return room.database.read_now(roster.named, name).id


def names(room):
    return [person.name for person in room.database.read_now(roster.everyone)]


def assert_totals_equal_a_recount(session):
    """The recount reads only each game's last state, and none of the tables that triggers keep."""
    sums, games, wins = defaultdict(Counter), Counter(), defaultdict(list)
    killed, killed_by = defaultdict(Counter), defaultdict(Counter)
    by_title, placed = Counter(), defaultdict(list)
    people = {person.id: person.name for person in roster.everyone(session)}
    for row in session.exec(select(Game)):
        head, seats = journal.step(session, row.id, row.head), seating.seats(session, row.id)
        game = journal.state_of(row, head, seats)
        if row.deleted_at or not game.over or game.outcome.result == "abandoned":
            continue
        games[row.rule_set] += 1
        by_title[title := name_key(str(game.own_title or game.about.title))] += 1
        for player, seated in game.players.items():
            name, won = people[seats[player].person_id], player in game.outcome.winners
            sums[name].update(games=1, wins=won, deaths=seated.deaths, flips=seated.flips)
            sums[name].update(kills=max(seated.kills - seated.victims.get(player, 0), 0))
            sums[name].update({"flips_won": seated.flips_won, row.rule_set: 1})
            placed[name, title].append((won, game.outcome.result, game.ranks()[player], game.score(player)))
            wins[name].append((head.at, row.id, won))
            for victim, kills in seated.victims.items():
                if victim != player:
                    killed[name][people[seats[victim].person_id]] += kills
                    killed_by[people[seats[victim].person_id]][name] += kills
    found = statistics(session)
    assert {rule_set: tally.games for rule_set, tally in found.games.items()} == games
    assert {record.name for record in found.players} == set(sums)
    assert {name_key(str(title.words())): tally.games for title, tally in found.titles.items()} == by_title
    forms = {
        (it.name, name_key(str(title.words()))): form for it in found.players for title, form in it.by_title.items()
    }
    assert set(forms) == set(placed)
    for whose, form in forms.items():
        won, endings, *figures = zip(*placed[whose], strict=True)
        ranks, scores = ([figure for figure in each if figure is not None] for each in figures)
        assert (form.games, form.wins) == (len(won), sum(won))
        assert (form.draws, form.shared_losses) == (endings.count("draw"), endings.count("lost"))
        assert [form.average_rank, form.average_score] == [sum(it) / len(it) if it else None for it in (ranks, scores)]
        assert form.best_score == (min if form.lowest_wins else max)(scores, default=None)
    for record in found.players:
        figures = Counter({figure: getattr(record, figure) for figure in ("games", "wins", "kills", "deaths")})
        figures.update(flips=record.luck.flips, flips_won=record.luck.won)
        figures.update({rule_set: tally.games for rule_set, tally in record.by_game.items()})
        assert figures == sums[record.name]
        runs = "".join("W" if won else " " for *_, won in sorted(wins[record.name])).split(" ")
        assert (record.streak, record.best_streak) == (len(runs[-1]), max(map(len, runs)))
        for rival, counts in ((record.nemesis, killed_by[record.name]), (record.favourite_victim, killed[record.name])):
            assert (rival.kills if rival else 0) == max(counts.values(), default=0)
            assert rival is None or counts[rival.name] == rival.kills
    return found
