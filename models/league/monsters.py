"""Dragons and Baron: attacks, counter-attacks, piles, bonuses and respawns."""

from models.core import Dice, Event, Refusal
from models.core.parsing import pick
from models.core.state import swapped
from models.league import actions as a
from models.league import events as e
from models.league.fighting import harm
from models.league.names import capital, monster_name
from models.league.setup import DRAGONS, Dragon
from models.league.state import Bonus, Lair, LeagueState, Monster, enemy_of, side_of

DRAGONS_BEFORE_SECOND_BARON = 3


def in_lair(state: LeagueState, lair: Lair) -> Monster:
    monster = state.monster(lair)
    if monster is None:
        raise Refusal(f"{capital(monster_name(lair))} is not in its lair. {waiting(state, lair)}.", "no_monster")
    return monster


def attack(state: LeagueState, seat: int, action: a.AttackMonster) -> list[Event]:
    lair, monster = action.monster, in_lair(state, action.monster)
    amount = min(action.damage, monster.health)
    hit = e.MonsterHit(monster=lair, player=seat, amount=amount, cards=action.cards, effect=action.effect)
    if amount == monster.health:
        return [hit, *_slay(state, monster, hit)]
    provokes = state.phase == "turn" and seat == state.active and not action.effect
    return [hit, e.MonsterProvoked(monster=lair)] if provokes and lair not in state.owed else [hit]


def counter_attack(state: LeagueState, action: a.CounterAttack) -> list[Event]:
    pick(state.fighters, action.fighter, "fighter")
    if action.monster not in state.owed:
        raise Refusal(f"{capital(monster_name(action.monster))} has no strike to make.", "not_owed")
    struck = e.MonsterStruckBack(monster=action.monster, fighter=action.fighter, cards=action.cards)
    return [struck, *harm(state, action, action.damage)]


def retreat(state: LeagueState, lair: Lair) -> list[Event]:
    pile = in_lair(state, lair).pile
    return [e.MonsterRetreated(monster=lair), e.PileSettled(shuffle=(0,) * len(pile), discard=pile)]


def discard_bonus(state: LeagueState, bonus: Bonus) -> list[Event]:
    side = state.overloaded
    assert side
    if bonus not in state.team(side).bonuses:
        raise Refusal(f"{side.title()} does not hold the {bonus.title()} bonus.", "not_held")
    return [e.BonusDiscarded(team=side, bonus=bonus)]


def dragons_to_come(state: LeagueState) -> list[Dragon]:
    return [kind for kind in state.dragon_order or DRAGONS if kind not in state.dragons_seen]


def is_due(state: LeagueState, lair: Lair) -> bool:
    """Whether a monster comes to this lair when the next round starts."""
    if lair == "dragon":
        return state.dragon is None and bool(dragons_to_come(state))
    dragons = len(state.dragons_seen) + is_due(state, "dragon")
    return state.baron is None and not state.second_baron_seen and dragons >= DRAGONS_BEFORE_SECOND_BARON


def waiting(state: LeagueState, lair: Lair) -> str:
    """When an empty lair is filled again."""
    if is_due(state, lair):
        return f"Back in round {state.round + 1}"
    return "With the third dragon" if lair == "baron" and not state.second_baron_seen else "No more to come"


def respawns(state: LeagueState, dice: Dice) -> list[Event]:
    events: list[Event] = []
    if is_due(state, "dragon"):
        left = dragons_to_come(state)
        events.append(e.MonsterAppeared(kind=left[0] if state.dragon_order else dice.choose(left)))
    if is_due(state, "baron"):
        events.append(e.MonsterAppeared(kind="baron"))
    return events


def _slay(state: LeagueState, monster: Monster, hit: e.MonsterHit) -> list[Event]:
    side = side_of(hit.player)
    pile = swapped(monster.pile, hit.player, monster.pile[hit.player] + hit.cards)
    shuffle = tuple(
        cards if state.pile_return == "owners" or side_of(seat) == side else 0 for seat, cards in enumerate(pile)
    )
    ours, theirs = (sum(monster.wounds[seat] for seat in state.seats_of(team)) for team in (side, enemy_of(side)))
    events: list[Event] = [
        e.MonsterSlain(monster=hit.monster, stolen=theirs > ours + hit.amount),
        e.PileSettled(shuffle=shuffle, discard=tuple(cards - kept for cards, kept in zip(pile, shuffle, strict=True))),
    ]
    if monster.kind not in state.team(side).bonuses:
        events.append(e.BonusGained(team=side, bonus=monster.kind))
    return events
