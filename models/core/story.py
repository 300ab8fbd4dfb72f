"""What a mode tells the log, the history and the review about a game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Line:
    """One entry of the log, in words."""

    text: str
    detail: str = ""
    """Its consequences, spelled out."""
    kind: str = "other"
    """A word to filter the log by: "damage", "turn", "correction"."""
    seats: tuple[int, ...] = ()
    """Whom it concerns, the one who acted first."""
    key_moment: bool = False
    announcements: tuple[str, ...] = ()
    """Shown once on every phone, as it happens."""
    warnings: tuple[str, ...] = ()
    """Shown to whoever sent the action."""
    amends: bool = False
    """It replaces the last key moment of its kind."""

    @property
    def sentence(self) -> str:
        stop = "" if self.text.endswith((".", "!", "?", "”")) else "."
        return f"{self.text}{stop} {self.detail}" if self.detail else self.text


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    role: str = ""
    """The leader or character played."""
    team: str | None = None
    score: int | None = None
    rank: int | None = None
    """Where the mode ranks more finely than winners and the rest."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One point of one line on a chart. A mode's first chart says who leads."""

    chart: str
    series: str
    value: int
    seat: int
    """The seat whose colour the line takes; for a team, its first."""


@dataclass(frozen=True, slots=True)
class Tally:
    seat: int
    what: Literal["dealt", "taken", "healed", "kills"]
    amount: int
