"""The results of finished games, for records."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sqlalchemy import select
from sqlmodel import col

from models.review.records import Finished, Played
from models.storage.database import Database
from models.storage.schema import GameRow, SeatRow

_GAMES_A_BATCH = 200


def finished_games(database: Database, among: Sequence[str] | None = None) -> Iterator[list[Finished]]:
    """In batches of a few milliseconds, between which the other tables may have their turn."""
    games = select(col(GameRow.id)).order_by(col(GameRow.id)).limit(_GAMES_A_BATCH)
    if among is not None:
        games = games.where(col(GameRow.id).in_(among))
    about = [getattr(GameRow, name) for name in ("id", "mode", "started_at", "ended_at")]
    seats = select(*about, *(getattr(SeatRow, name) for name in Played._fields))
    # Only the seats of a game that was played to a result have an outcome.
    seats = seats.join(SeatRow, col(SeatRow.game_id) == GameRow.id).where(col(SeatRow.outcome).is_not(None))
    seats = seats.order_by(col(GameRow.id), col(SeatRow.seat))
    after = ""
    while True:
        with database.transaction() as connection:
            ids = connection.scalars(games.where(col(GameRow.id) > after)).all()
            rows = connection.execute(seats.where(col(GameRow.id).in_(ids))).all()
        if not ids:
            return
        after = ids[-1]
        yield [
            Finished(mode, started_at, ended_at, [Played(*row[len(about) :]) for row in group])
            for (_, mode, started_at, ended_at), group in groupby(rows, lambda row: row[: len(about)])
        ]
