"""Every game with its keys, copied to one file and brought back. Neither way overwrites anything."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from models.core import Malformed, Refusal
from models.core.refusals import Unavailable, Unknown
from models.storage.database import DATABASE_NAME, Database, explained
from models.storage.migrations import MIGRATIONS, copy_database, migrate, read_only, stored_version
from models.storage.schema import EntryRow, GameRow, SeatRow, SettingRow

_SQLITE_HEADER = b"SQLite format 3\0"
_COLUMNS = {
    str(table.__tablename__): ", ".join(f"[{name}]" for name in table.model_fields)
    for table in (GameRow, SeatRow, EntryRow, SettingRow)
}
# A match comes back with its event or not at all: an event that is here may have moved on.
_MISSING = """
    SELECT * FROM backup.games WHERE id NOT IN (SELECT id FROM main.games)
    AND coalesce(parent_id, id) NOT IN (SELECT id FROM main.games) ORDER BY started_at
"""
_AHEAD = """
    SELECT count(*) FROM main.games AS game WHERE (SELECT count(*) FROM backup.entries WHERE game_id = game.id)
    > (SELECT count(*) FROM main.entries WHERE game_id = game.id)
"""


@dataclass(frozen=True, slots=True)
class Restored:
    added: int
    left: int
    """Games that were here already, and stay as they are."""
    ahead: int
    """Those of them of which the backup holds more actions."""
    owner_key_differs: bool


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of games. A host may be writing meanwhile."""
    source = folder / DATABASE_NAME
    with _files_explained(target):
        if not source.is_file():
            raise Unknown(f"There are no saved games in {folder}. Name the host’s folder with --data.")
        try:
            target.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            raise Refusal(f"{target} exists already, and was left as it is. Choose another name.") from None
        try:
            with explained():
                copy_database(source, target)
                with closing(read_only(target)) as copy:
                    return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])
        except BaseException:
            target.unlink()
            raise


@contextmanager
def opened_backup(file: Path) -> Iterator[Path]:
    """A checked copy in today's format. The file itself is only read."""
    with TemporaryDirectory(prefix="companion-restore-") as scratch:
        copy = Path(scratch) / DATABASE_NAME
        with _files_explained(file):
            with file.open("rb") as opened:
                head = opened.read(len(_SQLITE_HEADER))
            if head != _SQLITE_HEADER:
                hint = " To add one game’s file, tap Import in the app." if b"{" in head else ""
                raise Malformed(f"{file} is not a Tabletop Companion backup.{hint}")
            shutil.copyfile(file, copy)
            # A host's own database, copied by hand, keeps its latest taps in a file beside it.
            if (recent := Path(f"{file}-wal")).is_file():
                shutil.copyfile(recent, f"{copy}-wal")
        _check(copy, file)
        yield copy


def restore(backup: Path, database: Database, new_join_code: Callable[[], str]) -> Restored:
    """Add the games of an `opened_backup` that are not here, in one transaction. An owner key that is here stays."""
    with explained(), closing(sqlite3.connect(database.file, isolation_level=None)) as here:
        here.row_factory = sqlite3.Row
        here.execute("ATTACH ? AS backup", [str(backup)])
        here.execute("BEGIN IMMEDIATE")

        def value(query: str, *arguments: object) -> int:
            return int(here.execute(query, arguments).fetchone()[0])

        ahead, games = value(_AHEAD), [dict(row) for row in here.execute(_MISSING)]
        for game in games:
            while value("SELECT count(*) FROM main.games WHERE join_code = ?", game["join_code"]):
                game["join_code"] = new_join_code()
            if value("SELECT count(*) FROM main.games WHERE rematch_of = ?", game["rematch_of"]):
                game["rematch_of"] = None
            marks = ", ".join(f":{name}" for name in GameRow.model_fields)
            here.execute(f"INSERT INTO main.games ({_COLUMNS['games']}) VALUES ({marks})", game)
            for table in ("seats", "entries"):
                here.execute(f"INSERT INTO {_copied(table)} WHERE game_id = ?", [game["id"]])
        here.execute(f"INSERT OR IGNORE INTO {_copied('settings')}")
        differs = value(
            "SELECT count(*) FROM main.settings AS ours JOIN backup.settings AS theirs USING (name)"
            " WHERE name = 'owner_key' AND ours.value != theirs.value"
        )
        left = value("SELECT count(*) FROM backup.games") - len(games)
        here.execute("COMMIT")
    return Restored(len(games), left, ahead, bool(differs))


def _copied(table: str) -> str:
    return f"main.{table} ({_COLUMNS[table]}) SELECT {_COLUMNS[table]} FROM backup.{table}"


def _check(copy: Path, file: Path) -> None:
    foreign = Malformed(f"{file} is a database, but not a Tabletop Companion backup.")
    damaged = Malformed(f"{file} is damaged or cut off, so nothing was restored.")
    try:
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise damaged
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not {"games", "entries"} <= tables or (version := stored_version(copy)) < 1:
            raise foreign
        if version > len(MIGRATIONS):
            raise Malformed(f"{file} is from a newer Tabletop Companion (format {version}). Update the app.")
        migrate(copy)
        with closing(sqlite3.connect(copy)) as database:
            for table, columns in _COLUMNS.items():
                database.execute(f"SELECT {columns} FROM {table} LIMIT 1")
            if database.execute("PRAGMA foreign_key_check").fetchone():
                raise damaged
    except sqlite3.DatabaseError as error:
        raise (foreign if error.sqlite_errorname == "SQLITE_ERROR" else damaged) from None


@contextmanager
def _files_explained(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Cannot use {file}: {error.strerror}.") from None
