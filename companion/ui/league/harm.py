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
        _ask_for_ally(sitting, action)
    sitting.phone.close_sheets()


def _ask_for_ally(sitting: LeagueSitting, action: dict[str, Any]) -> None:
    state = sitting.state
    hit = action["fighter"] if "fighter" in action else state.fighters_of(action["player"])[0]
    heroes = {index: state.fighters[index] for index in state.living_heroes(state.fighters[hit].side)}
    answers = [
        Answer(
            hero.label,
            action | {"to": index},
            f"{hero.health} health · {state.players[hero.player].name}’s hero",
            hero.player,
        )
        for index, hero in heroes.items()
    ]
    amount = action.get("amount") or action.get("damage") or "the"
    sitting.ask(
        "Which ally is nearest?",
        f"{state.fighters[hit].label} has fallen, so that hero takes {amount} damage.",
        answers,
    )
