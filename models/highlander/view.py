"""A Highlander state as the HTTP API shows it."""

from dataclasses import asdict
from typing import Any

from models.highlander import guide
from models.highlander.state import HighlanderState, Player, Quickening


def view(state: HighlanderState) -> dict[str, Any]:
    step = guide.next_step(state)
    return {
        "format": state.format,
        "underdog": state.underdog,
        "ability": state.ability,
        "guide": step and asdict(step),
        "roll_off": {
            "winner": state.roll_off.winner,
            "tied": list(state.roll_off.tied),
            "dice": {str(seat): list(faces) for seat, faces in state.roll_off.dice},
        },
        "quickening": state.quickening and _quickening(state.quickening),
        "fallen": list(state.fallen),
        "players": [_player(player) for player in state.players],
    }


def _quickening(quickening: Quickening) -> dict[str, Any]:
    return {
        "slayer": quickening.slayer,
        "fallen": quickening.fallen,
        "upgrades": [upgrade.model_dump() for upgrade in quickening.upgrades],
        "shouted": quickening.shouted,
    }


def _player(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "leader": player.leader,
        "alive": player.alive,
        "health": player.health,
        "max_health": player.max_health,
        "bounty": player.bounty,
        "glory": player.glory,
        "turns_left": player.turns_left,
        "inspired": player.inspired,
        "territory": player.territory,
        "tokens": sorted(player.tokens),
        "upgrades": [{**held.upgrade.model_dump(), "free": held.free} for held in player.equipped],
    }
