"""Applies a tournament's facts to a state."""

from dataclasses import replace

from models.core import Event
from models.tournament import events as e
from models.tournament.clock import wound
from models.tournament.state import (
    FINAL,
    SWISS,
    Entrant,
    EntryRequest,
    Final,
    Pairing,
    Request,
    ResultRequest,
    Round,
    TournamentState,
)


def evolve(state: TournamentState, event: Event) -> TournamentState:
    match event:
        case e.Entered(player=contender):
            return replace(state, entrants=(*state.entrants, Entrant(contender)))
        case e.EntrantEdited(player=player, registered=contender):
            return state.with_entrant(player, registered=contender)
        case e.Dropped(player=player):
            return state.with_entrant(player, dropped=True)
        case e.Readmitted(player=player):
            return state.with_entrant(player, dropped=False)
        case e.RoundsSet(rounds=rounds):
            return replace(state, planned_rounds=rounds)
        case e.Paired():
            return _paired(state, event)
        case e.Reported(round=number, match=match, outcome=outcome):
            if number == state.round:
                state = replace(state, requests=_requests_besides(state, match))
            return state.with_outcome(number, match, outcome)
        case e.ResultTakenBack(round=number, match=match):
            return state.with_outcome(number, match, None)
        case e.ClockChanged(clock=clock):
            return replace(state, clock=clock)
        case e.CutMade(draw=draw, players=players):
            final = Final(players, f"{draw}-final")
            return replace(state, phase=FINAL, final=final, requests=(), clock=wound(state.clock.minutes))
        case e.FinalReported(places=places, source=source) if state.final:
            return replace(state, final=replace(state.final, places=places, source=source))
        case e.FinalTakenBack() if state.final:
            return replace(state, phase=FINAL, result=None, final=Final(state.final.players, state.final.slot))
        case e.EntryRequested(request=number, player=contender):
            return replace(state, requests=(*state.requests, EntryRequest(number, contender)))
        case e.ResultHandedIn(request=number, match=match, outcome=outcome):
            return replace(state, requests=(*_requests_besides(state, match), ResultRequest(number, match, outcome)))
        case e.RequestAnswered(request=number):
            return replace(state, requests=tuple(request for request in state.requests if request.id != number))
    raise ValueError(f"{event.type} cannot happen in the {state.phase} phase")


def _paired(state: TournamentState, event: e.Paired) -> TournamentState:
    pairings = tuple(
        Pairing(players, f"{event.draw}-{match}", repeat=match in event.repeats)
        for match, players in enumerate(event.matches)
    )
    return replace(
        state,
        phase=SWISS,
        round=state.round + 1,
        planned_rounds=event.rounds,
        paired=(*state.paired, Round(pairings)),
        clock=wound(state.clock.minutes),
    )


def _requests_besides(state: TournamentState, match: int) -> tuple[Request, ...]:
    replaced = state.handed_in(match)
    return tuple(asked for asked in state.requests if asked is not replaced)
