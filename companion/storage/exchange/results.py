"""Finished games for other programs: a spreadsheet, and BG Stats."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from sqlmodel import Session, col, func, select

from companion.engine.errors import Refusal, require
from companion.engine.messages import message
from companion.engine.model import Json
from companion.games import GAMES
from companion.storage import titles
from companion.storage.exchange.sheets import Value, write_csv, write_xlsx
from companion.storage.records import history
from companion.storage.titles import Title
from models import Game, Person, Result

SOURCE = "Companion"
PLAY_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
# The most that a QR code holds, at its lowest error correction.
LONGEST_LINK = 2953
# A spreadsheet's word for a player who has not won, by how the game ended.
_NOT_WON = {"won": "lost", "draw": "draw", "lost": "lost together"}


@dataclass(frozen=True)
class Score:
    person_id: str
    name: str
    won: bool
    kills: int
    deaths: int
    flips: int
    flips_won: int
    score: int | None
    rank: int | None


@dataclass(frozen=True)
class Play:
    id: str
    code: str
    rule_set: str
    title: Title
    ending: str  # "won", "draw" or "lost"
    lowest_wins: bool
    rounds: int
    started_at: datetime
    finished_at: datetime
    scores: Sequence[Score]  # in seat order

    @property
    def game_id(self) -> str:
        """What another program knows its game by, which never changes."""
        return self.title.key if self.title.own else self.title.rule_set

    @property
    def has_scores(self) -> bool:
        return any(score.score is not None for score in self.scores)

    @property
    def minutes(self) -> int:
        return max(1, round((self.finished_at - self.started_at).total_seconds() / 60))


def plays(session: Session, code: str | None = None) -> list[Play]:
    """Every finished game from the first on, or just this one."""
    found = select(Game, Result, Person).join(Result, col(Result.game_id) == Game.id).join(Person)
    if code is not None:
        found = found.where(Game.id == history.stored(session, code).id)
    rows = session.exec(found.order_by(Game.started_at, Game.id, func.length(Result.player), Result.player)).all()
    named, listed = titles.look_up(session, (game.title_key for game, _, _ in rows)), []
    for game, group in groupby(rows, key=lambda row: row[0]):
        seats = [(result, person) for _, result, person in group]
        scores = [
            Score(p.id, p.name, r.won, r.kills, r.deaths, r.flips, r.flips_won, r.score, r.rank) for r, p in seats
        ]
        first = seats[0][0]
        what = game.rule_set, named[game.title_key], first.ending, first.lowest_wins
        times = history.local(game.started_at), history.local(first.finished_at)
        listed.append(Play(game.id, game.code, *what, game.round, *times, scores))
    require(code is None or listed, message("Only a finished game has a result."))
    return listed


def as_csv(plays: Sequence[Play]) -> bytes:
    return write_csv(_rows(plays))


def as_xlsx(plays: Sequence[Play]) -> bytes:
    return write_xlsx("Results", _rows(plays))


def _rows(plays: Sequence[Play]) -> list[Sequence[Value]]:
    of_game = ("started", "finished", "code", "game", "rounds")
    of_player = ("seat", "player", "won", "kills", "deaths", "coin flips", "coin flips won")
    headings = (*of_game, *of_player, "score", "rank", "result", "lowest wins", "rule set")
    rows = [
        (
            *(_on_the_clock(play.started_at), _on_the_clock(play.finished_at), play.code),
            *(str(play.title.words()), play.rounds),
            *(seat, score.name, int(score.won), score.kills, score.deaths, score.flips, score.flips_won),
            *(score.score, score.rank, "won" if score.won else _NOT_WON[play.ending]),
            *(int(play.lowest_wins), play.rule_set),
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
    by_game = defaultdict(list)
    for play in plays:
        by_game[play.game_id].append(play)
    for play in plays:
        changed = {"modificationDate": _stamp(play.finished_at)}
        for score in play.scores:
            person = {"uuid": score.person_id, "id": len(people) + 1, "name": score.name, "isAnonymous": False}
            people.setdefault(score.person_id, person | changed)
        if play.game_id not in games:
            game = {"uuid": str(uuid5(NAMESPACE_URL, f"companion:{play.game_id}")), "id": len(games) + 1}
            kind = {"cooperative": _is_cooperative(by_game[play.game_id]), "usesTeams": False}
            games[play.game_id] = game | _game(by_game[play.game_id]) | kind | changed
        scores = [
            {"playerRefId": people[score.person_id]["id"], "score": None if score.score is None else str(score.score)}
            | {"winner": score.won, "rank": score.rank or 0}
            | {"seatOrder": seat, "startPlayer": seat == 1, "newPlayer": False}
            for seat, score in enumerate(play.scores, 1)
        ]
        listed.append(
            {"uuid": play.id, "playDate": _stamp(play.started_at), "entryDate": _stamp(play.finished_at)}
            | changed
            | {"gameRefId": games[play.game_id]["id"], "durationMin": play.minutes, "rounds": play.rounds}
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
    # A crowd's link has no room for ranks, and BG Stats can go by the winners and the scores.
    for with_ranks in (True, False):
        if len(link := _link(play, with_ranks)) <= LONGEST_LINK:
            return link
    raise Refusal(message("This game has too many players for a QR code. Use the .bgsplay file."))


def _link(play: Play, with_ranks: bool) -> str:
    players = [
        {"name": score.name, "sourcePlayerId": score.person_id[:8], "winner": score.won, "startPlayer": seat == 0}
        | ({} if score.score is None else {"score": score.score})
        | ({"rank": score.rank} if score.rank and with_ranks else {})
        for seat, score in enumerate(play.scores)
    ]
    data = {
        "sourceName": SOURCE,
        "sourcePlayId": play.id,
        "playDate": _stamp(play.started_at),
        "durationMin": play.minutes,
        "game": _game([play]) | {"sourceGameId": play.game_id},
        "players": players,
    }
    return PLAY_LINK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")


def _game(plays: Sequence[Play]) -> Json:
    """BG Stats keeps the way of scoring with the game and not with the play, so the latest that has scores gives it."""
    title, scored = plays[0].title, [play for play in plays if play.has_scores]
    return {
        "name": str(title.words()),
        "bggId": GAMES[title.rule_set].about.bgg_id if title.rule_set in GAMES and not title.own else 0,
        "highestWins": not (scored and scored[-1].lowest_wins),
        "noPoints": not scored,
    }


def _is_cooperative(plays: Sequence[Play]) -> bool:
    """Everyone has lost it together at least once, and nobody has ever won it without the others."""
    together = all(len({score.won for score in play.scores}) == 1 for play in plays)
    return together and any(play.ending == "lost" for play in plays)


def _on_the_clock(at: datetime) -> datetime:
    """A spreadsheet knows no time zones."""
    return at.replace(tzinfo=None, microsecond=0)


def _stamp(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M:%S}"
