"""What lists and records need to know of a game, kept beside its log."""

from dataclasses import dataclass, replace
from typing import Any

from models.core import Mode, Result, Seat, State
from models.core.words import same_name_key, search_key

PLAYING, FINISHED, ABANDONED = "playing", "finished", "abandoned"


@dataclass(frozen=True, slots=True)
class Summary:
    heading: str
    standing: str
    seats: tuple[Seat, ...]
    result: Result | None

    @property
    def status(self) -> str:
        return PLAYING if self.result is None else FINISHED if self.result.winners else ABANDONED

    def columns(self, at: str) -> dict[str, Any]:
        ended_at = at if self.result else None
        return {"status": self.status, "heading": self.heading, "standing": self.standing, "ended_at": ended_at}

    def seat_rows(self, game_id: str) -> list[dict[str, Any]]:
        return [
            {
                "game_id": game_id,
                "seat": number,
                "name": seat.name,
                "name_key": same_name_key(seat.name),
                "role": seat.role,
                "search_text": f"{search_key(seat.name)} {search_key(seat.role)}",
                "team": seat.team,
                "score": seat.score,
                "rank": seat.rank,
                "outcome": self._outcome(number),
            }
            for number, seat in enumerate(self.seats)
        ]

    def _outcome(self, seat: int) -> str | None:
        if not self.result or not self.result.winners:
            return None
        return "loss" if seat not in self.result.winners else "draw" if self.result.draw else "win"


def summarise(mode: Mode[Any], state: State) -> Summary:
    seats = tuple(mode.seats(state))
    if state.result:
        return Summary(mode.game_title(state), mode.verdict(state, state.result), seats, state.result)
    # Leaving out running scores means that most taps leave the summary as it is.
    unscored = tuple(
        seat if seat.score is seat.rank is None else replace(seat, score=None, rank=None) for seat in seats
    )
    return Summary(mode.game_title(state), f"Round {state.round}" if state.round else "Not started", unscored, None)
