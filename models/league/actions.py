"""What a League table can ask for."""

from typing import Annotated, ClassVar

from pydantic import Field

from models.core import Action, Amount, Count, Flag, Index, Signed
from models.league.setup import Dragon
from models.league.state import MOST_BONUSES, Bonus, Lair, Side
from models.league.structures import Structure, Tower

AROUND_MONSTERS = ("turn", "counter_attack")


class LeagueAction(Action):
    phases: ClassVar[tuple[str, ...]] = ("turn", "counter_attack", "bonus")


class Harm(LeagueAction):
    fighter: Index
    to: Index | None = None
    """The living allied hero that takes the damage, if this fighter has fallen."""


class EndTurn(LeagueAction):
    type, moves_play, phases = "end_turn", True, ("turn",)


class Adjust(LeagueAction):
    type = "adjust"
    fighter: Index
    amount: Signed


class AdjustPack(LeagueAction):
    """Takes one of several like sidekicks off the board, or returns one, so that two taps never pick the same."""

    type = "adjust_pack"
    fighter: Index
    returns: Flag = False


class Damage(Harm):
    type = "damage"
    amount: Amount


class Combat(Harm):
    type = "combat"
    attack: Count
    defence: Count | None = None
    tower: Tower | None = None


class EnterTower(Harm):
    type = "enter_tower"
    structure: Tower


class Heal(LeagueAction):
    type = "heal"
    fighter: Index
    amount: Amount


class Exhaust(LeagueAction):
    type = "exhaust"
    player: Index
    to: Index | None = None


class Reshuffle(LeagueAction):
    type = "reshuffle"
    player: Index
    cards: Count


class Concede(LeagueAction):
    type = "concede"
    player: Index


class Strike(LeagueAction):
    type, phases = "strike", ("turn",)
    structure: Structure
    boost: Count
    player: Index | None = None


class AttackMonster(LeagueAction):
    type, phases = "attack_monster", AROUND_MONSTERS
    monster: Lair
    damage: Count
    cards: Count = 1
    player: Index | None = None
    effect: Flag = False


class CounterAttack(Harm):
    type, moves_play, phases = "counter_attack", True, ("counter_attack",)
    monster: Lair
    damage: Count
    cards: Count = 0


class Retreat(LeagueAction):
    type, phases = "retreat", AROUND_MONSTERS
    monster: Lair


class DiscardBonus(LeagueAction):
    type, moves_play, phases = "discard_bonus", True, ("bonus",)
    bonus: Bonus


class Correction(LeagueAction):
    pass


class SetHealth(Correction):
    type = "set_health"
    fighter: Index
    health: Count
    max_health: Amount | None = None


class SetStructure(Correction):
    type = "set_structure"
    team: Side
    structure: Structure
    health: Count


class SetMonster(Correction):
    """Whatever is left out stays as it is."""

    type = "set_monster"
    monster: Lair
    present: Flag = True
    kind: Dragon | None = None
    health: Amount | None = None
    pile: tuple[Count, ...] | None = None
    second: Flag | None = None
    """Whether this is the second Baron, after which no other comes."""


class SetBonuses(Correction):
    type = "set_bonuses"
    team: Side
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=MOST_BONUSES)]


class SetReshuffles(Correction):
    type = "set_reshuffles"
    player: Index
    reshuffles: Count
    removed: Count


class SetTurn(Correction):
    type, moves_play = "set_turn", True
    player: Index


class SetRound(Correction):
    type = "set_round"
    round: Amount
