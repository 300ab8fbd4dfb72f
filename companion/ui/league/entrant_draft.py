"""One seat of a set-up being filled in. Its values live in a plain dict, as typed."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.ui.widgets.fields import name_fault, number_fault, whole_number
from models.core import Malformed
from models.core.parsing import parse
from models.league.setup import MOST_FIGHTERS, Recruit, fighters_fault

Typed = dict[str, Any]


def blank_entrant() -> Typed:
    return {"name": "", "character": "", "fighters": [], "own": False, "editing": False, "warnings": []}


def typed_fighter(fighter: Recruit) -> Typed:
    numbers = {"health": fighter.health, "count": fighter.count, "returns_with": fighter.returns_with or ""}
    return fighter.model_dump() | {field: str(value) for field, value in numbers.items()}


def give_character(typed: Typed, name: str, fighters: Iterable[Recruit], **more: Any) -> None:
    fresh = {"name": typed["name"], "character": name, "fighters": [typed_fighter(fighter) for fighter in fighters]}
    typed.update(blank_entrant() | fresh | more)


def fighter_faults(fighter: Typed) -> dict[str, str]:
    second_life = fighter["role"] == "hero" and fighter["returns_with"].strip()
    faults = {
        "name": name_fault(fighter["name"], required=True),
        "health": number_fault(fighter["health"], least=1),
        "count": number_fault(fighter["count"], 1, MOST_FIGHTERS),
        "returns_with": number_fault(second_life, least=1) if second_life else None,
    }
    return {field: fault for field, fault in faults.items() if fault}


def fighters_of(typed: Typed) -> list[dict[str, Any]]:
    """As a set-up wants them."""
    return [
        fighter
        | {"health": whole_number(fighter["health"]), "count": whole_number(fighter["count"])}
        | (
            {"off_board": False, "returns_with": whole_number(fighter["returns_with"])}
            if fighter["role"] == "hero"
            else {"returns_with": None}
        )
        for fighter in typed["fighters"]
    ]


def line_up_fault(typed: Typed) -> str | None:
    """What is wrong with the fighters taken together, once each is right by itself."""
    if not typed["character"] or any(map(fighter_faults, typed["fighters"])):
        return None
    try:
        return fighters_fault(tuple(parse(Recruit, fighter) for fighter in fighters_of(typed)))
    except Malformed as refusal:
        return refusal.message


def entrant_faults(typed: Typed) -> Iterator[str]:
    if fault := name_fault(typed["name"], required=True):
        yield fault
    if not typed["character"]:
        yield "Choose a character."
    for number, fighter in enumerate(typed["fighters"], 1):
        for field, fault in fighter_faults(fighter).items():
            yield f"Check fighter {number}’s {field.replace('returns_with', 'second life')}. {fault}"
    if fault := line_up_fault(typed):
        yield fault
