"""Who sits where, and whose phone holds each seat."""

import secrets
from datetime import UTC, datetime, timedelta

from sqlmodel import Session, col, select, update

from companion.engine.model import PlayerId
from companion.storage import roster
from companion.storage.database import now
from models import Game, Seat

# Games this close together are one evening, through which phones and the TV follow the group.
EVENING = timedelta(hours=12)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def seats(session: Session, game_id: str) -> dict[PlayerId, Seat]:
    rows = session.exec(select(Seat).where(Seat.game_id == game_id))
    return {seat.player: seat for seat in sorted(rows, key=lambda seat: int(seat.player[1:]))}


def seat(session: Session, game_id: str, player: PlayerId, name: str) -> None:
    """It replaces the seat of anyone whose joining was undone."""
    person = roster.find_or_add(session, name)
    person.played_at, person.archived = now(), False
    session.merge(Seat(game_id=game_id, player=player, person_id=person.id, name=name, token=new_token()))


def claim(session: Session, game_id: str, player: PlayerId) -> None:
    session.get_one(Seat, (game_id, player)).claimed = True


def free(session: Session, token: str) -> list[str]:
    """Kill a token in every game that it has followed the group to, and give those games' codes."""
    held = session.exec(select(Seat, Game.code).join(Game).where(Seat.token == token)).all()
    for row, _ in held:
        row.token, row.claimed = new_token(), False
    return [code for _, code in held]


def game_of(session: Session, token: str) -> str | None:
    """The code of the game that this phone should show: the one that the referee opened last."""
    held = select(Game.code).join(Seat).where(Seat.token == token, col(Game.deleted_at).is_(None))
    return session.exec(held.order_by(col(Game.opened_at).desc(), col(Game.started_at).desc())).first()


def gather(session: Session, game_id: str) -> list[str]:
    """The referee has started or resumed this game: bring tonight's phones and TV, and give the codes they leave."""
    game, mine = session.get_one(Game, game_id), seats(session, game_id)
    since = (datetime.now(UTC) - EVENING).isoformat()
    tonight = (
        select(Seat, Game.code)
        .join(Game)
        .where(Game.played_at > since, Game.id != game_id, col(Seat.person_id).in_(s.person_id for s in mine.values()))
        .order_by(col(Game.opened_at), Game.played_at)
    )
    earlier = session.exec(tonight).all()
    phones = {row.person_id: row.token for row, _ in earlier if row.claimed}
    for row in mine.values():
        if row.person_id in phones and phones[row.person_id] != row.token:
            row.token, row.claimed = phones[row.person_id], True
    left = list({code for _, code in earlier})
    session.exec(update(Game).where(col(Game.code).in_(left)).values(followed_by=game.code))
    game.opened_at, game.followed_by = now(), None
    return left
