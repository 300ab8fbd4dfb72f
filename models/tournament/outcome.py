"""How a match ended, and what that is worth."""

from typing import Literal

from models.core import Record
from models.highlander.setup import Upgrade

WIN, DRAW, LOSS = 3, 1, 0

Source = Literal["organiser", "handed_in", "live"]
Held = tuple[tuple[Upgrade, ...], tuple[Upgrade, ...]]


class Outcome(Record):
    """Each pair is in the order of the match's players."""

    source: Source
    points: tuple[int, int]
    glory: tuple[int, int]
    survived: tuple[bool, bool] = (True, True)
    upgrades: Held | None = None
    """Held at the end. None: whatever they came with."""
    absent: tuple[bool, bool] = (False, False)

    @property
    def forfeited(self) -> bool:
        return any(self.absent)

    @property
    def winner(self) -> int | None:
        """The side, 0 or 1."""
        return self.points.index(WIN) if WIN in self.points else None


def played(source: Source, survived: tuple[bool, bool], glory: tuple[int, int], upgrades: Held | None) -> Outcome:
    """The Blitz rule: a lone survivor wins, or else the most Glory does."""
    first, second = zip(survived, glory, strict=True)
    points = (DRAW, DRAW) if first == second else (WIN, LOSS) if first > second else (LOSS, WIN)
    return Outcome(source=source, points=points, glory=glory, survived=survived, upgrades=upgrades)


def forfeited(absent: tuple[bool, bool], bye_glory: int) -> Outcome:
    points, glory = zip(*((LOSS, 0) if missing else (WIN, bye_glory) for missing in absent), strict=True)
    return Outcome(source="organiser", points=points, glory=glory, absent=absent)
