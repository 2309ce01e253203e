"""What results are kept under: a game's own name, whatever its case or spacing, or else its rule set's title."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from sqlmodel import Session, col, select

from companion.engine.game import AnyGame
from companion.engine.messages import Text
from companion.engine.model import Json
from companion.engine.names import name_key
from companion.games import GAMES
from models import Game

_RULES, _NAME = "rules:", "name:"


@dataclass(frozen=True)
class Title:
    rule_set: str
    own: str | None = None

    def words(self, mild: bool = False) -> Text:
        return self.own or (GAMES[self.rule_set].about.titled(mild) if self.rule_set in GAMES else self.rule_set)

    @property
    def key(self) -> str:
        return _NAME + name_key(self.own) if self.own else _RULES + self.rule_set

    @property
    def keys(self) -> list[str]:
        """Those of all the games that count under it."""
        return [self.key, *(key for key, title in _namesakes().items() if title == self)]


@cache
def _namesakes() -> dict[str, Title]:
    """A game that its players have named after a rule set counts with that rule set's own games."""
    return {
        Title(rule_set, str(rules.about.titled(mild))).key: Title(rule_set)
        for rule_set, rules in GAMES.items()
        for mild in (True, False)
    }


def as_named(game: AnyGame) -> Title:
    """In the spelling of this one game."""
    return Title(game.about.id, game.own_title)


def columns(game: AnyGame) -> Json:
    """For the game's row."""
    return {"own_title": game.own_title, "title_key": as_named(game).key}


def look_up(session: Session, keys: Iterable[str]) -> dict[str, Title]:
    """A name is spelled as in the first game that has it. A deleted game counts only if there is no other."""
    first = select(Game.rule_set, Game.own_title).order_by(Game.started_at, Game.id).limit(1)

    def title(key: str) -> Title:
        if key.startswith(_RULES):
            return Title(key.removeprefix(_RULES))
        if key in _namesakes():
            return _namesakes()[key]
        named = first.where(Game.title_key == key)
        return Title(*(session.exec(named.where(col(Game.deleted_at).is_(None))).first() or session.exec(named).one()))

    return {key: title(key) for key in dict.fromkeys(keys)}


def own_names(session: Session, deleted: bool = False) -> list[Title]:
    """Those that games have been given, finished or not, in alphabetical order."""
    games = select(Game.title_key).where(
        col(Game.deleted_at).is_not(None) if deleted else col(Game.deleted_at).is_(None)
    )
    # One step through the index for each name, where DISTINCT would visit every game.
    following = games.where(Game.title_key < _RULES).order_by(Game.title_key).limit(1)
    keys = [_NAME]
    while key := session.exec(following.where(Game.title_key > keys[-1])).first():
        keys.append(key)
    return [title for title in look_up(session, keys[1:]).values() if title.own]
