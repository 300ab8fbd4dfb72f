"""The cardboard is the truth: any number can be set to what the table shows."""

from models.core import Event, Malformed, Refusal
from models.core.parsing import pick
from models.highlander import actions as a
from models.highlander import events as e
from models.highlander.rounds import living_player
from models.highlander.state import TURNS_A_ROUND, HighlanderState


def correct_player(state: HighlanderState, action: a.CorrectPlayer) -> list[Event]:
    player = pick(state.players, action.player, "seat")
    changes = action.model_dump(exclude={"id", "seen", "player"}, exclude_none=True)
    if not changes:
        raise Malformed("Say what to correct.")
    maximum = player.max_health - player.printed_health + (action.printed_health or player.printed_health)
    if action.health is not None and action.health > maximum:
        raise Refusal(f"{player.name} has at most {maximum} health. Correct the leader’s Health first.")
    if action.health is None and player.alive and maximum <= player.damage:
        raise Refusal(f"With {player.damage} damage, that Health would slay {player.name}. Correct the damage first.")
    if action.turns_left and not player.alive and action.health is None:
        raise Refusal(f"{player.name} has been slain, and takes no turns.", "slain")
    if action.turns_left is not None and state.phase in a.BEFORE_A_ROUND:
        raise Refusal("Start the round first: everyone begins it with four turns.")
    if action.health and not player.alive and state.phase in a.BEFORE_A_ROUND:
        changes["turns_left"] = TURNS_A_ROUND
    return [e.PlayerCorrected(player=action.player, **changes)]


def set_turn(state: HighlanderState, seat: int) -> list[Event]:
    turns_left = max(1, living_player(state, seat).turns_left)
    return [e.TurnCorrected(player=seat, turns_left=turns_left), e.TurnBegan(player=seat)]


def set_underdog(state: HighlanderState, seat: int | None) -> list[Event]:
    if seat is not None:
        living_player(state, seat)
    return [e.UnderdogCorrected(player=seat)]
