"""`companion stats`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from companion.cli.common import AsJson, DatabaseFile, is_there, opened

if TYPE_CHECKING:
    from companion.storage.records.statistics import Form, Record, Rival, Tally

_TALLY = ("games", "wins", "kills", "deaths")
_FORM = ("games", "wins", "draws", "shared losses", "average rank", "average score", "best score")


def stats(db: DatabaseFile = None, as_json: AsJson = False) -> None:
    """Print the statistics of finished games."""
    from companion.storage.records.statistics import Statistics, statistics

    found = Statistics([], [], {}, {})
    if is_there(db):
        with opened(db, only_reads=True) as database:
            found = database.read_now(statistics)
    if as_json:
        players = {record.name: _record(record) for record in found.players}
        games = {rule_set: _tally(tally) for rule_set, tally in found.games.items()}
        tonight = {standing.name: _tally(standing) for standing in found.tonight}
        titles = {str(title.words()): _tally(tally) for title, tally in found.titles.items()}
        form = {
            str(title.words()): {it.name: _form(it.by_title[title]) for it in found.players if title in it.by_title}
            for title in found.titles
        }
        print(json.dumps({"players": players, "games": games, "tonight": tonight, "titles": titles, "form": form}))
        return
    if not found.players:
        print("No game has been finished yet.")
        return
    headings = (*_TALLY, "streak", "best", "coins won", "player")
    _print_table(headings, map(_row, found.players))
    print()
    _print_table((*_TALLY, "game"), ((*_tally(it).values(), title.words()) for title, it in found.titles.items()))
    for title in found.titles:
        forms = {it.name: it.by_title[title] for it in found.players if title in it.by_title}
        if any(form.best_score is not None or form.draws or form.shared_losses for form in forms.values()):
            print()
            _print_table((*_FORM, str(title.words())), ((*_form_row(form), name) for name, form in forms.items()))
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


def _form(form: "Form") -> dict[str, Any]:
    return {name: round(value, 2) if isinstance(value, float) else value for name, value in asdict(form).items()}


def _form_row(form: "Form") -> list[object]:
    figures = _form(form)
    return ["-" if value is None else value for value in (figures[head.replace(" ", "_")] for head in _FORM)]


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
