"""Strikes on towers and the Nexus."""

from models.core import Event, Malformed, Refusal
from models.league import events as e
from models.league.names import capital
from models.league.state import LeagueState, Side, Team, enemy_of, side_of
from models.league.structures import Structure, defence, shield, structure_name


def health_of(state: LeagueState, side: Side, structure: Structure) -> int:
    structures = state.team(side).structures
    if structure not in structures:
        raise Malformed(f"This game has no {structure_name(structure)}.")
    return structures[structure]


def strike_damage(boost: int, attackers: Team, target: Structure) -> int:
    return max(0, boost + attackers.modifiers.boost - defence(target))


def strike_refusal(defenders: Team, target: Structure) -> Refusal | None:
    if not defenders.structures[target]:
        return Refusal(f"{capital(structure_name(target))} is already destroyed.", "destroyed")
    tower = shield(defenders.structures, target)
    if tower is None:
        return None
    rule = " The Nexus opens when all three towers of a lane are down." if target == "nexus" else ""
    return Refusal(f"{capital(structure_name(tower))} still stands.{rule}", "shielded")


def strike(state: LeagueState, seat: int, target: Structure, boost: int) -> list[Event]:
    attackers, defenders = side_of(seat), enemy_of(side_of(seat))
    health = health_of(state, defenders, target)
    if refusal := strike_refusal(state.team(defenders), target):
        raise refusal
    amount = min(health, strike_damage(boost, state.team(attackers), target))
    return [e.StructureStruck(player=seat, structure=target, amount=amount)]
