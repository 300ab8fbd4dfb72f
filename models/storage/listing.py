"""Finding games without loading any."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from models.storage.database import Database
from models.storage.schema import GameRow


@dataclass(frozen=True, slots=True)
class Search:
    status: str | None = None
    matches: bool = True
    """Whether games played inside another are listed too."""
    offset: int = 0
    limit: int = 50


def find_games(database: Database, search: Search, among: Sequence[str] | None = None) -> Sequence[GameRow]:
    """Newest first."""
    query = select(GameRow).order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
    if among is not None:
        query = query.where(col(GameRow.id).in_(among))
    if search.status:
        query = query.where(GameRow.status == search.status)
    if not search.matches:
        query = query.where(col(GameRow.parent_id).is_(None))
    with database.session() as session:
        return session.exec(query.offset(search.offset).limit(search.limit)).all()
