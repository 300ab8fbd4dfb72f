"""Who plays which fighters, and the table's settings."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from models.core import Amount, Dice, Flag, Malformed, Name, Record, Setup

SEAT_COUNTS = (2, 4, 6, 8)
MOST_FIGHTERS = 20

Role = Literal["hero", "sidekick"]
Dragon = Literal["infernal", "ocean", "cloud", "mountain"]
PileReturn = Literal["owners", "winners"]

DRAGONS: tuple[Dragon, ...] = get_args(Dragon)


class Recruit(Record):
    """One fighter of a set-up, or several alike."""

    name: Name
    role: Role
    health: Amount
    count: Amount = 1
    off_board: Flag = False
    returns_with: Amount | None = None
    """The health of a hero's second life, which it takes up once in place of falling."""


class Entrant(Record):
    name: Name
    character: Name
    fighters: tuple[Recruit, ...]


class LeagueSetup(Setup):
    players: tuple[Entrant, ...]
    lanes: Annotated[int, Field(strict=True, ge=1, le=3)] = 3
    dragons: tuple[Dragon, ...] | None = None
    first_dragon: Dragon | None = None
    """Drawn for the table when `dragons` does not fix the order."""
    extreme: Flag = False
    pile_return: PileReturn = "owners"


def fighters_fault(fighters: tuple[Recruit, ...]) -> str | None:
    if not any(fighter.role == "hero" for fighter in fighters):
        return "A seat needs at least one hero."
    if sum(fighter.count for fighter in fighters) > MOST_FIGHTERS:
        return f"A seat can have at most {MOST_FIGHTERS} fighters."
    for fighter in fighters:
        if fighter.role == "hero" and fighter.off_board:
            return f"{fighter.name} is a hero, and only sidekicks start off the board."
        if fighter.role == "sidekick" and fighter.returns_with:
            return f"{fighter.name} is a sidekick, and only heroes have a second life."
    return None


def prepared(setup: LeagueSetup, dice: Dice) -> LeagueSetup:
    if len(setup.players) not in SEAT_COUNTS:
        raise Malformed("League takes 2, 4, 6 or 8 seats.")
    for entrant in setup.players:
        if fault := fighters_fault(entrant.fighters):
            raise Malformed(f"{entrant.name}: {fault}")
    if setup.dragons is None:
        return setup if setup.first_dragon else setup.model_copy(update={"first_dragon": dice.choose(DRAGONS)})
    if sorted(setup.dragons) != sorted(DRAGONS):
        raise Malformed("“dragons” must list infernal, ocean, cloud and mountain once each, in any order.")
    if setup.first_dragon not in (None, setup.dragons[0]):
        raise Malformed("“first_dragon” is not the first of “dragons”.")
    return setup
