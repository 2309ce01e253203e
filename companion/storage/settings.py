"""Small things kept by name, as JSON."""

import json
from typing import Any

from sqlmodel import Session, col, delete, select

from models import Kept

# What belongs to this database alone, such as the referee's key. No archive holds it, and a restore leaves it as it is.
LOCAL = "secrets"


def fetch(session: Session, shelf: str, name: str) -> Any:
    kept = session.get(Kept, (shelf, name))
    return json.loads(kept.content) if kept else None


def fetch_all(session: Session, shelf: str) -> dict[str, Any]:
    rows = session.exec(select(Kept).where(Kept.shelf == shelf).order_by(Kept.name))
    return {kept.name: json.loads(kept.content) for kept in rows}


def keep(session: Session, shelf: str, name: str, content: object) -> None:
    session.merge(Kept(shelf=shelf, name=name, content=json.dumps(content)))


def drop(session: Session, shelf: str, name: str) -> None:
    session.exec(delete(Kept).where(col(Kept.shelf) == shelf, col(Kept.name) == name))
