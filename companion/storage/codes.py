"""The codes that people type or scan. A game's and a night's are alike, so no two of either kind are the same."""

import secrets

from sqlmodel import Session, select

from models import Game, Night

# No 0, O, 1, I or L, so that a code can be read out across a room.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 5


def random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def is_taken(session: Session, code: str) -> bool:
    return any(session.exec(select(kind.id).where(kind.code == code)).first() for kind in (Game, Night))


def unused_code(session: Session) -> str:
    while is_taken(session, code := random_code()):
        pass
    return code
