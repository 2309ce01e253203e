"""Finished games for other programs: a spreadsheet, and BG Stats."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from sqlmodel import Session, col, func, select

from companion.engine.errors import require
from companion.engine.messages import message
from companion.engine.model import Json
from companion.games import GAMES
from companion.storage.exchange.sheets import Value, write_csv, write_xlsx
from companion.storage.records import history
from models import Game, Person, Result

SOURCE = "Companion"
PLAY_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
# The most that a QR code holds, at its lowest error correction.
LONGEST_LINK = 2953


@dataclass(frozen=True)
class Score:
    person_id: str
    name: str
    won: bool
    kills: int
    deaths: int
    flips: int
    flips_won: int


@dataclass(frozen=True)
class Play:
    id: str
    code: str
    rule_set: str
    rounds: int
    started_at: datetime
    finished_at: datetime
    scores: Sequence[Score]  # in seat order

    @property
    def title(self) -> str:
        return str(GAMES[self.rule_set].about.title) if self.rule_set in GAMES else self.rule_set

    @property
    def minutes(self) -> int:
        return max(1, round((self.finished_at - self.started_at).total_seconds() / 60))


def plays(session: Session, code: str | None = None) -> list[Play]:
    """Every finished game from the first on, or just this one."""
    found = select(Game, Result, Person).join(Result, col(Result.game_id) == Game.id).join(Person)
    if code is not None:
        found = found.where(Game.id == history.stored(session, code).id)
    rows = session.exec(found.order_by(Game.started_at, Game.id, func.length(Result.player), Result.player))
    listed = []
    for game, group in groupby(rows, key=lambda row: row[0]):
        seats = [(result, person) for _, result, person in group]
        scores = [Score(p.id, p.name, r.won, r.kills, r.deaths, r.flips, r.flips_won) for r, p in seats]
        times = history.local(game.started_at), history.local(seats[0][0].finished_at)
        listed.append(Play(game.id, game.code, game.rule_set, game.round, *times, scores))
    require(code is None or listed, message("Only a finished game with a winner has a result."))
    return listed


def as_csv(plays: Sequence[Play]) -> bytes:
    return write_csv(_rows(plays))


def as_xlsx(plays: Sequence[Play]) -> bytes:
    return write_xlsx("Results", _rows(plays))


def _rows(plays: Sequence[Play]) -> list[Sequence[Value]]:
    of_game = ("started", "finished", "code", "game", "rounds")
    headings = (*of_game, "seat", "player", "won", "kills", "deaths", "coin flips", "coin flips won")
    rows = [
        (
            *(_on_the_clock(play.started_at), _on_the_clock(play.finished_at), play.code, play.title, play.rounds),
            *(seat, score.name, int(score.won), score.kills, score.deaths, score.flips, score.flips_won),
        )
        for play in plays
        for seat, score in enumerate(play.scores, 1)
    ]
    return [headings, *rows]


def as_bgsplay(plays: Sequence[Play]) -> bytes:
    """The uuids never change, so that BG Stats can tell what it already has."""
    people: dict[str, Json] = {}
    games: dict[str, Json] = {}
    listed = []
    for play in plays:
        changed = {"modificationDate": _stamp(play.finished_at)}
        for score in play.scores:
            person = {"uuid": score.person_id, "id": len(people) + 1, "name": score.name, "isAnonymous": False}
            people.setdefault(score.person_id, person | changed)
        game = {"uuid": str(uuid5(NAMESPACE_URL, f"companion:{play.rule_set}")), "id": len(games) + 1}
        games.setdefault(play.rule_set, game | _game(play) | {"cooperative": False, "usesTeams": False} | changed)
        scores = [
            {"playerRefId": people[score.person_id]["id"], "score": None, "winner": score.won, "rank": 0}
            | {"seatOrder": seat, "startPlayer": seat == 1, "newPlayer": False}
            for seat, score in enumerate(play.scores, 1)
        ]
        listed.append(
            {"uuid": play.id, "playDate": _stamp(play.started_at), "entryDate": _stamp(play.finished_at)}
            | changed
            | {"gameRefId": games[play.rule_set]["id"], "durationMin": play.minutes, "rounds": play.rounds}
            | {"usesTeams": False, "manualWinner": True, "ignored": False, "scoringSetting": 0}
            | {"playerScores": scores, "expansionPlays": []}
        )
    # BG Stats' own files say which player is their owner. The host is most likely whoever plays most.
    regular = Counter(score.person_id for play in plays for score in play.scores).most_common(1)
    whole = {
        "about": f"Plays from {SOURCE}, for Board Game Stats.",
        "players": list(people.values()),
        "locations": [],
        "games": list(games.values()),
        "plays": listed,
        "userInfo": {"meRefId": people[regular[0][0]]["id"]} if regular else {},
    }
    return json.dumps(whole, ensure_ascii=False, indent=1).encode()


def bgstats_link(play: Play) -> str:
    """Short enough for a QR code at the lowest error correction. Making it sends nothing anywhere."""
    players = [
        {"name": score.name, "sourcePlayerId": score.person_id[:8], "winner": score.won, "startPlayer": seat == 0}
        for seat, score in enumerate(play.scores)
    ]
    data = {
        "sourceName": SOURCE,
        "sourcePlayId": play.id,
        "playDate": _stamp(play.started_at),
        "durationMin": play.minutes,
        "game": _game(play) | {"sourceGameId": play.rule_set},
        "players": players,
    }
    link = PLAY_LINK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")
    require(len(link) <= LONGEST_LINK, message("This game has too many players for a QR code. Use the .bgsplay file."))
    return link


def _game(play: Play) -> Json:
    bgg_id = GAMES[play.rule_set].about.bgg_id if play.rule_set in GAMES else 0
    return {"name": play.title, "bggId": bgg_id, "highestWins": True, "noPoints": True}


def _on_the_clock(at: datetime) -> datetime:
    """A spreadsheet knows no time zones."""
    return at.replace(tzinfo=None, microsecond=0)


def _stamp(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M:%S}"
