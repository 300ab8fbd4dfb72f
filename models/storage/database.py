"""The SQLite connection: durable commits, and a sentence for each way that it can fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, create_engine

from models.core.refusals import Unavailable
from models.storage.migrations import migrate

DATABASE_NAME = "companion.sqlite3"
LOCKED = "database_locked"


class Database:
    def __init__(self, file: Path, journal: str = "WAL") -> None:
        """With the journal "MEMORY", the one file is whole after each commit, for a browser to copy and keep."""
        self.file, self._journal = file, journal
        with explained():
            if not file.exists():
                file.touch(mode=0o600)  # it holds every key
            migrate(file)
            self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool, hide_parameters=True)
            self._connection = self._engine.connect()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.file, check_same_thread=False)
        connection.execute(f"PRAGMA journal_mode = {self._journal}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        # Waiting for a lock here would stall every table, so callers wait and try again instead.
        connection.execute("PRAGMA busy_timeout = 0")
        return connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with explained():
            try:
                yield self._connection
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    @contextmanager
    def session(self) -> Iterator[Session]:
        """For reading rows, which stay usable after it closes."""
        with self.transaction() as connection, Session(connection) as session:
            yield session

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        name = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            message = "Another program has locked the saved games, so nothing was changed. Close it and try again."
            raise Unavailable(message, LOCKED) from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
            message = "The disk is full or cannot be written, so nothing was changed. Free some space and try again."
            raise Unavailable(message, "disk_full") from error
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Unavailable("The file of saved games is damaged, or is not a database.", "damaged") from error
        raise Unavailable("That could not be saved or read, so nothing was changed.") from error
