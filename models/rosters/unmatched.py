"""Unmatched characters, with the fighters that each brings."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.league.setup import Recruit
from models.rosters.listing import rows


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    box: str
    line_ups: tuple[tuple[Recruit, ...], ...]
    """More than one where there is a choice at set-up, such as Buffy's sidekick."""


@cache
def characters(folder: Path) -> tuple[Character, ...]:
    return tuple(Character(row["name"], row["set"], _line_ups(row)) for row in rows(folder / "heroes.csv"))


def _line_ups(row: dict[str, str]) -> tuple[tuple[Recruit, ...], ...]:
    """In a cell, “A or B” is a choice, made together for hero and sidekick, and “A;B” names two heroes."""
    sidekicks = row["sidekick_name"].split(" or ")
    heroes = (row["hero_names"] or row["name"]).split(" or ")
    return tuple(_line_up(row, heroes[choice % len(heroes)], sidekick) for choice, sidekick in enumerate(sidekicks))


def _line_up(row: dict[str, str], heroes: str, sidekick: str) -> tuple[Recruit, ...]:
    names = heroes.split(";")
    count, returns_with = int(row["hero_count"]) // len(names), int(row["returns_with"] or 0) or None
    fighters = [
        Recruit(name=name, role="hero", health=int(row["health"]), count=count, returns_with=returns_with)
        for name in names
    ]
    if count := int(row["sidekick_count"]):
        health, off_board = int(row["sidekick_health"]), bool(row["sidekick_off_board"])
        fighters.append(Recruit(name=sidekick, role="sidekick", health=health, count=count, off_board=off_board))
    return tuple(fighters)
