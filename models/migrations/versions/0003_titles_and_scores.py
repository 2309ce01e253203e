"""Each game's own name, each player's score and rank, and running totals by title.

Games that are already stored get theirs from the state that stands. What that takes of the rules is written out
here as it was at this revision, so that changing them later cannot change what this does.
"""

import json
import unicodedata
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_SUMS = {
    "games": "1",
    "starts": "({row}.player = 'p1')",
    "wins": "{row}.won",
    "kills": "{row}.kills",
    "deaths": "{row}.deaths",
    "draws": "({row}.ending = 'draw')",
    "shared_losses": "({row}.ending = 'lost')",
    "ranks": "coalesce({row}.rank, 0)",
    "scored": "({row}.score IS NOT NULL)",
    "scores": "coalesce({row}.score, 0)",
    "lowest_wins": "({row}.score IS NOT NULL AND {row}.lowest_wins)",
}
_PILE_GAMES = ("assassins-greed", "blind-bastard")
_MUNCHKINS = ("munchkin", "munchkin-cthulhu")


def upgrade() -> None:
    # Alembic's own way would copy each table, and dropping the old one would delete what refers to it.
    for table, column in (
        ("game", "own_title VARCHAR"),
        ("game", "title_key VARCHAR NOT NULL DEFAULT ''"),
        ("result", "title_key VARCHAR NOT NULL DEFAULT ''"),
        ("result", "ending VARCHAR NOT NULL DEFAULT 'won'"),
        ("result", "rank INTEGER"),
        ("result", "score INTEGER"),
        ("result", "lowest_wins BOOLEAN NOT NULL DEFAULT 0"),
    ):
        op.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    _name_games()
    _place_players()
    op.drop_index("ix_game_rule_set_started_at")
    op.create_index("ix_game_title_started_at", "game", ["title_key", "started_at", "id"])
    op.create_index("ix_result_score", "result", ["person_id", "title_key", "score"])
    _sittings()
    _running_totals()


def _name_key(name: str) -> str:
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()).split())


def _name_games() -> None:
    run = op.get_bind().exec_driver_sql
    run("UPDATE game SET title_key = 'rules:' || rule_set")
    for game_id, options in run("SELECT id, options FROM game WHERE rule_set = 'open-table'").all():
        if name := " ".join((json.loads(options).get("name") or "").split()):
            run("UPDATE game SET own_title = ?, title_key = ? WHERE id = ?", (name, f"name:{_name_key(name)}", game_id))
    run("UPDATE result SET title_key = (SELECT title_key FROM game WHERE id = game_id)")


def _place_players() -> None:
    run = op.get_bind().exec_driver_sql
    standing = """
        SELECT id, rule_set, state FROM game JOIN step ON game_id = id AND number = head
        WHERE status = 'finished' AND deleted_at IS NULL
    """
    rows = [
        (rank, score, game_id, player)
        for game_id, rule_set, state in run(standing)
        for player, rank, score in _placings(rule_set, json.loads(state))
    ]
    if rows:
        run("UPDATE result SET rank = ?, score = ? WHERE game_id = ? AND player = ?", rows)


def _placings(rule_set: str, state: dict[str, Any]) -> list[tuple[str, int, int | None]]:
    """Winners come first, then those whom their score places, and then whoever is known to have lasted longer."""

    def score(seated: dict[str, Any]) -> Any:
        if rule_set == "open-table":
            counters = state["options"].get("counters", [{"name": "Score"}])
            return seated.get("counters", {}).get(counters[0]["name"]) if counters else None
        if rule_set in _MUNCHKINS:
            return seated.get("level", 1)
        return seated.get("pile", 0) if rule_set in _PILE_GAMES else None

    def place(player: str, seated: dict[str, Any]) -> tuple[int, int]:
        if player in state["outcome"]["winners"]:
            return 2, 0
        if seated.get("left" if rule_set in _PILE_GAMES else "out"):
            # At the open table, all who are out share the last rank.
            return 0, 0 if rule_set == "open-table" else seated.get("went_out", 0)
        return 1, score(seated) or 0

    places = {player: place(player, seated) for player, seated in state["players"].items()}
    return [
        (player, 1 + sum(other > places[player] for other in places.values()), score(seated))
        for player, seated in state["players"].items()
    ]


def _sittings() -> None:
    """They are made afresh, with a title in the place of the rule set."""
    for trigger in ("seat_taken", "seat_passed_on", "seat_removed"):
        op.execute(f"DROP TRIGGER {trigger}")
    op.drop_table("sitting")
    op.create_table(
        "sitting",
        sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("person_id", "title_key", "started_at")),
    )
    add = "INSERT INTO sitting (game_id, player, person_id, title_key, started_at)"
    op.execute(f"{add} SELECT id, player, person_id, title_key, started_at FROM seat JOIN game ON id = game_id")
    op.create_index("ix_sitting_started_at", "sitting", ["person_id", "started_at", "game_id"])
    op.create_index("ix_sitting_title", "sitting", ["person_id", "title_key", "started_at", "game_id"])
    sit = f"{add} SELECT id, NEW.player, NEW.person_id, title_key, started_at FROM game WHERE id = NEW.game_id;"
    rise = "DELETE FROM sitting WHERE game_id = OLD.game_id AND player = OLD.player;"
    op.execute(f"CREATE TRIGGER seat_taken AFTER INSERT ON seat BEGIN {sit} END")
    op.execute(f"CREATE TRIGGER seat_passed_on AFTER UPDATE OF person_id ON seat BEGIN {rise} {sit} END")
    op.execute(f"CREATE TRIGGER seat_removed AFTER DELETE ON seat BEGIN {rise} END")


def _running_totals() -> None:
    op.create_table(
        "title_total",
        sa.Column("person_id", sa.String(), sa.ForeignKey("person.id"), primary_key=True),
        sa.Column("title_key", sa.String(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _SUMS),
    )
    sums = ", ".join(f"sum({each.format(row='result')})" for each in _SUMS.values())
    op.execute(f"""
        INSERT INTO title_total (person_id, title_key, {", ".join(_SUMS)})
        SELECT person_id, title_key, {sums} FROM result GROUP BY person_id, title_key
    """)
    op.execute(f"CREATE TRIGGER title_counted AFTER INSERT ON result BEGIN {_count('NEW', 1)} END")
    op.execute(f"CREATE TRIGGER title_uncounted AFTER DELETE ON result BEGIN {_count('OLD', -1)} END")


def _count(row: str, sign: int) -> str:
    """Statements that add one result to its title's totals, or take it off."""
    figures = ", ".join(f"{sign} * {each.format(row=row)}" for each in _SUMS.values())
    return f"""
        INSERT INTO title_total (person_id, title_key, {", ".join(_SUMS)})
        VALUES ({row}.person_id, {row}.title_key, {figures})
        ON CONFLICT (person_id, title_key)
        DO UPDATE SET {", ".join(f"{name} = {name} + excluded.{name}" for name in _SUMS)};
        DELETE FROM title_total WHERE person_id = {row}.person_id AND title_key = {row}.title_key AND games = 0;
    """
