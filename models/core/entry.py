"""One accepted action and what it caused: the unit of the log."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from models.core.events import Event

FORMAT_VERSION = 1
"""Of set-ups, entries and game files. It goes up with any change to a stored shape or to what a rule decides."""


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    at: datetime
    by: str
    action: dict[str, Any]
    events: tuple[Event, ...]
    action_id: str | None = None
    seed: int | None = None
    version: int = FORMAT_VERSION


def now() -> datetime:
    """To the millisecond, as it is stored."""
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
