"""Sending damage, and asking the table who takes it when its target has fallen."""

from typing import Any

from companion.tables.question import Answer
from companion.ui.league.look import LeagueSitting
from models.core import Refusal


async def harm(sitting: LeagueSitting, type: str, **fields: Any) -> None:
    action = {"type": type, **fields}
    try:
        await sitting.send(action)
    except Refusal as refusal:
        if refusal.code != "choose_ally":
            raise
        sitting.ask("Which ally is nearest?", "A fallen hero’s damage goes to a living one.", _allies(sitting, action))
    sitting.phone.close_sheets()


def _allies(sitting: LeagueSitting, action: dict[str, Any]) -> list[Answer]:
    state = sitting.state
    hit = action["fighter"] if "fighter" in action else state.fighters_of(action["player"])[0]
    heroes = {index: state.fighters[index] for index in state.living_heroes(state.fighters[hit].side)}
    return [
        Answer(hero.label, action | {"to": index}, f"{state.players[hero.player].name}’s hero", hero.player)
        for index, hero in heroes.items()
    ]
