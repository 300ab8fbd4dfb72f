"""A tournament at one moment. It holds results; standings and carried upgrades are derived from them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from models.core import State
from models.core.state import swapped
from models.highlander.setup import Contender
from models.tournament.clock import Clock, wound
from models.tournament.outcome import Outcome, Source
from models.tournament.setup import TournamentSetup, rounds_for

REGISTRATION, SWISS, FINAL = "registration", "swiss", "final"


@dataclass(frozen=True, slots=True)
class Entrant:
    registered: Contender
    dropped: bool = False

    @property
    def name(self) -> str:
        return self.registered.name


@dataclass(frozen=True, slots=True)
class Pairing:
    players: tuple[int, ...]
    slot: str
    repeat: bool = False
    """A rematch, or a second bye."""
    outcome: Outcome | None = None

    @property
    def bye(self) -> bool:
        return len(self.players) == 1

    @property
    def done(self) -> bool:
        return self.bye or self.outcome is not None

    def opponent_of(self, player: int) -> int:
        return self.players[1 - self.players.index(player)]


@dataclass(frozen=True)
class Round:
    pairings: tuple[Pairing, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Rounds key the cache of standings, which a screen consults for every row.
        return hash(self.pairings)

    def match_of(self, player: int) -> int | None:
        return next((number for number, pairing in enumerate(self.pairings) if player in pairing.players), None)


@dataclass(frozen=True, slots=True)
class Final:
    players: tuple[int, ...]
    slot: str
    places: tuple[int, ...] | None = None
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class EntryRequest:
    id: int
    player: Contender


@dataclass(frozen=True, slots=True)
class ResultRequest:
    """For a match of the round under way."""

    id: int
    match: int
    outcome: Outcome


Request = EntryRequest | ResultRequest


@dataclass(frozen=True, kw_only=True, slots=True)
class TournamentState(State):
    name: str
    bye_glory: int
    entrants: tuple[Entrant, ...]
    planned_rounds: int | None
    clock: Clock
    paired: tuple[Round, ...] = ()
    final: Final | None = None
    requests: tuple[Request, ...] = ()

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(player for player, entrant in enumerate(self.entrants) if not entrant.dropped)

    @property
    def rounds(self) -> int:
        return self.planned_rounds or rounds_for(len(self.playing))

    @property
    def pairings(self) -> tuple[Pairing, ...]:
        """Of the latest Swiss round."""
        return self.paired[-1].pairings if self.paired else ()

    @property
    def missing(self) -> tuple[int, ...]:
        return tuple(number for number, pairing in enumerate(self.pairings) if not pairing.done)

    def names(self, players: tuple[int, ...]) -> list[str]:
        return [self.entrants[player].name for player in players]

    def pairing(self, round_number: int, match: int) -> Pairing:
        return self.paired[round_number - 1].pairings[match]

    def find(self, slot: str) -> tuple[int, int] | None:
        """The round and match number of a Swiss pairing, if it still stands."""
        for round_number in range(self.round, 0, -1):
            for match, pairing in enumerate(self.paired[round_number - 1].pairings):
                if pairing.slot == slot:
                    return round_number, match
        return None

    def handed_in(self, match: int) -> ResultRequest | None:
        results = (asked for asked in self.requests if isinstance(asked, ResultRequest))
        return next((asked for asked in results if asked.match == match), None)

    def with_entrant(self, player: int, **changes: Any) -> "TournamentState":
        return replace(self, entrants=swapped(self.entrants, player, replace(self.entrants[player], **changes)))

    def with_outcome(self, round_number: int, match: int, outcome: Outcome | None) -> "TournamentState":
        pairings = self.paired[round_number - 1].pairings
        changed = Round(swapped(pairings, match, replace(pairings[match], outcome=outcome)))
        return replace(self, paired=swapped(self.paired, round_number - 1, changed))


def opening(setup: TournamentSetup) -> TournamentState:
    return TournamentState(
        phase=REGISTRATION,
        round=0,
        name=setup.name,
        bye_glory=setup.bye_glory,
        entrants=tuple(map(Entrant, setup.players)),
        planned_rounds=setup.rounds,
        clock=wound(setup.minutes),
    )
