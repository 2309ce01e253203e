"""The roster, the journal, the settings and the running totals."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "game",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("rule_set", sa.String(), nullable=False),
        sa.Column("options", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("head", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.String(), nullable=False),
        sa.Column("played_at", sa.String(), nullable=False),
        sa.Column("opened_at", sa.String(), nullable=True),
        sa.Column("followed_by", sa.String(), nullable=True),
        sa.Column("deleted_at", sa.String(), nullable=True),
        sa.Column("serials", sa.String(), nullable=False),
        sa.Column("notices", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("code"),
    )
    op.create_index("ix_game_opened_at", "game", ["opened_at"])
    op.create_index("ix_game_played_at", "game", ["played_at"])
    op.create_index("ix_game_status_played_at", "game", ["status", "played_at"])
    op.create_index("ix_game_rule_set_played_at", "game", ["rule_set", "played_at"])
    op.create_index("ix_game_status_rule_set_played_at", "game", ["status", "rule_set", "played_at"])
    op.create_index("ix_game_started_at", "game", ["started_at", "id"])
    op.create_index("ix_game_rule_set_started_at", "game", ["rule_set", "started_at", "id"])
    op.create_index("ix_game_deleted", "game", ["started_at", "id"], sqlite_where=sa.text("deleted_at IS NOT NULL"))
    op.create_table(
        "kept",
        sa.Column("shelf", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("content", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("shelf", "name"),
    )
    op.create_table(
        "person",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("colour", sa.Integer(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("added_at", sa.String(), nullable=False),
        sa.Column("played_at", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key"),
    )
    op.create_table(
        "receipt",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "actor", "key"),
    )
    op.create_table(
        "result",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("rule_set", sa.String(), nullable=False),
        sa.Column("finished_at", sa.String(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("kills", sa.Integer(), nullable=False),
        sa.Column("deaths", sa.Integer(), nullable=False),
        sa.Column("victims", sa.String(), nullable=False),
        sa.Column("flips", sa.Integer(), nullable=False),
        sa.Column("flips_won", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["person_id"],
            ["person.id"],
        ),
        sa.PrimaryKeyConstraint("game_id", "player"),
    )
    op.create_index("ix_result_finished_at", "result", ["finished_at"])
    op.create_index("ix_result_in_order", "result", ["person_id", "finished_at", "game_id"])
    op.create_index("ix_result_streak", "result", ["person_id", "streak"])
    op.create_table(
        "seat",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("claimed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["person_id"],
            ["person.id"],
        ),
        sa.PrimaryKeyConstraint("game_id", "player"),
    )
    op.create_index("ix_seat_person_id", "seat", ["person_id"])
    op.create_index("ix_seat_token", "seat", ["token"])
    op.create_table(
        "seed",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("labels", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "number"),
    )
    op.create_table(
        "step",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("parent", sa.Integer(), nullable=True),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("at", sa.String(), nullable=False),
        sa.Column("move", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=True),
        sa.Column("noun", sa.String(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("answered", sa.String(), nullable=False),
        sa.Column("events", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "number"),
    )
    op.create_index("ix_step_parent", "step", ["game_id", "parent", "number"])
    op.create_table(
        "alias",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("person_id", sa.String(), sa.ForeignKey("person.id"), nullable=False),
    )
    op.create_index("ix_alias_person_id", "alias", ["person_id"])
    op.create_table(
        "commitment",
        sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("hash", sa.String(), nullable=False),
    )
    _running_totals()
    _sittings()


_SUMS = {
    "games": "1",
    "starts": "({row}.player = 'p1')",
    "wins": "{row}.won",
    "kills": "{row}.kills",
    "deaths": "{row}.deaths",
    "flips": "{row}.flips",
    "flips_won": "{row}.flips_won",
}


def _running_totals() -> None:
    op.create_table(
        "total",
        sa.Column("person_id", sa.String(), sa.ForeignKey("person.id"), primary_key=True),
        sa.Column("rule_set", sa.String(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _SUMS),
    )
    op.create_table(
        "feud",
        sa.Column("killer_id", sa.String(), sa.ForeignKey("person.id"), primary_key=True),
        sa.Column("victim_id", sa.String(), sa.ForeignKey("person.id"), primary_key=True),
        sa.Column("kills", sa.Integer(), nullable=False),
    )
    op.execute(f"CREATE TRIGGER result_counted AFTER INSERT ON result BEGIN {_count('NEW', 1)} END")
    op.execute(f"CREATE TRIGGER result_uncounted AFTER DELETE ON result BEGIN {_count('OLD', -1)} END")


def _count(row: str, sign: int) -> str:
    """Statements that add one result to the totals, the feuds and the streaks, or take it off."""
    theirs, place = f"person_id = {row}.person_id", f"({row}.finished_at, {row}.game_id)"
    streak_before = f"""coalesce((
        SELECT streak FROM result WHERE {theirs} AND (finished_at, game_id) < {place}
        ORDER BY finished_at DESC, game_id DESC LIMIT 1), 0)"""
    later = f"{theirs} AND (finished_at, game_id) > {place}"
    next_loss = f"FROM result WHERE {later} AND NOT won ORDER BY finished_at, game_id LIMIT 1"
    # A result may land in the past, by an import. The wins that follow it are one longer for a win, and cut off by a
    # loss. "~" sorts after every time.
    return f"""
        INSERT INTO total (person_id, rule_set, {", ".join(_SUMS)})
        VALUES ({row}.person_id, {row}.rule_set, {", ".join(f"{sign} * {it.format(row=row)}" for it in _SUMS.values())})
        ON CONFLICT (person_id, rule_set)
        DO UPDATE SET {", ".join(f"{name} = {name} + excluded.{name}" for name in _SUMS)};
        DELETE FROM total WHERE {theirs} AND games = 0;

        INSERT INTO feud (killer_id, victim_id, kills)
        SELECT {row}.person_id, seat.person_id, {sign} * victim.value
        FROM json_each({row}.victims) AS victim CROSS JOIN seat
        WHERE seat.game_id = {row}.game_id AND seat.player = victim.key AND seat.player != {row}.player
        ON CONFLICT (killer_id, victim_id) DO UPDATE SET kills = kills + excluded.kills;
        DELETE FROM feud WHERE killer_id = {row}.person_id AND kills = 0;

        UPDATE result SET streak = {row}.won * ({streak_before} + 1)
        WHERE game_id = {row}.game_id AND player = {row}.player;
        UPDATE result SET streak = streak + {sign} * (CASE WHEN {row}.won THEN 1 ELSE -{streak_before} END)
        WHERE {later} AND (finished_at, game_id) < (
            coalesce((SELECT finished_at {next_loss}), '~'), coalesce((SELECT game_id {next_loss}), ''));
    """


def _sittings() -> None:
    op.create_table(
        "sitting",
        sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("person_id", "rule_set", "started_at")),
    )
    op.create_index("ix_sitting_started_at", "sitting", ["person_id", "started_at", "game_id"])
    op.create_index("ix_sitting_rule_set", "sitting", ["person_id", "rule_set", "started_at", "game_id"])
    sit = """
        INSERT INTO sitting (game_id, player, person_id, rule_set, started_at)
        SELECT id, NEW.player, NEW.person_id, rule_set, started_at FROM game WHERE id = NEW.game_id;
    """
    rise = "DELETE FROM sitting WHERE game_id = OLD.game_id AND player = OLD.player;"
    op.execute(f"CREATE TRIGGER seat_taken AFTER INSERT ON seat BEGIN {sit} END")
    op.execute(f"CREATE TRIGGER seat_passed_on AFTER UPDATE OF person_id ON seat BEGIN {rise} {sit} END")
    op.execute(f"CREATE TRIGGER seat_removed AFTER DELETE ON seat BEGIN {rise} END")
