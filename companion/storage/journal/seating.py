"""Who sits where, and whose phone holds each seat."""

import secrets
from datetime import UTC, datetime, timedelta

from sqlmodel import Session, col, or_, select, update

from companion.engine.model import PlayerId
from companion.storage.database import now
from companion.storage.records import roster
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


def is_known(session: Session, token: str) -> bool:
    """Also in a game that is deleted."""
    return session.exec(select(Seat.player).where(Seat.token == token)).first() is not None


def sharing_phones(session: Session, game_id: str) -> list[str]:
    """The codes of this game and of the others in which its phones have a seat."""
    tokens = select(Seat.token).where(Seat.game_id == game_id)
    return list(session.exec(select(Game.code).join(Seat).where(col(Seat.token).in_(tokens)).distinct()))


def game_in_place_of(session: Session, code: str) -> str | None:
    """This game's code or, while it is deleted, that of the game to which the group has gone on."""
    game = session.exec(select(Game).where(Game.code == code)).first()
    if game is None:
        return None
    return game.followed_by if game.deleted_at else code


def gather(session: Session, game_id: str) -> tuple[list[str], list[PlayerId]]:
    """The referee has started or resumed this game: bring tonight's phones and TV.

    It gives the codes that they leave, and the players whose phones are new here.
    """
    game, mine = session.get_one(Game, game_id), seats(session, game_id)
    since = (datetime.now(UTC) - EVENING).isoformat()
    # An old game that was only looked at has the TV and the phones all the same.
    tonight = select(Game.id).where(or_(col(Game.played_at) > since, col(Game.opened_at) > since), Game.id != game_id)
    theirs = (
        select(Seat, Game.code, Game.opened_at)
        .join(Game)
        .where(col(Game.id).in_(tonight), col(Seat.person_id).in_(s.person_id for s in mine.values()))
        .order_by(col(Game.opened_at), Game.played_at)
    )
    earlier = session.exec(theirs).all()
    phones = {row.person_id: (row.token, opened_at or "") for row, _, opened_at in earlier if row.claimed}
    seated = []
    for player, row in mine.items():
        token, opened_at = phones.get(row.person_id, (row.token, ""))
        # A seat that is held goes only to a phone from a game that the group has been at since.
        if token != row.token and (not row.claimed or opened_at > (game.opened_at or game.started_at)):
            row.token, row.claimed = token, True
            seated.append(player)
    left = list({code for _, code, _ in earlier})
    session.exec(update(Game).where(col(Game.code).in_(left)).values(followed_by=game.code))
    # Phones show the game that was opened last, so none may seem later than this one after the clock is set back.
    session.exec(update(Game).where(col(Game.opened_at) > now()).values(opened_at=now()))
    game.opened_at, game.followed_by = now(), None
    return left, seated
