"""Warhammer Underworlds leaders and upgrades."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.highlander.setup import Upgrade
from models.rosters.listing import rows


@dataclass(frozen=True, slots=True)
class Leader:
    name: str
    warband: str
    health: int
    bounty: int
    disputed: bool
    """Fan sources differ on its numbers."""


@cache
def leaders(folder: Path) -> tuple[Leader, ...]:
    listed = (
        Leader(row["leader"], row["warband"], int(row["health"]), int(row["bounty"]), bool(row["disputed"]))
        for row in rows(folder / "leaders.csv")
    )
    return tuple(sorted(listed, key=lambda leader: leader.name))


@cache
def upgrades(folder: Path) -> tuple[Upgrade, ...]:
    """Each name once, though several decks hold the same card."""
    by_name = {
        row["name"]: Upgrade(name=row["name"], glory=int(row["glory"]), health=int(row["health"] or 0))
        for row in rows(folder / "upgrades.csv")
    }
    return tuple(by_name[name] for name in sorted(by_name))
