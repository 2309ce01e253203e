"""What an import added, kept so that it can be taken back, also after a reload or a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from sqlmodel import Session, col, delete, select, update

from companion.engine.messages import Text, joined, message, plural
from companion.storage import settings
from companion.storage.database import Database
from companion.storage.records import roster
from models import Alias, Game, Guest, Night, Person, Result

Kind = Literal["roster", "archive"]

GAMES_AT_ONCE = 10


@dataclass(frozen=True)
class Additions:
    people: Sequence[str] = ()  # ids
    aliases: Sequence[str] = ()
    # By code, with when each was last played.
    games: Mapping[str, str] = field(default_factory=dict)
    # By group and name, as they came.
    kept: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    nights: Sequence[str] = ()  # ids

    def __bool__(self) -> bool:
        return bool(self.people or self.games or self.kept or self.nights)


@dataclass(frozen=True)
class LastImport:
    source: str  # the file's name, or nothing for a pasted list
    additions: Additions


def remember(session: Session, kind: Kind, source: str, additions: Additions) -> None:
    """An import that added nothing leaves the one before it as the one to take back."""
    if additions:
        settings.keep(
            session, settings.LOCAL, f"last-{kind}-import", {"source": source, "additions": asdict(additions)}
        )


def last(session: Session, kind: Kind) -> LastImport | None:
    stored = settings.fetch(session, settings.LOCAL, f"last-{kind}-import")
    return LastImport(stored["source"], Additions(**stored["additions"])) if stored else None


async def take_back(database: Database, kind: Kind, additions: Additions) -> list[Text]:
    """It gives notes on what stays. If it is cut short, doing it again finishes it."""
    games = list(additions.games.items())
    # A few at a time, so that a move at a live table never waits long.
    for start in range(0, len(games), GAMES_AT_ONCE):
        await database.write(_remove_games, dict(games[start : start + GAMES_AT_ONCE]))
    return await database.write(_remove_the_rest, kind, additions)


def _remove_games(session: Session, games: Mapping[str, str]) -> None:
    """Those that nobody has played on here."""
    rows = session.exec(select(Game.id, Game.code, Game.played_at).where(col(Game.code).in_(games))).all()
    untouched = {game_id: code for game_id, code, played_at in rows if games[code] == played_at}
    # Before the seats go, since taking a result off the totals needs them.
    session.exec(delete(Result).where(col(Result.game_id).in_(untouched)))
    session.exec(delete(Game).where(col(Game.id).in_(untouched)))
    for earlier in session.exec(select(Game).where(col(Game.followed_by).in_(untouched.values()))):
        earlier.followed_by = None


def _remove_the_rest(session: Session, kind: Kind, additions: Additions) -> list[Text]:
    """Whatever has been put to use since stays."""
    notes: list[Text] = []
    if games := session.exec(select(Game.code).where(col(Game.code).in_(additions.games))).all():
        notes.append(
            plural(
                "Kept {count} game that went on here: {codes}.",
                "Kept {count} games that went on here: {codes}.",
                len(games),
                codes=joined(games, ", "),
            )
        )
    has_games = select(Game.id).where(Game.night_id == Night.id).exists()
    session.exec(delete(Night).where(col(Night.id).in_(additions.nights), ~has_games))
    session.exec(delete(Alias).where(col(Alias.id).in_(additions.aliases)))
    # Whoever still has an alias has been merged with someone, or has come in another file too.
    seated = roster.seated(session)
    in_use = seated | {*session.exec(select(Alias.person_id)), *session.exec(select(Guest.person_id))}
    people = session.exec(select(Person).where(col(Person.id).in_(additions.people)).order_by(Person.name_key)).all()
    notes += [
        message("Kept {player}, who has played or been merged since.", player=person.name)
        for person in people
        if person.id in in_use
    ]
    roster.remove_all(session, [person.id for person in people if person.id not in in_use])
    # Someone who was here already may have had no games but the import's.
    session.exec(update(Person).where(col(Person.id).not_in(seated)).values(played_at=None))
    for group, things in additions.kept.items():
        for name, content in things.items():
            if settings.fetch(session, group, name) == content:
                settings.drop(session, group, name)
    settings.drop(session, settings.LOCAL, f"last-{kind}-import")
    return notes
