"""`companion stats`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from companion.cli.common import AsJson, DatabaseFile, is_there, opened

if TYPE_CHECKING:
    from companion.storage.records.statistics import Record, Rival, Tally

_TALLY = ("games", "wins", "kills", "deaths")


def stats(db: DatabaseFile = None, as_json: AsJson = False) -> None:
    """Print the statistics of finished games."""
    from companion.games import GAMES
    from companion.storage.records.statistics import Statistics, statistics

    found = Statistics([], [], {})
    if is_there(db):
        with opened(db, only_reads=True) as database:
            found = database.read_now(statistics)
    if as_json:
        players = {record.name: _record(record) for record in found.players}
        games = {rule_set: _tally(tally) for rule_set, tally in found.games.items()}
        tonight = {standing.name: _tally(standing) for standing in found.tonight}
        print(json.dumps({"players": players, "games": games, "tonight": tonight}))
        return
    if not found.players:
        print("No game has been finished yet.")
        return
    headings = (*_TALLY, "streak", "best", "coins won", "player")
    _print_table(headings, map(_row, found.players))
    titles = {rule_set: rules.about.title for rule_set, rules in GAMES.items()}
    print()
    _print_table((*_TALLY, "game"), ((*_tally(it).values(), titles.get(key, key)) for key, it in found.games.items()))
    if found.tonight:
        print()
        _print_table((*_TALLY, "tonight"), ((*_tally(it).values(), it.name) for it in found.tonight))


def _tally(tally: "Tally") -> dict[str, int]:
    return {figure: getattr(tally, figure) for figure in _TALLY}


def _record(record: "Record") -> dict[str, Any]:
    luck = record.luck
    return _tally(record) | {
        "streak": record.streak,
        "best_streak": record.best_streak,
        "nemesis": record.nemesis and asdict(record.nemesis),
        "favourite_victim": record.favourite_victim and asdict(record.favourite_victim),
        "coin": asdict(luck) | {"expected": luck.expected, "deviations": round(luck.deviations, 2)},
        "by_game": {rule_set: _tally(tally) for rule_set, tally in record.by_game.items()},
    }


def _row(record: "Record") -> Sequence[object]:
    rivals: dict[str, Rival | None] = {"nemesis": record.nemesis, "favourite victim": record.favourite_victim}
    known = ", ".join(f"{what}: {rival.name}" for what, rival in rivals.items() if rival)
    coins = f"{record.luck.won} of {record.luck.flips}"
    who = f"{record.name} ({known})" if known else record.name
    return *_tally(record).values(), record.streak, record.best_streak, coins, who


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Names come last, since their width on a terminal is not their length."""
    lines = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(headings) - 1)]
    for *figures, name in lines:
        print(*(figure.rjust(width) for figure, width in zip(figures, widths, strict=True)), name, sep="  ")
