import sqlite3
from contextlib import closing

import pytest
from sqlmodel import SQLModel

import models.storage.schema  # noqa: F401  (it fills SQLModel's metadata)
from models.storage.migrations import MIGRATIONS, migrate, stored_version

NEXT = len(MIGRATIONS) + 1


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "games.sqlite3"
    migrate(file)
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("INSERT INTO settings VALUES ('kept', 'yes')")
    return file


def rows(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def test_the_migrations_make_the_tables_that_the_code_expects(file):
    for name, table in SQLModel.metadata.tables.items():
        assert {row[1] for row in rows(file, f"PRAGMA table_info({name})")} == set(table.columns.keys())


def test_a_migration_first_takes_a_backup(file):
    migrate(file, [*MIGRATIONS, "DELETE FROM settings"])
    backup = file.with_name(f"games.before-format-{NEXT}.sqlite3")
    assert (stored_version(file), rows(file, "SELECT value FROM settings")) == (NEXT, [])
    assert (stored_version(backup), rows(backup, "SELECT value FROM settings")) == (NEXT - 1, [("yes",)])


def test_a_migration_that_fails_changes_nothing(file):
    with pytest.raises(sqlite3.Error):
        migrate(file, [*MIGRATIONS, "DELETE FROM settings; NONSENSE"])
    assert (stored_version(file), rows(file, "SELECT value FROM settings")) == (NEXT - 1, [("yes",)])
