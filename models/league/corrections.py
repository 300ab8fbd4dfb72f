"""The cardboard is the truth: any number, monster, bonus, turn or round can be set to what the table shows."""

from models.core import Event, Malformed
from models.core.parsing import pick
from models.league import actions as a
from models.league import events as e
from models.league.monsters import in_lair
from models.league.names import capital, monster_name
from models.league.siege import health_of
from models.league.state import MONSTER_HEALTH, Bonus, LeagueState, unhurt
from models.league.structures import full_health, structure_name


def correct(state: LeagueState, action: a.Correction) -> Event:
    match action:
        case a.SetHealth(fighter=index, health=health):
            fighter = pick(state.fighters, index, "fighter")
            most = action.max_health or fighter.max_health
            _check_at_most(fighter.label, health, most)
            return e.HealthCorrected(fighter=index, health=health, max_health=most)
        case a.SetStructure(team=side, structure=structure, health=health):
            health_of(state, side, structure)
            _check_at_most(f"{side.title()} {structure_name(structure)}", health, full_health(structure))
            return e.StructureCorrected(team=side, structure=structure, health=health)
        case a.SetMonster():
            return _correct_monster(state, action)
        case a.SetBonuses(team=side, bonuses=bonuses):
            if len(set(bonuses)) < len(bonuses):
                raise Malformed("Name each bonus once: none of them stacks.")
            return e.BonusesCorrected(team=side, bonuses=bonuses)
        case a.SetReshuffles(player=seat):
            pick(state.players, seat, "seat")
            return e.ReshufflesCorrected(player=seat, reshuffles=action.reshuffles, removed=action.removed)
        case a.SetTurn(player=seat):
            pick(state.players, seat, "seat")
            return e.TurnCorrected(player=seat)
    assert isinstance(action, a.SetRound)
    return e.RoundCorrected(round=action.round)


def _correct_monster(state: LeagueState, action: a.SetMonster) -> Event:
    lair, seats = action.monster, len(state.players)
    if (action.kind and lair == "baron") or (action.second is not None and lair == "dragon"):
        raise Malformed("Only a dragon has a “kind”, and only Baron a “second”.")
    if not action.present:
        if action.stored().keys() - {"type", "monster", "present"}:
            raise Malformed("A monster that leaves its lair has nothing else to correct.")
        in_lair(state, lair)
        return e.MonsterRemoved(monster=lair)
    monster = state.monster(lair) or unhurt("baron" if lair == "baron" else state.dragons_seen[-1], seats)
    health = action.health or monster.health
    _check_at_most(capital(monster_name(lair)), health, MONSTER_HEALTH[lair])
    if action.pile is not None and len(action.pile) != seats:
        raise Malformed(f"“pile” needs one number for each of the {seats} seats.")
    kind = action.kind or monster.kind
    return e.MonsterCorrected(
        kind=kind,
        health=health,
        pile=action.pile or monster.pile,
        dragons_seen=state.dragons_seen if lair == "baron" else _seen_with(state, kind),
        second_baron_seen=state.second_baron_seen if action.second is None else action.second,
    )


def _seen_with(state: LeagueState, kind: Bonus) -> tuple[Bonus, ...]:
    """A dragon that is swapped out goes back among those still to come."""
    swapped_out = state.dragon and state.dragon.kind
    return (*(seen for seen in state.dragons_seen if seen not in (kind, swapped_out)), kind)


def _check_at_most(name: str, health: int, most: int) -> None:
    if health > most:
        raise Malformed(f"{name} has at most {most} health.")
