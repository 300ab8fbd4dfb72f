"""The folder that holds a host's games. One host at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from models.core.refusals import Unavailable
from models.storage.database import DATABASE_NAME, Database


def default_folder() -> Path:
    return user_data_path("tabletop-companion", appauthor=False)


@contextmanager
def sole_use_of(folder: Path) -> Iterator[Database]:
    """The system frees the lock however the process ends, so none is ever left behind."""
    lock = FileLock(folder / "host.lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Unavailable(
            f"Another host is already using {folder}. Stop it, or choose another --data folder."
        ) from None
    except OSError as error:
        raise Unavailable(f"Cannot keep games in {folder}: {error.strerror}. Choose another --data folder.") from None
    try:
        with closing(Database(folder / DATABASE_NAME)) as database:
            yield database
    finally:
        lock.release()
