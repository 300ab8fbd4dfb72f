"""Sending an action that may kill, and asking who did it when the rules cannot tell."""

from typing import Any

from companion.tables.question import Answer
from companion.ui.sitting import Sitting
from models.core import Refusal
from models.highlander.state import HighlanderState

HighlanderSitting = Sitting[HighlanderState]


async def harm(sitting: HighlanderSitting, type: str, player: int, **fields: Any) -> None:
    action = {"type": type, "player": player, **fields}
    try:
        await sitting.send(action)
    except Refusal as refusal:
        if refusal.code != "choose_slayer":
            raise
        sitting.ask(refusal.message, "The slayer gets the Bounty and the Quickening.", slayers(sitting, action, player))


def slayers(sitting: HighlanderSitting, action: dict[str, Any], but: int) -> list[Answer]:
    players = sitting.state.players
    living = [
        Answer(players[seat].name, action | {"by": seat}, players[seat].leader, seat)
        for seat in sitting.state.living
        if seat != but
    ]
    return [*living, Answer("Nobody", action | {"by": "nobody"}, "No Bounty and no Quickening")]
