"""Who plays, with which leader and starting upgrades."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from models.core import Amount, Count, Malformed, Name, Record, Setup

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
FULL_BOUNTY = 3

Format = Literal["standard", "blitz"]


class Upgrade(Record):
    # The upgrades of a state carry more fields, and may be sent back as they are.
    model_config = ConfigDict(extra="ignore")

    name: Name
    glory: Count
    health: Count = 0


Upgrades = Annotated[tuple[Upgrade, ...], Field(max_length=999)]


class Contender(Record):
    name: Name
    leader: Name
    health: Amount
    bounty: Count
    upgrades: Upgrades = ()
    carried: Upgrades | None = None


class HighlanderSetup(Setup):
    format: Format = "standard"
    players: tuple[Contender, ...]


def starting_budget(bounty: int) -> int:
    return max(0, FULL_BOUNTY - bounty)


def starting_upgrades_fault(bounty: int, upgrades: Sequence[Upgrade]) -> str | None:
    for upgrade in upgrades:
        if upgrade.glory == 0:
            return f"{upgrade.name} is worth 0 Glory, so it cannot be a starting upgrade."
    worth, budget = sum(upgrade.glory for upgrade in upgrades), starting_budget(bounty)
    if worth > budget:
        return f"The starting upgrades are worth {worth} Glory, but a Bounty of {bounty} allows {budget}."
    return None


def check_contender(contender: Contender) -> None:
    if fault := starting_upgrades_fault(contender.bounty, contender.upgrades):
        raise Malformed(f"{contender.name}: {fault}", "starting_upgrades")


def check_setup(setup: HighlanderSetup) -> None:
    if not FEWEST_PLAYERS <= len(setup.players) <= MOST_PLAYERS:
        raise Malformed(f"Highlander takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    for contender in setup.players:
        check_contender(contender)
