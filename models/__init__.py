"""The database's tables. Times are ISO 8601 in UTC, and a `JsonText` column is read and written as Python data."""

import hashlib
import json
from typing import Any

from sqlalchemy import Column, Connection, Dialect, Index, String, TypeDecorator, event, insert, text
from sqlmodel import Field, SQLModel

# The newest migration. A database at this revision opens without loading Alembic.
REVISION = "0003"
# The status of a game that an import is still writing. See companion/storage/exchange/staging.py.
STAGED = "staged"


class JsonText(TypeDecorator[Any]):
    """A value that is stored as JSON in a text column. To change one, assign to it: an edit in place is not saved."""

    impl = String
    cache_ok = True
    should_evaluate_none = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)

    def compare_values(self, x: Any, y: Any) -> bool:
        """Every assignment is saved, since equal values can differ as JSON: `True` and 1, or the order of keys."""
        return False


class Person(SQLModel, table=True):
    id: str = Field(primary_key=True)
    name: str
    name_key: str = Field(unique=True)
    colour: int = 0  # a place in the app's list of player colours
    archived: bool = False
    added_at: str
    played_at: str | None = None


class Alias(SQLModel, table=True):
    """Another id that means this person: from a merge, another database or BG Stats."""

    id: str = Field(primary_key=True)
    person_id: str = Field(foreign_key="person.id", index=True)


class Night(SQLModel, table=True):
    """One evening's games. At most one night is open."""

    id: str = Field(primary_key=True)
    code: str = Field(unique=True)  # never that of a game
    started_at: str = Field(index=True)
    ended_at: str | None = Field(default=None, index=True)
    door_open: bool = True  # whether newcomers can join from their phones


class Guest(SQLModel, table=True):
    night_id: str = Field(foreign_key="night.id", primary_key=True, ondelete="CASCADE")
    person_id: str = Field(foreign_key="person.id", primary_key=True, index=True, ondelete="CASCADE")
    joined_at: str
    is_host: bool = False  # they play from the referee's own screen
    is_new: bool = False  # joining put them on the roster
    token: str | None = Field(default=None, index=True)  # their phone's, which their seats share


class Game(SQLModel, table=True):
    __table_args__ = (
        Index("ix_game_status_played_at", "status", "played_at"),
        Index("ix_game_rule_set_played_at", "rule_set", "played_at"),
        Index("ix_game_status_rule_set_played_at", "status", "rule_set", "played_at"),
        Index("ix_game_started_at", "started_at", "id"),
        Index("ix_game_title_started_at", "title_key", "started_at", "id"),
        Index("ix_game_deleted", "started_at", "id", sqlite_where=text("deleted_at IS NOT NULL")),
    )

    id: str = Field(primary_key=True)
    code: str = Field(unique=True)
    rule_set: str
    own_title: str | None = None  # what its players call it
    title_key: str  # equal for games that count together. See companion/storage/titles.py.
    options: str  # as chosen at set-up, with players as ids, in JSON that the game's own model reads
    status: str  # "live", "finished", "abandoned" or STAGED
    head: int  # the step that stands
    round: int
    started_at: str
    played_at: str = Field(index=True)
    # When the referee last started or resumed it in the app. Phones follow the latest.
    opened_at: str | None = Field(default=None, index=True)
    followed_by: str | None = None  # the code of the game that the group went on to
    deleted_at: str | None = None
    night_id: str | None = Field(default=None, foreign_key="night.id", index=True)
    # How often each prompt has been asked. See companion/tables/prompt_ids.py.
    prompt_ids: dict[str, int] = Field(default={}, sa_column=Column("serials", JsonText, nullable=False, default={}))
    notices: list[dict[str, Any]] = Field(default=[], sa_type=JsonText)  # the latest announcements


class Seat(SQLModel, table=True):
    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    player: str = Field(primary_key=True)  # the id inside the game: "p1"
    person_id: str = Field(foreign_key="person.id", index=True)
    name: str
    token: str = Field(index=True)  # one phone keeps its token from game to game
    claimed: bool = False


class Step(SQLModel, table=True):
    """One move with all that followed from it. Step 0 is the set-up. Undone steps stay."""

    __table_args__ = (Index("ix_step_parent", "game_id", "parent", "number"),)

    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    number: int = Field(primary_key=True)
    parent: int | None = None
    actor: str  # "referee", "timer", or a player's id
    at: str
    move: dict[str, Any] = Field(sa_type=JsonText)
    # What undo calls it: whose it is, and the id of a message.
    owner: str | None = None
    noun: str = ""
    hidden: bool = False  # it is a secret that this move was made
    answered: list[str] = Field(default=[], sa_type=JsonText)  # the slots of the prompts that it closed
    events: list[dict[str, Any]] = Field(sa_type=JsonText)
    version: int
    state: str  # after the move, in JSON that the game's own model reads


class Seed(SQLModel, table=True):
    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    number: int = Field(primary_key=True)
    value: str  # hexadecimal
    # Once it has been shown and replaced, the draws that still come from it.
    labels: list[str] = Field(default=[], sa_type=JsonText)


class Commitment(SQLModel, table=True):
    """A seed's hash as the table was shown it. It is written with the seed, and never again."""

    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    number: int = Field(primary_key=True)
    hash: str


@event.listens_for(Seed, "after_insert")
def _commit_to(_: object, connection: Connection, seed: Seed) -> None:
    digest = hashlib.sha256(bytes.fromhex(seed.value)).hexdigest()
    connection.execute(insert(Commitment).values(game_id=seed.game_id, number=seed.number, hash=digest))


class Result(SQLModel, table=True):
    """How one player did in a finished game that is not deleted. Triggers count rows that come and go, not edits."""

    __table_args__ = (
        Index("ix_result_in_order", "person_id", "finished_at", "game_id"),
        Index("ix_result_streak", "person_id", "streak"),
        Index("ix_result_score", "person_id", "title_key", "score"),
    )

    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    player: str = Field(primary_key=True)
    person_id: str = Field(foreign_key="person.id")
    rule_set: str
    title_key: str
    finished_at: str = Field(index=True)
    ending: str  # the game's: "won", "draw" or "lost"
    won: bool
    rank: int | None
    score: int | None
    lowest_wins: bool
    kills: int
    deaths: int
    victims: dict[str, int] = Field(sa_type=JsonText)  # a count for each player's id
    flips: int
    flips_won: int
    streak: int = 0  # wins in a row up to this game, which a trigger fills in


class Receipt(SQLModel, table=True):
    """An idempotency key that has been used."""

    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    actor: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    digest: str  # of the move that came with it


class Setting(SQLModel, table=True):
    """Something kept under a name: a preference, a pack, a saved set-up."""

    __tablename__ = "kept"

    shelf: str = Field(primary_key=True)  # its group, such as "packs"
    name: str = Field(primary_key=True)
    content: Any = Field(sa_type=JsonText)


# The migrations' triggers keep the rest, so that history and statistics open as fast with thousands of games.


class Total(SQLModel, table=True):
    """One person's results in one rule set, added up."""

    person_id: str = Field(foreign_key="person.id", primary_key=True)
    rule_set: str = Field(primary_key=True)
    games: int
    starts: int  # games in the first seat, so everyone's add up to the games played
    wins: int
    kills: int
    deaths: int
    flips: int
    flips_won: int


class TitleTotal(SQLModel, table=True):
    """One person's results under one title, added up."""

    __tablename__ = "title_total"

    person_id: str = Field(foreign_key="person.id", primary_key=True)
    title_key: str = Field(primary_key=True)
    games: int
    starts: int
    wins: int
    kills: int
    deaths: int
    draws: int
    shared_losses: int
    ranks: int
    scored: int  # games that have a score
    scores: int
    lowest_wins: int  # those of them in which the lowest score won


class Feud(SQLModel, table=True):
    killer_id: str = Field(foreign_key="person.id", primary_key=True)
    victim_id: str = Field(foreign_key="person.id", primary_key=True)
    kills: int


class DatedSeat(SQLModel, table=True):
    """A seat with its game's date, so that one person's games can be paged in order."""

    __tablename__ = "sitting"
    __table_args__ = (
        Index("ix_sitting_started_at", "person_id", "started_at", "game_id"),
        Index("ix_sitting_title", "person_id", "title_key", "started_at", "game_id"),
    )

    game_id: str = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    player: str = Field(primary_key=True)
    person_id: str
    title_key: str
    started_at: str


DERIVED = ("total", "title_total", "feud", "sitting")
