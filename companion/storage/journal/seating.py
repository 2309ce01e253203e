"""Who sits where, and whose phone holds each seat."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from sqlmodel import Session, col, or_, select, update

from companion.engine.model import PlayerId
from companion.storage.database import now
from companion.storage.nights import attendance, nights
from companion.storage.records import roster
from models import Game, Guest, Person, Seat


def new_token() -> str:
    return secrets.token_urlsafe(18)


def seats(session: Session, game_id: str) -> dict[PlayerId, Seat]:
    rows = session.exec(select(Seat).where(Seat.game_id == game_id))
    return {seat.player: seat for seat in sorted(rows, key=lambda seat: int(seat.player[1:]))}


def colours(session: Session, game_id: str) -> dict[PlayerId, int]:
    return dict(session.exec(select(Seat.player, Person.colour).join(Person).where(Seat.game_id == game_id)).all())


def seat(session: Session, game: Game, player: PlayerId, name: str) -> None:
    """It replaces the seat of anyone whose joining was undone."""
    person = roster.find_or_add(session, name)
    person.played_at, person.archived = now(), False
    row = session.merge(Seat(game_id=game.id, player=player, person_id=person.id, name=name, token=new_token()))
    attendance.share_phones(session, game, [row], attending=True)


def claim(session: Session, game_id: str, player: PlayerId) -> None:
    row = session.get_one(Seat, (game_id, player))
    row.claimed = True
    attendance.share_phones(session, session.get_one(Game, game_id), [row], attending=False)


def free(session: Session, token: str) -> list[str]:
    """Kill a token in every game that it has followed the group to, and give those games' codes."""
    held = session.exec(select(Seat, Game.code).join(Game).where(Seat.token == token)).all()
    for row, _ in held:
        row.token, row.claimed = new_token(), False
    session.exec(update(Guest).where(col(Guest.token) == token).values(token=None))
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
    seated = _join_the_night(session, game, mine.values())
    since = (datetime.now(UTC) - nights.EVENING).isoformat()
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
    for player, row in mine.items():
        token, opened_at = phones.get(row.person_id, (row.token, ""))
        # A seat that is held goes only to a phone from a game that the group has been at since.
        if token != row.token and (not row.claimed or opened_at > (game.opened_at or game.started_at)):
            if attendance.has_phone(session, game, row):
                continue
            row.token, row.claimed = token, True
            seated.append(player)
    attendance.share_phones(session, game, mine.values(), attending=False)
    left = list({code for _, code, _ in earlier})
    session.exec(update(Game).where(col(Game.code).in_(left)).values(followed_by=game.code))
    # Phones show the game that was opened last, so none may seem later than this one after the clock is set back.
    session.exec(update(Game).where(col(Game.opened_at) > now()).values(opened_at=now()))
    game.opened_at, game.followed_by = now(), None
    return left, seated


def _join_the_night(session: Session, game: Game, mine: Iterable[Seat]) -> list[PlayerId]:
    """An unfinished game that is taken up during a night becomes one of its games."""
    night = nights.current(session)
    is_new = night is not None and game.status == "live" and game.night_id != night.id
    if night and is_new:
        game.night_id = night.id
        for row in mine:
            guest = session.get(Guest, (night.id, row.person_id))
            # The phone that held this seat on another day gives way to tonight's.
            row.claimed &= guest is None or guest.token in (None, row.token)
    return attendance.share_phones(session, game, mine, attending=is_new)
