"""Entering, mending an entry, dropping and coming back."""

from collections.abc import Sequence

from models.core import Event, Refusal
from models.core.parsing import pick
from models.highlander.setup import Contender
from models.tournament import actions as a
from models.tournament import events as e
from models.tournament.setup import MOST_ENTRANTS, check_entries, check_registration, is_taken, name_taken
from models.tournament.state import EntryRequest, TournamentState


def enter(state: TournamentState, contenders: Sequence[Contender]) -> list[Event]:
    check_entries(contenders, [entrant.name for entrant in state.entrants], Refusal)
    return [e.Entered(player=contender) for contender in contenders]


def ask_to_enter(state: TournamentState, contender: Contender, request: int) -> list[Event]:
    enter(state, [contender])
    waiting = [asked.player.name for asked in state.requests if isinstance(asked, EntryRequest)]
    if is_taken(contender.name, waiting):
        raise Refusal(f"Someone called {contender.name} is already waiting for the organiser.", "name_taken")
    if len(state.entrants) + len(waiting) >= MOST_ENTRANTS:
        raise Refusal("Every place is taken or asked for. Speak to the organiser.", "full")
    return [e.EntryRequested(request=request, player=contender)]


def edit(state: TournamentState, action: a.EditPlayer) -> list[Event]:
    entrant = pick(state.entrants, action.player, "entrant")
    given = {field: value for field, value in action if field in Contender.model_fields and value is not None}
    mended = entrant.registered.model_copy(update=given)
    check_registration(mended)
    if is_taken(mended.name, (other.name for other in state.entrants if other is not entrant)):
        raise Refusal(name_taken(mended.name), "name_taken")
    return [e.EntrantEdited(player=action.player, registered=mended)]


def drop(state: TournamentState, player: int) -> list[Event]:
    entrant = pick(state.entrants, player, "entrant")
    if entrant.dropped:
        raise Refusal(f"{entrant.name} has already dropped.")
    return [e.Dropped(player=player)]


def readmit(state: TournamentState, player: int) -> list[Event]:
    entrant = pick(state.entrants, player, "entrant")
    if not entrant.dropped:
        raise Refusal(f"{entrant.name} has not dropped.")
    return [e.Readmitted(player=player)]
