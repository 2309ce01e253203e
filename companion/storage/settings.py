"""Settings, packs and other small things, kept as JSON by group and name."""

from typing import Any

from sqlmodel import Session, col, delete, select

from models import Setting

# What belongs to this database alone, such as the referee's key. No archive holds it, and a restore leaves it as it is.
LOCAL = "secrets"


def fetch(session: Session, group: str, name: str) -> Any:
    setting = session.get(Setting, (group, name))
    return setting.content if setting else None


def fetch_all(session: Session, group: str) -> dict[str, Any]:
    rows = session.exec(select(Setting).where(Setting.shelf == group).order_by(Setting.name))
    return {setting.name: setting.content for setting in rows}


def groups(session: Session) -> list[str]:
    return sorted(session.exec(select(Setting.shelf).distinct()))


def keep(session: Session, group: str, name: str, content: object) -> None:
    session.merge(Setting(shelf=group, name=name, content=content))


def drop(session: Session, group: str, name: str) -> None:
    session.exec(delete(Setting).where(col(Setting.shelf) == group, col(Setting.name) == name))
