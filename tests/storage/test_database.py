import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import models
from companion.storage import settings
from companion.storage.database import Database, StorageFault


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_make_the_tables_that_the_models_describe(database):
    def differences(session):
        return compare_metadata(MigrationContext.configure(session.connection()), models.Game.metadata)

    assert database.read_now(differences) == []
    assert sql(database.path, "SELECT * FROM alembic_version") == [(models.REVISION,)]


def test_every_commit_waits_for_the_disk(database):
    def pragmas(session):
        ask = session.connection().exec_driver_sql
        return [ask(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous", "fullfsync")]

    assert database.write_now(pragmas) == ["wal", 2, 1]


def newer(path):
    Database(path).close()
    sql(path, "UPDATE alembic_version SET version_num = '9999'")


def cut_short(path):
    Database(path).close()
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 99), "not a database"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "another program"),
        (newer, "newer Companion"),
        (cut_short, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_is(tmp_path, make, cause):
    make(path := tmp_path / "games.db")
    before = path.read_bytes()
    with pytest.raises(StorageFault, match=cause):
        Database(path)
    assert path.read_bytes() == before


def test_a_json_column_stores_plain_json_and_saves_a_value_that_only_seems_equal(database):
    for content, stored in (
        ({"a": 1, "é": None}, '{"a": 1, "\\u00e9": null}'),
        (None, "null"),
        (1, "1"),
        (True, "true"),
    ):
        database.write_now(settings.keep, "test", "name", content)
        assert sql(database.path, "SELECT content FROM kept WHERE name = 'name'") == [(stored,)]
        assert database.read_now(settings.fetch, "test", "name") == content
