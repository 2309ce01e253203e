"""Opening and ending a night."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from sqlmodel import Session, col, func, select

from companion.engine.errors import require
from companion.engine.messages import message
from companion.storage.codes import unused_code
from companion.storage.database import now
from models import Game, Guest, Night

# Games this close together are one evening. A night in which nothing has happened for this long is over.
EVENING = timedelta(hours=12)


def active_at(session: Session, night: Night) -> str:
    """When a guest last joined, or a game was last opened or played."""
    games = select(func.max(Game.played_at), func.max(Game.opened_at)).where(Game.night_id == night.id)
    joined = session.exec(select(func.max(Guest.joined_at)).where(Guest.night_id == night.id)).one()
    return max(filter(None, [night.started_at, joined, *session.exec(games).one()]))


def has_lapsed(last_active: str) -> bool:
    return datetime.now(UTC) - datetime.fromisoformat(last_active) > EVENING


def unended(session: Session) -> Night | None:
    return session.exec(select(Night).where(col(Night.ended_at).is_(None))).first()


def ended_within(session: Session, time: timedelta) -> str | None:
    """The code of the last night that ended no longer ago than this."""
    lately = select(Night.code).where(col(Night.ended_at) > (datetime.now(UTC) - time).isoformat())
    return session.exec(lately.order_by(col(Night.ended_at).desc())).first()


def current(session: Session) -> Night | None:
    """The open night, for a write. One that the referee forgot to end is ended here."""
    night = unended(session)
    if night and has_lapsed(last_active := active_at(session, night)):
        night.ended_at = last_active
        return None
    return night


def require_open(session: Session, code: str) -> Night:
    night = current(session)
    require(night and night.code == code, message("This game night is over."))
    assert night is not None
    return night


def begin(session: Session) -> str:
    """End any open night, open a new one and give its code."""
    if earlier := current(session):
        earlier.ended_at = now()
    session.add(night := Night(id=str(uuid4()), code=unused_code(session), started_at=now()))
    return night.code


def end(session: Session, code: str) -> None:
    """Ending it again changes nothing."""
    if (night := current(session)) and night.code == code:
        night.ended_at = now()


def reopen(session: Session, code: str) -> None:
    """Take back the ending."""
    night = session.exec(select(Night).where(Night.code == code)).one()
    require(current(session) in (None, night), message("Another game night has begun since."))
    require(not has_lapsed(active_at(session, night)), message("That night ended too long ago. Start a new one."))
    night.ended_at = None


def set_door(session: Session, code: str, is_open: bool) -> None:
    require_open(session, code).door_open = is_open
