"""Figures over finished games, from the running totals. What was undone, abandoned or deleted is not in them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeAlias

from sqlalchemy import Integer, select
from sqlmodel import Session, col, func

from companion.storage import titles
from companion.storage.nights.nights import EVENING
from companion.storage.titles import Title
from models import Feud, Person, Result, TitleTotal, Total

# A row of running totals, whose columns are read by name.
_Totals: TypeAlias = Any


@dataclass(frozen=True)
class Tally:
    games: int
    wins: int
    kills: int
    deaths: int


@dataclass(frozen=True)
class Form(Tally):
    """How one person does in the games of one title."""

    draws: int
    shared_losses: int
    average_rank: float | None  # over the games that were won by someone, or drawn
    average_score: float | None
    best_score: int | None
    lowest_wins: bool  # in most of their games that have scores


@dataclass(frozen=True)
class Rival:
    name: str
    kills: int


@dataclass(frozen=True)
class Luck:
    """Coins that favoured them or their opponent, digital or real."""

    flips: int
    won: int

    @property
    def expected(self) -> float:
        return self.flips / 2

    @property
    def deviations(self) -> float:
        """How far from what chance predicts. A fair coin stays within 2 either way for about 19 players in 20."""
        return (self.won - self.expected) / math.sqrt(self.flips / 4) if self.flips else 0.0


@dataclass(frozen=True)
class Standing(Tally):
    person_id: str
    name: str
    colour: int


@dataclass(frozen=True)
class Record(Standing):
    archived: bool
    streak: int  # wins in a row, up to their last game
    best_streak: int
    nemesis: Rival | None  # who has killed them most
    favourite_victim: Rival | None
    luck: Luck
    by_game: Mapping[str, Tally]
    by_title: Mapping[Title, Form]


@dataclass(frozen=True)
class Statistics:
    # Both lists are in order of wins, then kills, then fewest games, then name.
    players: Sequence[Record]
    tonight: Sequence[Standing]
    games: Mapping[str, Tally]  # by rule set, the most played first
    titles: Mapping[Title, Tally]  # likewise


def statistics(session: Session) -> Statistics:
    connection = session.connection()
    totals = connection.execute(select(Total).order_by(col(Total.rule_set))).all()
    games = {}
    for rule_set in dict.fromkeys(total.rule_set for total in totals):
        games[rule_set] = _played([total for total in totals if total.rule_set == rule_set])
    by_title, forms = _by_title(session)
    theirs = select(col(Result.streak)).where(col(Result.person_id) == Person.id).limit(1)
    latest = theirs.order_by(col(Result.finished_at).desc(), col(Result.game_id).desc())
    best = theirs.order_by(col(Result.streak).desc())
    streaks = latest.scalar_subquery().label("streak"), best.scalar_subquery().label("best")
    people = {person.id: person for person in connection.execute(select(Person, *streaks))}
    nemeses: dict[str, Rival] = {}
    victims: dict[str, Rival] = {}
    feuds = connection.execute(select(col(Feud.killer_id), col(Feud.victim_id), col(Feud.kills))).all()
    # A tie goes to the first name in the alphabet.
    for killer, victim, kills in sorted(feuds, key=lambda f: (-f[2], people[f[0]].name_key, people[f[1]].name_key)):
        if victim not in nemeses:
            nemeses[victim] = Rival(people[killer].name, kills)
        if killer not in victims:
            victims[killer] = Rival(people[victim].name, kills)
    players = []
    for person in people.values():
        if rows := [total for total in totals if total.person_id == person.id]:
            players.append(
                Record(
                    games=sum(row.games for row in rows),
                    wins=sum(row.wins for row in rows),
                    kills=sum(row.kills for row in rows),
                    deaths=sum(row.deaths for row in rows),
                    person_id=person.id,
                    name=person.name,
                    colour=person.colour,
                    archived=person.archived,
                    streak=person.streak,
                    best_streak=person.best,
                    nemesis=nemeses.get(person.id),
                    favourite_victim=victims.get(person.id),
                    luck=Luck(sum(row.flips for row in rows), sum(row.flips_won for row in rows)),
                    by_game={row.rule_set: Tally(row.games, row.wins, row.kills, row.deaths) for row in rows},
                    by_title=forms[person.id],
                )
            )
    most_played = dict(sorted(games.items(), key=lambda game: -game[1].games))
    return Statistics(sorted(players, key=_rank), tonight(session), most_played, by_title)


def _sums(totals: Sequence[_Totals], *columns: str) -> list[int]:
    return [sum(getattr(total, column) for total in totals) for column in columns]


def _played(totals: Sequence[_Totals]) -> Tally:
    """Over everyone's totals, in which each game has one player who sat first."""
    return Tally(*_sums(totals, "starts", "wins", "kills", "deaths"))


def _by_title(session: Session) -> tuple[dict[Title, Tally], dict[str, dict[Title, Form]]]:
    """The figures of each title, and each person's form in it, by their id."""
    theirs = (col(Result.person_id) == TitleTotal.person_id) & (col(Result.title_key) == TitleTotal.title_key)
    # Apart, since an index gives only one end at a time.
    lowest, highest = (select(end(Result.score)).where(theirs).scalar_subquery() for end in (func.min, func.max))
    found = select(TitleTotal, lowest.label("lowest"), highest.label("highest")).order_by(col(TitleTotal.title_key))
    totals = session.connection().execute(found).all()
    named = titles.look_up(session, (total.title_key for total in totals))
    everyones: defaultdict[Title, list[_Totals]] = defaultdict(list)
    own: defaultdict[tuple[str, Title], list[_Totals]] = defaultdict(list)
    for total in totals:
        everyones[named[total.title_key]].append(total)
        own[total.person_id, named[total.title_key]].append(total)
    forms: defaultdict[str, dict[Title, Form]] = defaultdict(dict)
    for (person_id, title), rows in own.items():
        forms[person_id][title] = _form(rows)
    played = ((title, _played(rows)) for title, rows in everyones.items())
    return dict(sorted(played, key=lambda each: -each[1].games)), forms


def _form(totals: Sequence[_Totals]) -> Form:
    games, wins, kills, deaths = _sums(totals, "games", "wins", "kills", "deaths")
    draws, losses, ranks = _sums(totals, "draws", "shared_losses", "ranks")
    scored, scores, low = _sums(totals, "scored", "scores", "lowest_wins")
    ends = [end for total in totals for end in (total.lowest, total.highest) if end is not None]
    lowest_wins = 2 * low > scored
    return Form(
        *(games, wins, kills, deaths, draws, losses),
        average_rank=ranks / (games - losses) if games > losses else None,
        average_score=scores / scored if scored else None,
        best_score=min(ends) if lowest_wins else max(ends, default=None),
        lowest_wins=lowest_wins,
    )


def tonight(session: Session) -> list[Standing]:
    """Over the games that finished in the last twelve hours."""
    since = (datetime.now(UTC) - EVENING).isoformat()
    # Grouping by the person's id would have SQLite walk every result in that order.
    sums = func.count(), func.sum(Result.won, type_=Integer), func.sum(Result.kills), func.sum(Result.deaths)
    person = select(Person).where(col(Person.id) == Result.person_id)
    name, colour = (person.with_only_columns(col(it)).scalar_subquery() for it in (Person.name, Person.colour))
    found = select(*sums, col(Result.person_id), name.label("name"), colour).where(col(Result.finished_at) > since)
    return sorted((Standing(*row) for row in session.connection().execute(found.group_by("name"))), key=_rank)


def _rank(standing: Standing) -> tuple[int, int, int, str]:
    return -standing.wins, -standing.kills, standing.games, standing.name.casefold()
