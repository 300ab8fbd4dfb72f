"""A tournament as the HTTP API shows it."""

from collections.abc import Sequence
from typing import Any

from models.core.entry import stamp
from models.highlander.setup import Upgrade
from models.tournament.outcome import Outcome
from models.tournament.places import places
from models.tournament.standings import Standing, carried, standings, why_above
from models.tournament.state import EntryRequest, Final, Pairing, Request, TournamentState


def view(state: TournamentState) -> dict[str, Any]:
    final, clock, table = state.final, state.clock, standings(state)
    placed = places(state) if state.result else None
    return {
        "name": state.name,
        "rounds": state.rounds,
        "bye_glory": state.bye_glory,
        "players": [_player(state, player) for player in range(len(state.entrants))],
        "matches": [_final(final)] if final else [_match(pairing) for pairing in state.pairings],
        "standings": [_standing(row, below) for row, below in zip(table, [*table[1:], None], strict=False)],
        "finalists": final and list(final.players),
        "places": placed and [place.player for place in placed],
        "place_ranks": placed and [place.rank for place in placed],
        "history": [
            {"round": number, "matches": [_match(pairing) for pairing in paired.pairings]}
            for number, paired in enumerate(state.paired if final else state.paired[:-1], 1)
        ],
        "requests": [_request(request) for request in state.requests],
        "clock": {
            "minutes": clock.minutes,
            "seconds_left": clock.seconds_left,
            "since": clock.since and stamp(clock.since),
        },
    }


def _player(state: TournamentState, player: int) -> dict[str, Any]:
    entrant = state.entrants[player]
    return {
        "name": entrant.name,
        "leader": entrant.registered.leader,
        "health": entrant.registered.health,
        "bounty": entrant.registered.bounty,
        "dropped": entrant.dropped,
        "starting_upgrades": _upgrades(entrant.registered.upgrades),
        "upgrades": _upgrades(carried(state, player)),
    }


def _upgrades(upgrades: Sequence[Upgrade]) -> list[dict[str, Any]]:
    return [{"name": upgrade.name, "glory": upgrade.glory, "health": upgrade.health} for upgrade in upgrades]


def _match(pairing: Pairing) -> dict[str, Any]:
    return {
        "players": list(pairing.players),
        "done": pairing.done,
        "repeat": pairing.repeat,
        "result": pairing.outcome and _outcome(pairing.outcome),
    }


def _final(final: Final) -> dict[str, Any]:
    result = final.places and {"places": list(final.places), "source": final.source}
    return {"players": list(final.players), "done": final.places is not None, "repeat": False, "result": result}


def _outcome(outcome: Outcome) -> dict[str, Any]:
    return {
        "points": list(outcome.points),
        "glory": list(outcome.glory),
        "survived": list(outcome.survived),
        "absent": list(outcome.absent),
        "source": outcome.source,
    }


def _standing(row: Standing, below: Standing | None) -> dict[str, Any]:
    return {
        "player": row.player,
        "rank": row.rank,
        "points": row.points,
        "glory": row.glory,
        "sos": float(row.sos),
        "record": list(row.record),
        "why": below and why_above(row, below),
    }


def _request(request: Request) -> dict[str, Any]:
    if isinstance(request, EntryRequest):
        return {"id": request.id, "kind": "entry", "player": request.player.model_dump(mode="json", exclude_none=True)}
    held = request.outcome.upgrades
    result = {**_outcome(request.outcome), "upgrades": held and [_upgrades(side) for side in held]}
    return {"id": request.id, "kind": "result", "match": request.match, "result": result}
